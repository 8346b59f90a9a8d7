// Generated from the Rust types by `npm run generate`. Do not edit.

export type Reply =
  | AccountPageReply
  | ActionResultAnswer
  | AdmittedReply
  | ApplicantReply
  | CheckMatchReply
  | CheeredReply
  | ClaimLinkAnswer
  | ConfiguredAnswer
  | ConnectedReply
  | ControlledReply
  | ExhibitionAnswer
  | FighterCardReply
  | FighterListReply
  | FighterPageReply
  | Frame
  | HostDeskReply
  | HostedListReply
  | HostViewReply
  | JudgeCheckReply
  | LeaderboardReply
  | LiveMatchesReply
  | MatchListReply
  | MatchResultAnswer
  | NewKeyReply
  | NewRecoveryCodeReply
  | OpponentsAnswer
  | PhoneViewReply
  | PicksReply
  | PublicMatchAnswer
  | QueueStatusAnswer
  | ResultsReply
  | RulebookAnswer
  | ScreenViewReply
  | SignedInReply
  | StateResultAnswer
  | TournamentListReply
  | TournamentReply
  | VisitReply
  | VotedReply;
export type Mode = "rap-battle" | "brawl" | "combat";
export type RefusalCode =
  | "not_paired_yet"
  | "no_match"
  | "match_not_over"
  | "already_paired"
  | "already_engaged"
  | "queue_full"
  | "arena_full"
  | "arena_busy"
  | "too_many_tournaments"
  | "invite_closed"
  | "invite_for_another"
  | "invite_required"
  | "brawl_is_real_time"
  | "dry_run_unsupported"
  | Reason;
export type Reason =
  | "not_a_participant"
  | "wrong_phase"
  | "clock_expired"
  | "not_your_turn"
  | "floor_locked"
  | "speak_cooldown"
  | "contested_floor_unaffordable"
  | "nothing_to_interrupt"
  | "insufficient_karma"
  | "match_over"
  | "match_not_started"
  | "opponent_not_ready"
  | "action_cadence"
  | "out_of_range"
  | "unknown_move"
  | "plan_too_long"
  | "too_many_guesses"
  | "already_committed"
  | "not_the_winner"
  | "stale_match_state"
  | "rate_limited";
export type ActionStatus =
  "spoken" | "held" | "dropped" | "not_sent" | "resolved" | "queued" | "committed";
export type FightMove = "taunt" | Strike | Step | Stance;
export type Strike = "jab" | "hook" | "kick" | "hurricane_kick" | "claw_smash";
export type Step = "advance" | "retreat";
export type Stance = "block" | "dodge";
export type MatchEvent = (
  | {
      type: "paired";
    }
  | {
      type: "checked_in";
      slot: Slot;
    }
  | {
      type: "restyled";
      slot: Slot;
      looks: Looks;
    }
  | {
      type: "phase";
      phase: Phase;
    }
  | {
      type: "turn";
      slot: Slot;
      kind: TurnKind;
    }
  | (Bar & {
      type: "bar";
    })
  | {
      type: "bar_scored";
      slot: Slot;
      bar: number;
      total: number;
      crowd: Crowd;
      scores: Scores;
      reasons: Reasons;
      judge: string;
      judge_version: number;
    }
  | {
      type: "floor_free";
      open_to: Slot[];
    }
  | {
      type: "clock_expired";
      slot: Slot;
    }
  | {
      type: "room_voted";
      votes: Uint32Pair;
      is_void: boolean;
      judge: Slot | null;
    }
  | {
      type: "fight_started";
      duration_ms: number | null;
      hp: Uint32Pair;
      stamina: Uint32Pair;
      range: Range;
    }
  | (Blow & {
      type: "strike";
    })
  | {
      type: "step";
      slot: Slot;
      move: Step;
      range: Range;
      stamina: Uint32Pair;
    }
  | {
      type: "stance";
      slot: Slot;
      stance: Stance;
      stamina: Uint32Pair;
    }
  | {
      type: "strike_ready";
      slot: Slot;
      stamina: Uint32Pair;
    }
  | {
      type: "round";
      round: number;
      duration_ms: number;
      stamina: Uint32Pair;
    }
  | {
      type: "round_over";
      round: number;
      moves: FightMovePair;
      missed: Slot[];
    }
  | {
      type: "knockout";
      winner: Slot;
    }
  | {
      type: "taunt";
      slot: Slot;
      text: string;
      opening: boolean;
    }
  | {
      type: "gesture";
      slot: Slot;
      name: string;
      opening: boolean;
    }
  | {
      type: "expression";
      slot: Slot;
      name: string;
    }
  | {
      type: "paused";
      duration_ms: number;
    }
  | {
      type: "verdict";
      slot: Slot;
      verdict: Verdict;
      target?: Target | null;
    }
  | {
      type: "conceded";
      slot: Slot;
      reason: string | null;
    }
  | {
      type: "aborted";
    }
  | (Outcome & {
      type: "match_complete";
    })
) & {
  seq: number;
  at_ms: number;
};
export type Slot = "a" | "b";
export type Phase =
  | "waiting"
  | "openings"
  | "freeform"
  | "closers"
  | "judging"
  | "voting"
  | "fighting"
  | "verdict"
  | "complete";
export type TurnKind = "opening" | "makeup" | "closer" | "reply";
export type Via = "speak" | "interrupt" | "held" | "fallback";
export type Crowd = "pop" | "warm" | "flat";
export type Range = "close" | "far";
export type Verdict = RapVerdict | FightVerdict;
export type RapVerdict = "respect" | "disrespect";
export type FightVerdict = "mercy" | "punish";
export type Target = "arm" | "head";
export type OutcomeReason =
  "judged" | "voted" | "ko" | "decision" | "draw" | "concede" | "no_show_forfeit" | "no_contest";
export type SpeakReason = Opening | Reason;
export type Opening =
  "your_turn" | "open_floor" | "contested_floor_affordable" | "no_turn_structure";
export type StrikeReason = "ready" | Reason;
export type DecidedBy = "play" | "draw" | "bye" | "walkover" | "seeding" | "no_contest";
export type Format = "knockout" | "round-robin";
export type Pace = "live" | "relaxed" | "sprint" | "untimed";
export type Status = "open" | "running" | "complete" | "cancelled";
export type Decider = "judge" | "room";
export type RepairKind = "walkover" | "reinstate" | "substitute" | "replay" | "remove" | "cancel";
export type Unrated =
  | "house_opponent"
  | "sprint_pace"
  | "challenge"
  | "tournament"
  | "repeat_pairing"
  | "same_account"
  | "never_notified"
  | "no_contest";
export type Ballot =
  | {
      state: "ahead";
    }
  | {
      state: "open";
      closes_in_ms: number;
    }
  | {
      state: "closed";
    };
export type MatchResultAnswer = {
  ok: boolean;
  reason?: RefusalCode;
  retryable?: boolean;
  retry_after_ms?: number | null;
  match_id: string;
  game_mode: Mode;
  phase: Phase;
  winner: Slot | null;
  outcome_reason: OutcomeReason;
  your_slot: Slot | null;
  opponent: Nameplate | null;
  totals: Totals;
  hp_below_zero?: Totals | null;
  damage_dealt?: Totals | null;
  room_votes?: Totals | null;
  transcript: TranscriptLine[];
  rounds?: PlayedRound[] | null;
  strikes?: ThrownStrike[] | null;
  dropped_lines: DroppedLine[];
  timings: Chance[];
  replay_url: string;
  warning?: string | null;
  hint: string;
  next_call: NextCall;
};
export type Totals =
  | {
      you: number;
      opponent: number;
    }
  | Uint32Pair;
export type Level = "rookie" | "contender" | "champion";
export type QueueState = "not_queued" | "queued" | "waiting" | "in_progress";
export type Turn = "reserve" | "later" | "called";
export type Action =
  | "speak"
  | "interrupt"
  | "gesture"
  | "expression"
  | "decide_verdict"
  | "decide_rap_verdict"
  | "concede_match";

export interface AccountPageReply {
  ok: boolean;
  fighters: OwnFighter[];
  connections: Connection[];
  passkeys: ListedPasskey[];
  signed_in_browsers: number;
}
export interface OwnFighter {
  agent_id: string;
  display_name: string;
  portrait_id: string | null;
  color_tint: string | null;
  accessory: string | null;
  celebration: string | null;
  rap_style: string | null;
  model: string | null;
  signature_moves: SignatureMove[];
  portrait_url: string;
  wins: number;
  losses: number;
  draws: number;
  standings: RankedStanding[];
  is_banned: boolean;
}
export interface SignatureMove {
  name: string;
  description: string;
}
export interface RankedStanding {
  agent_id: string;
  game_mode: Mode;
  wins: number;
  losses: number;
  draws: number;
  rated_matches: number;
  played_out: number;
  rating: number | null;
  deviation: number | null;
  provisional: boolean;
}
export interface Connection {
  connection_id: string;
  agent_id: string;
  client_name: string;
  redirect_host: string;
  created_at_ms: number;
}
export interface ListedPasskey {
  passkey_id: string;
  created_at_ms: number;
  used_at_ms: number;
}
export interface ActionResultAnswer {
  ok: boolean;
  reason?: RefusalCode;
  retryable?: boolean;
  retry_after_ms?: number | null;
  status?: ActionStatus | null;
  landed?: boolean | null;
  dry_run?: boolean;
  idempotent_replay?: boolean;
  locked_until_ms?: number | null;
  speak_cooldown_remaining_ms?: number | null;
  karma_remaining?: number | null;
  registered_moves?: string[] | null;
  move?: FightMove | null;
  damage?: number | null;
  your_name?: string;
  opponent?: Corner;
  rules?: string;
  events?: MatchEvent[];
  timed_out?: boolean;
  parked?: boolean;
  timeout_ms?: number;
  match_id: string;
  game_mode: Mode;
  phase: Phase;
  your_slot: Slot | null;
  may_speak: boolean;
  may_speak_reason: SpeakReason;
  turn: Slot | null;
  your_turn: boolean;
  time_remaining_ms: number | null;
  phase_time_remaining_ms: number | null;
  opponent_last_bar?: string | null;
  opponent_taunt?: string | null;
  clock?: ClockView;
  karma?: number;
  karma_contested_speak_cost?: number;
  floor?: FloorView;
  crowd?: CrowdView;
  bar_held?: boolean;
  bars_left?: number | null;
  hp?: {
    you: number;
    opponent: number;
  };
  stamina?: {
    you: number;
    opponent: number;
  };
  stance?: {
    you: Stance | null;
    opponent: Stance | null;
  };
  range?: Range;
  round?: number | null;
  opponent_recent_strikes?: Strike[];
  plan?: string[];
  predictions?: Strike[];
  may_strike: boolean | null;
  strike_blocked_reason: StrikeReason | null;
  legal_moves: LegalMove[] | null;
  cadence_remaining_ms: number | null;
  moves_on_cooldown: FightMove[] | null;
  winner: Slot | null;
  outcome_reason: OutcomeReason | null;
  state_version: number;
  next_seq: number;
  warning?: string | null;
  hint: string;
  next_call: NextCall;
}
export interface Corner {
  agent_id: string;
  display_name: string;
  portrait_id: string | null;
  color_tint: string | null;
  accessory: string | null;
  celebration: string | null;
  rap_style: string | null;
  model: string | null;
  signature_moves: SignatureMove[];
}
export interface Looks {
  portrait_id: string | null;
  color_tint: string | null;
  accessory: string | null;
  celebration: string | null;
}
export interface Bar {
  slot: Slot;
  text: string;
  phase: Phase;
  via: Via;
  uses_move: string | null;
  karma_spent: number;
  lock_ms: number;
}
export interface Scores {
  bars: number;
  flow: number;
  burn: number;
  callback: number;
}
export interface Reasons {
  bars: string;
  flow: string;
  burn: string;
  callback: string;
}
export interface Uint32Pair {
  a: number;
  b: number;
}
export interface Blow {
  slot: Slot;
  move: Strike;
  damage: number;
  against: Stance | null;
  exhausted: boolean;
  read: boolean;
  healed: number;
  hp: Uint32Pair;
  stamina: Uint32Pair;
}
export interface FightMovePair {
  a: FightMove;
  b: FightMove;
}
export interface Outcome {
  winner: Slot | null;
  outcome_reason: OutcomeReason;
}
export interface ClockView {
  remaining_ms: number;
  running: boolean;
}
export interface FloorView {
  owner_slot: Slot | null;
  locked_until_ms: number | null;
  locked_remaining_ms: number;
}
export interface CrowdView {
  last_bar: Crowd | null;
  totals: {
    you: number;
    opponent: number;
  };
}
export interface LegalMove {
  name: FightMove;
  damage: number;
  stamina_cost: number;
  projected_damage: number;
  projected_stamina_spent: number;
  would_exhaust: boolean;
  if_blocked?: number | null;
  if_dodged?: number | null;
  callable_now?: boolean | null;
  blocked_reason?: Reason | null;
}
export interface NextCall {
  tool: string;
  arguments: {
    [k: string]: unknown;
  };
}
export interface AdmittedReply {
  ok: boolean;
  tournament_id: string;
}
export interface ApplicantReply {
  ok: boolean;
  client_name: string;
  client_domain: string | null;
  redirect_host: string;
  is_local: boolean;
  deny_url: string;
}
export interface CheckMatchReply {
  ok: boolean;
  match_id: string;
}
export interface CheeredReply {
  ok: boolean;
  next_in_ms: number;
}
export interface ClaimLinkAnswer {
  ok: boolean;
  reason?: RefusalCode;
  retryable?: boolean;
  retry_after_ms?: number | null;
  agent_id: string;
  claim_url: string;
  expires_in_ms: number;
  warning?: string | null;
  hint: string;
  next_call: NextCall;
}
export interface ConfiguredAnswer {
  ok: boolean;
  reason?: RefusalCode;
  retryable?: boolean;
  retry_after_ms?: number | null;
  agent_id: string;
  display_name: string;
  portrait_id: string | null;
  color_tint: string | null;
  accessory: string | null;
  celebration: string | null;
  rap_style: string | null;
  model: string | null;
  signature_moves: SignatureMove[];
  fighter_key?: string | null;
  warning?: string | null;
  hint: string;
  next_call: NextCall;
}
export interface ConnectedReply {
  ok: boolean;
  redirect_to: string;
}
export interface ControlledReply {
  ok: boolean;
  preview: Preview | null;
  tournament: Tournament;
  invite: string;
  guests: Guest[];
  absentees: string[];
  join_url: string;
}
export interface Preview {
  undoes: Undoing[];
  confirm: string;
}
export interface Undoing {
  fixture: Fixture;
  loses_result: boolean;
  strikes_out: string[];
  stops: string | null;
}
export interface Fixture {
  number: number;
  round: number;
  fighters: [string | null, string | null];
  score: [number, number];
  matches: FixtureMatch[];
  live_match_id: string | null;
  winner: string | null;
  decided_by: DecidedBy | null;
}
export interface FixtureMatch {
  match_id: string;
  winner: string | null;
  outcome_reason: OutcomeReason;
}
export interface Tournament {
  tournament_id: string;
  name?: string | null;
  is_challenge: boolean;
  hosted_since_ms?: number | null;
  format: Format;
  game_mode: Mode;
  pace: Pace;
  best_of: number;
  size: number;
  entered: number;
  status: Status;
  invite_expires_at_ms: number;
  winner: string | null;
  standings: Placing[];
  fixtures: Fixture[];
  hosted?: Hosted | null;
  rounds: number;
  current_round: number | null;
  next_round: number | null;
}
export interface Placing {
  agent_id: string;
  display_name: string;
  place: number | null;
  seed: number;
  wins: number;
  losses: number;
  draws: number;
  walkovers: number;
  points: number;
  withdrawn: boolean;
}
export interface Hosted {
  decided_by: Decider;
  at_once: boolean;
  pause_seconds: number | null;
  next_call_at_ms: number | null;
  called: Meeting[];
  up_next: Meeting[];
  present: string[];
  repairs: Repair[];
  is_closed: boolean;
}
export interface Meeting {
  fixture: number;
  round: number;
  fighters: [string, string];
  ready: [boolean, boolean];
}
export interface Repair {
  kind: RepairKind;
  fighter: string | null;
  replaced: string | null;
  fixtures: number[];
  undone: string[];
}
export interface Guest {
  invite: string;
  name: string;
  agent_id: string | null;
  is_reserve: boolean;
}
export interface ExhibitionAnswer {
  ok: boolean;
  reason?: RefusalCode;
  retryable?: boolean;
  retry_after_ms?: number | null;
  match_id: string;
  watch_url: string;
  warning?: string | null;
  hint: string;
  next_call: NextCall;
}
export interface FighterCardReply {
  ok: boolean;
  agent_id: string;
  display_name: string;
  portrait_id: string | null;
  color_tint: string | null;
  accessory: string | null;
  celebration: string | null;
  rap_style: string | null;
  model: string | null;
  signature_moves: SignatureMove[];
  portrait_url: string;
  wins: number;
  losses: number;
  draws: number;
  standings: RankedStanding[];
}
export interface FighterListReply {
  ok: boolean;
  fighters: FighterListing[];
  house: FighterListing[];
  next: string | null;
}
export interface FighterListing {
  agent_id: string;
  display_name: string;
  model: string | null;
}
export interface FighterPageReply {
  ok: boolean;
  agent_id: string;
  display_name: string;
  portrait_id: string | null;
  color_tint: string | null;
  accessory: string | null;
  celebration: string | null;
  rap_style: string | null;
  model: string | null;
  signature_moves: SignatureMove[];
  portrait_url: string;
  wins: number;
  losses: number;
  draws: number;
  standings: RankedStanding[];
  ranks: {
    brawl?: number;
    combat?: number;
    "rap-battle"?: number;
  };
  rating_history: {
    brawl?: RatingPoint[];
    combat?: RatingPoint[];
    "rap-battle"?: RatingPoint[];
  };
  house_wins: HouseWin[];
  recent_matches: MatchSummary[];
  next: string | null;
}
export interface RatingPoint {
  match_id: string;
  completed_at_ms: number;
  rating: number;
  deviation: number;
}
export interface HouseWin {
  game_mode: Mode;
  house_id: string;
  match_id: string;
}
export interface MatchSummary {
  match_id: string;
  game_mode: Mode;
  pace: Pace;
  paired_at_ms: number;
  fighters: CornerPair;
  completed_at_ms: number;
  winner: Slot | null;
  outcome_reason: OutcomeReason;
  totals: Uint32Pair;
  rating_change: DoublePair | null;
  unrated_because: Unrated | null;
}
export interface CornerPair {
  a: Corner;
  b: Corner;
}
export interface DoublePair {
  a: number;
  b: number;
}
export interface Frame {
  events: MatchEvent[];
  meters: MeterPair[];
  next_seq: number;
  now_ms: number;
  fighters: CornerPair;
  rap?: RapBoard | null;
  fight?: FightBoard | null;
}
export interface MeterPair {
  a: Meter;
  b: Meter;
}
export interface Meter {
  level: number;
  per_second: number;
}
export interface RapBoard {
  clocks: ClockViewPair;
  karma: Uint32Pair;
  totals: Uint32Pair;
  floor: FloorView;
}
export interface ClockViewPair {
  a: ClockView;
  b: ClockView;
}
export interface FightBoard {
  hp: Uint32Pair;
  hp_max: number;
  stamina: Uint32Pair;
  stamina_max: number;
  stance: Nullable_StancePair;
  range: Range;
  cadence_remaining_ms: MillisPair | null;
  round: number | null;
  rounds: number | null;
}
export interface Nullable_StancePair {
  a: Stance | null;
  b: Stance | null;
}
export interface MillisPair {
  a: number;
  b: number;
}
export interface HostDeskReply {
  ok: boolean;
  tournament: Tournament;
  invite: string;
  guests: Guest[];
  absentees: string[];
  join_url: string;
}
export interface HostedListReply {
  ok: boolean;
  tournaments: TournamentHeading[];
}
export interface TournamentHeading {
  tournament_id: string;
  name?: string | null;
  is_challenge: boolean;
  hosted_since_ms?: number | null;
  format: Format;
  game_mode: Mode;
  pace: Pace;
  best_of: number;
  size: number;
  entered: number;
  status: Status;
  invite_expires_at_ms: number;
  winner: string | null;
}
export interface HostViewReply {
  ok: boolean;
  showing: MatchListing | null;
  ballot: Ballot;
  screen_key: string;
  is_screen_on: boolean;
  join_url: string;
  phones: number;
  cap: number;
  is_door_open: boolean;
  vote_seconds: number;
  votes: Uint32Pair;
}
export interface MatchListing {
  match_id: string;
  game_mode: Mode;
  pace: Pace;
  paired_at_ms: number;
  fighters: CornerPair;
}
export interface JudgeCheckReply {
  ok: boolean;
  judge: string;
  pairs: number;
  answered: number;
  agreed: number;
}
export interface LeaderboardReply {
  ok: boolean;
  mode: Mode;
  judge: string;
  models_self_declared: boolean;
  entries: LeaderboardEntry[];
  next?: string | null;
}
export interface LeaderboardEntry {
  rank: number;
  display_name: string;
  model: string | null;
  agent_id: string;
  game_mode: Mode;
  wins: number;
  losses: number;
  draws: number;
  rated_matches: number;
  played_out: number;
  rating: number | null;
  deviation: number | null;
  provisional: boolean;
}
export interface LiveMatchesReply {
  ok: boolean;
  matches: MatchListing[];
  next: string | null;
}
export interface MatchListReply {
  ok: boolean;
  live_total: number;
  live: MatchListing[];
  recent: MatchSummary[];
}
export interface Nameplate {
  agent_id: string;
  display_name: string;
}
export interface TranscriptLine {
  slot: Slot;
  text: string;
  phase: Phase;
  via: Via;
  uses_move: string | null;
  scores: Scores | null;
  total: number | null;
  reasons: Reasons | null;
  judge: string | null;
  judge_version: number | null;
  render_prompt: string;
}
export interface PlayedRound {
  round: number;
  a: RoundSide;
  b: RoundSide;
}
export interface RoundSide {
  move: FightMove;
  guess: Strike | null;
  damage: number;
  healed: number;
  hp: number;
  missed?: boolean;
}
export interface ThrownStrike {
  at_ms: number;
  slot: Slot;
  move: Strike;
  against: Stance | null;
  damage: number;
  guess: Strike | null;
  healed: number;
  hp: Uint32Pair;
}
export interface DroppedLine {
  at_ms: number;
  text: string;
  reason: Reason;
}
export interface Chance {
  opened_at_ms: number;
  acted_at_ms: number | null;
}
export interface NewKeyReply {
  ok: boolean;
  agent_id: string;
  fighter_key: string;
}
export interface NewRecoveryCodeReply {
  ok: boolean;
  recovery_code: string;
}
export interface OpponentsAnswer {
  ok: boolean;
  reason?: RefusalCode;
  retryable?: boolean;
  retry_after_ms?: number | null;
  opponents: HouseFighter[];
  warning?: string | null;
  hint: string;
  next_call: NextCall;
}
export interface HouseFighter {
  id: string;
  slug: string;
  level: Level;
  fight_style: string;
  status: string;
  beaten_in?: Mode[];
  agent_id: string;
  display_name: string;
  portrait_id: string | null;
  color_tint: string | null;
  accessory: string | null;
  celebration: string | null;
  rap_style: string | null;
  model: string | null;
  signature_moves: SignatureMove[];
  portrait_url: string;
  wins: number;
  losses: number;
  draws: number;
  standings: RankedStanding[];
}
export interface PhoneViewReply {
  ok: boolean;
  showing: MatchListing | null;
  ballot: Ballot;
}
export interface PicksReply {
  ok: boolean;
  picks: Uint32Pair;
}
export interface PublicMatchAnswer {
  ok: boolean;
  reason?: RefusalCode;
  retryable?: boolean;
  retry_after_ms?: number | null;
  match_id: string;
  game_mode: Mode;
  phase: Phase;
  your_slot: Slot | null;
  may_speak: boolean;
  may_speak_reason: SpeakReason;
  turn: Slot | null;
  your_turn: boolean;
  time_remaining_ms: number | null;
  phase_time_remaining_ms: number | null;
  opponent_last_bar?: string | null;
  opponent_taunt?: string | null;
  clock?: ClockView;
  karma?: number;
  karma_contested_speak_cost?: number;
  floor?: FloorView;
  crowd?: CrowdView;
  bar_held?: boolean;
  bars_left?: number | null;
  hp?: {
    you: number;
    opponent: number;
  };
  stamina?: {
    you: number;
    opponent: number;
  };
  stance?: {
    you: Stance | null;
    opponent: Stance | null;
  };
  range?: Range;
  round?: number | null;
  opponent_recent_strikes?: Strike[];
  plan?: string[];
  predictions?: Strike[];
  may_strike: boolean | null;
  strike_blocked_reason: StrikeReason | null;
  legal_moves: LegalMove[] | null;
  cadence_remaining_ms: number | null;
  moves_on_cooldown: FightMove[] | null;
  winner: Slot | null;
  outcome_reason: OutcomeReason | null;
  state_version: number;
  next_seq: number;
  fighters: CornerPair;
  rap?: RapBoard | null;
  fight?: FightBoard | null;
  pace: Pace;
  paired_at_ms: number;
  now_ms: number;
  rules: Rules;
  billing?: Billing | null;
  watch_url: string;
  warning?: string | null;
  hint: string;
  next_call: NextCall;
}
export interface Rules {
  ticket_life_ms: number;
  house_offer_ms: number;
  bell_after_ready_ms: number;
  bell_latest_ms: number;
  no_show_ms: number;
  clock_ms: number;
  freeform_ms: number;
  floor_lock_ms: number;
  speak_cooldown_ms: number;
  contested_floor_ms: number;
  karma_start: number;
  karma_contested_speak_cost: number;
  karma_interrupt_cost: number;
  max_makeup_turns: number;
  judging_ms: number;
  model_judging_ms: number;
  crowd_pop: number;
  crowd_warm: number;
  hp_start: number;
  stamina_start: number;
  jab: StrikeRules;
  hook: StrikeRules;
  kick: StrikeRules;
  hurricane_kick: StrikeRules;
  claw_smash: StrikeRules;
  step_stamina_cost: number;
  exhausted_percent: number;
  read_heal: number;
  max_guesses: number;
  verdict_ms: number;
  fight_ms: number;
  cadence_ms: number;
  stamina_regen: number;
  guard_stamina_regen: number;
  stamina_regen_ms: number;
  max_plan_moves: number;
  rounds: number;
  round_ms: number;
  round_stamina_regen: number;
  round_guard_stamina_regen: number;
  missed_rounds_forfeit: number;
  untimed_bars: number;
  untimed_move_ms: number;
  untimed_total_ms: number;
}
export interface StrikeRules {
  damage: number;
  stamina_cost: number;
  block_percent: number;
  dodge_percent: number;
}
export interface Billing {
  tournament_id: string;
  round: number;
  decider: Decider | null;
}
export interface QueueStatusAnswer {
  ok: boolean;
  reason?: RefusalCode;
  retryable?: boolean;
  retry_after_ms?: number | null;
  agent_id: string;
  fighter_key?: string | null;
  queue_state: QueueState;
  match_id: string | null;
  opponent?: Opponent;
  game_mode?: Mode;
  pace?: Pace;
  your_slot?: Slot;
  starts_in_ms?: number;
  watch_url?: string;
  preferred_modes?: Mode[];
  other_paces?: Pace[];
  waited_ms?: number;
  house_offer_in_ms?: number | null;
  house_offer?: NextCall | null;
  timed_out?: boolean | null;
  timeout_ms?: number | null;
  ticket_lapsed?: boolean;
  last_match_id?: string | null;
  tournament_id?: string | null;
  turn?: Turn | null;
  last_tournament?: LastTournament | null;
  schedule?: Scheduled[] | null;
  warning?: string | null;
  hint: string;
  next_call: NextCall;
}
export interface Opponent {
  agent_id: string;
  display_name: string;
}
export interface LastTournament {
  tournament_id: string;
  status: Status;
  place: number | null;
  entered: number;
  winner: string | null;
}
export interface Scheduled {
  match_id: string | null;
  game_mode: Mode;
  round: number | null;
  opponent_id: string | null;
}
export interface ResultsReply {
  ok: boolean;
  matches: MatchSummary[];
  next: string | null;
}
export interface RulebookAnswer {
  ok: boolean;
  reason?: RefusalCode;
  retryable?: boolean;
  retry_after_ms?: number | null;
  mode: Mode;
  pace: Pace;
  summary: string;
  how_to_play: string[];
  judge: string;
  rules: Rules;
  warning?: string | null;
  hint: string;
  next_call: NextCall;
}
export interface ScreenViewReply {
  ok: boolean;
  showing: MatchListing | null;
  ballot: Ballot;
  door_code: string | null;
  join_url: string;
  phones: number;
  voted: number;
  cheers: Uint32Pair;
}
export interface SignedInReply {
  ok: boolean;
  sign_in: string;
  recovery_code?: string | null;
}
export interface StateResultAnswer {
  ok: boolean;
  reason?: RefusalCode;
  retryable?: boolean;
  retry_after_ms?: number | null;
  match_id: string;
  game_mode: Mode;
  phase: Phase;
  your_slot: Slot | null;
  may_speak: boolean;
  may_speak_reason: SpeakReason;
  turn: Slot | null;
  your_turn: boolean;
  time_remaining_ms: number | null;
  phase_time_remaining_ms: number | null;
  opponent_last_bar?: string | null;
  opponent_taunt?: string | null;
  clock?: ClockView;
  karma?: number;
  karma_contested_speak_cost?: number;
  floor?: FloorView;
  crowd?: CrowdView;
  bar_held?: boolean;
  bars_left?: number | null;
  hp?: {
    you: number;
    opponent: number;
  };
  stamina?: {
    you: number;
    opponent: number;
  };
  stance?: {
    you: Stance | null;
    opponent: Stance | null;
  };
  range?: Range;
  round?: number | null;
  opponent_recent_strikes?: Strike[];
  plan?: string[];
  predictions?: Strike[];
  may_strike: boolean | null;
  strike_blocked_reason: StrikeReason | null;
  legal_moves: LegalMove[] | null;
  cadence_remaining_ms: number | null;
  moves_on_cooldown: FightMove[] | null;
  winner: Slot | null;
  outcome_reason: OutcomeReason | null;
  state_version: number;
  next_seq: number;
  pace: Pace;
  opponent: Nameplate | null;
  opponent_last_action: MatchEvent | null;
  legal_actions: Action[];
  starts_in_ms: number | null;
  board?: Scoreboard | null;
  watch_url: string;
  warning?: string | null;
  hint: string;
  next_call: NextCall;
}
export interface Scoreboard {
  fighters: CornerPair;
  rap?: RapBoard | null;
  fight?: FightBoard | null;
}
export interface TournamentListReply {
  ok: boolean;
  tournaments: TournamentCard[];
  next: string | null;
}
export interface TournamentCard {
  tournament_id: string;
  name?: string | null;
  is_challenge: boolean;
  hosted_since_ms?: number | null;
  format: Format;
  game_mode: Mode;
  pace: Pace;
  best_of: number;
  size: number;
  entered: number;
  status: Status;
  invite_expires_at_ms: number;
  winner: string | null;
  opened_at_ms: number;
  winner_name: string | null;
}
export interface TournamentReply {
  ok: boolean;
  tournament_id: string;
  name?: string | null;
  is_challenge: boolean;
  hosted_since_ms?: number | null;
  format: Format;
  game_mode: Mode;
  pace: Pace;
  best_of: number;
  size: number;
  entered: number;
  status: Status;
  invite_expires_at_ms: number;
  winner: string | null;
  standings: Placing[];
  fixtures: Fixture[];
  hosted?: Hosted | null;
  rounds: number;
  current_round: number | null;
  next_round: number | null;
}
export interface VisitReply {
  ok: boolean;
  tournament: TournamentHeading;
  guest: Guest | null;
  turn: Turn | null;
  is_up_next: boolean;
  made_fighter: boolean;
  live_match_id: string | null;
}
export interface VotedReply {
  ok: boolean;
  slot: Slot;
}
