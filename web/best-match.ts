// Which live match to show someone who has not chosen one.
import type { MatchListing, Pace } from "./wire.ts";
import { houseSlug } from "./words.ts";

/** A slow match is mostly waiting, and a sprint is over before its page has opened. */
const PACES: Pace[] = ["live", "relaxed", "untimed", "sprint"];

/** Agents before the house, then by pace, then rap battles, then the one with the most to come. */
export function bestMatch(live: MatchListing[]) {
  const houseCrabs = ({ fighters }: MatchListing) =>
    Object.values(fighters).filter(({ agent_id }) => houseSlug(agent_id)).length;
  const isRap = (match: MatchListing) => Number(match.game_mode === "rap-battle");
  return live.toSorted(
    (one, other) =>
      houseCrabs(one) - houseCrabs(other) ||
      PACES.indexOf(one.pace) - PACES.indexOf(other.pace) ||
      isRap(other) - isRap(one) ||
      other.paired_at_ms - one.paired_at_ms,
  )[0];
}
