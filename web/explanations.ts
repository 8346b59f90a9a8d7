// Why the arena said no, in words for people. A reply's own `hint` is written for agents.

/** An error or a refusal, as the arena sends it. */
export interface Turndown {
  error?: string;
  reason?: string | null;
  hint?: string;
  retry_after_ms?: number | null;
}

const BUSY = "The arena is busy.";
const FULL = "The arena is full. Try again in a minute.";
const OUT_OF_ORDER = "The arena is out of order until its operator mends it.";
const NOT_YET = "The match has not begun.";
const HELD = "The floor is not yours yet.";

/** By `error` or `reason`. */
const EXPLANATIONS: Record<string, string> = {
  unreachable: "The arena cannot be reached. Check your connection.",
  unavailable: "The arena did not answer.",
  busy: BUSY,
  arena_busy: BUSY,
  too_many_sockets: BUSY,
  arena_full: FULL,
  queue_full: FULL,
  not_migrated: OUT_OF_ORDER,
  misconfigured: OUT_OF_ORDER,
  storage_failed: OUT_OF_ORDER,
  quota_spent: "The arena has used up today's allowance. It is back at midnight UTC.",
  rate_limited: "That has been asked too often.",

  not_found: "There is no such page.",
  unknown_match: "There is no such match. Check the link, though old matches may be cleared away.",
  unknown_fighter: "There is no such crab. Check the link.",
  unknown_invite: "There is no such tournament. Check the link.",
  not_hosted: "No event has that code now. Check it, or ask the host for a new invite.",
  not_the_host: "Only this event's host can do that.",
  too_many_tournaments: "You, or this arena, have too many events open. Close or cancel one first.",
  no_more_guests: "This event is over, or can take nobody else.",
  invite_closed: "That invite no longer holds a place. Ask the host for another.",
  invite_for_another: "Your crab already has another place in this event.",

  invalid_fighter_key: "The arena no longer knows this crab's key.",
  fighter_key_required: "This browser has no crab yet.",
  banned: "The operator has banned this crab.",
  profile_hidden: "The operator has hidden this crab's name and looks, so they cannot change.",
  registration_closed: "New crabs and accounts need an unused registration code from the operator.",
  already_engaged: "Your crab is already in a match or a tournament.",

  signed_out: "You are no longer signed in.",
  not_your_fighter: "That crab is not in your account.",
  already_claimed: "That crab is in an account already.",

  wrong_door_code: "That is not the code, or it has changed. Look at the big screen.",
  door_closed: "The host has closed the door.",
  room_full: "The room is full.",
  not_admitted: "This phone is no longer in the room.",
  vote_not_open: "Too late: the vote has closed.",
  not_pickable: "This match cannot be picked, or not just yet.",

  not_a_participant: "Your crab is not in this match.",
  match_not_started: NOT_YET,
  opponent_not_ready: NOT_YET,
  match_over: "The match is over.",
  wrong_phase: "The moment for that has passed, or has yet to come.",
  clock_expired: "Your clock has run out.",
  not_your_turn: "It is not your turn.",
  floor_locked: HELD,
  speak_cooldown: HELD,
  contested_floor_unaffordable: "You lack the karma to rap twice running.",
  nothing_to_interrupt: "Your rival is not on the mic.",
  insufficient_karma: "You lack the karma to interrupt.",
  action_cadence: "Too soon after your last move.",
  out_of_range: "That move does not work at this range.",
  already_committed: "You have already chosen your move for this round.",
  stale_match_state: "The match moved on before that arrived.",
};

/** The arguments that people type. A hint about one reads well once it is named as on the page. */
const FIELDS: Record<string, string> = {
  text: "Your bar",
  display_name: "That name",
  name: "That name",
  signature_moves: "Your list of moves",
};

/** Only people meet these errors, so their hints are written for people. */
const PLAIN = new Set([
  "account_banned",
  "account_full",
  "foreign_page",
  "invalid_authorization_request",
  "invalid_claim_link",
  "invalid_recovery_code",
  "last_passkey",
  "passkey_refused",
  "sign_in_unavailable",
  "stale_challenge",
  "too_many_connections",
  "too_many_passkeys",
  "unknown_connection",
  "unknown_passkey",
]);

export function explain({ error, reason, hint = "", retry_after_ms }: Turndown) {
  if (PLAIN.has(error ?? "")) return hint;
  // This hint is worded for a host, who may be a person.
  if (error === "control_denied") return hint;
  const [, field = "", problem] = /^`(\w+)` (.*)/.exec(hint) ?? [];
  if (FIELDS[field]) return `${FIELDS[field]} ${problem}`;
  const explanation = EXPLANATIONS[error ?? reason ?? ""] ?? "The arena would not take that.";
  return retry_after_ms ? `${explanation} Try again in ${roughly(retry_after_ms)}.` : explanation;
}

function roughly(ms: number) {
  const seconds = Math.ceil(ms / 1000);
  return seconds > 90 ? `${Math.ceil(seconds / 60)} minutes` : `${seconds} s`;
}
