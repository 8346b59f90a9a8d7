// A person's own place at an event.
import { accepted, post } from "../api.ts";
import { freshKey } from "../calls.ts";
import { recall, remember } from "../stored.ts";
import type { VisitReply } from "../wire.ts";

/** From a code, an invite or a whole link, however it was typed. */
export function inviteIn(text: string) {
  const pieces = text
    .toLowerCase()
    .split(/[/#]/)
    .map((piece) => piece.replaceAll(/\W/g, ""));
  const code = (pieces.findLast(Boolean) ?? "").replace(/^inv_/, "");
  // A code has no i, l or o, so one that is typed was a digit.
  return code && `inv_${code.replaceAll(/[il]/g, "1").replaceAll("o", "0")}`;
}

export const visit = async (invite: string, more = {}) =>
  accepted(await post<VisitReply>("/api/guests", { invite, ...more }));

/** The personal invite that this browser last had for this event. */
export const ownInvite = (tournamentId: string) => recall<string>(`guest.${tournamentId}`);

export function keepInvite({ tournament, guest }: VisitReply) {
  remember(`guest.${tournament.tournament_id}`, guest?.invite);
}

/** A personal invite with this browser's secret added. The host sees the invite, so only the two together get a crab back. */
export function withSecret(invite: string) {
  const secret = recall<string>(`secret.${invite}`) ?? freshKey().slice(0, 20);
  remember(`secret.${invite}`, secret);
  return invite + secret;
}

/** The invite by which this browser last came to a match, so that the match's page can lead back. */
export const lastCall = () => recall<{ invite: string; match_id: string }>("last-call");

export const keepCall = (invite: string, match_id: string) =>
  remember("last-call", { invite, match_id });
