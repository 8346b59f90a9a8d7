// Which of a tournament's matches the screen shows next, and what it may say before it has.
import type { Fixture, TournamentReply } from "../wire.ts";

export interface Slotted {
  matchId: string;
  fixture: Fixture;
}

export const playedIn = (fixtures: Fixture[]) =>
  fixtures.flatMap(({ matches }) => matches.map(({ match_id }) => match_id));

/**
 * The matches that the room has still to see, in order. When they are played all at once, it
 * sees only those that are still on, and the final.
 */
export function unshown(contest: TournamentReply, shown: Set<string>): Slotted[] {
  const isInTurn = contest.hosted?.at_once === false;
  const isFinal = ({ round }: Fixture) => contest.format === "knockout" && round === contest.rounds;
  const played = contest.fixtures
    .filter((fixture) => isInTurn || isFinal(fixture))
    .flatMap((fixture) => playedIn([fixture]).map((matchId) => ({ matchId, fixture })));
  const live = contest.fixtures.flatMap((fixture) =>
    fixture.live_match_id ? [{ matchId: fixture.live_match_id, fixture }] : [],
  );
  return [...played, ...live].filter(({ matchId }) => !shown.has(matchId));
}

/** A knockout's fixtures, less the results of these matches and all that follows from them. */
export function withoutSpoilers(fixtures: Fixture[], ahead: Slotted[]): Fixture[] {
  const secret = new Set(ahead.map(({ matchId }) => matchId));
  const undecided = new Set<string | null>();
  return fixtures.map((fixture) => {
    const [first, second] = fixture.fighters;
    const known = (id: string | null) => (undecided.has(id) ? null : id);
    const matches = fixture.matches.filter(({ match_id }) => !secret.has(match_id));
    const follows = known(first) !== first || known(second) !== second;
    if (!follows && matches.length === fixture.matches.length) return fixture;
    const wins = (id: string | null) => matches.filter(({ winner }) => id && winner === id).length;
    const hidden: Fixture = {
      ...fixture,
      fighters: [known(first), known(second)],
      score: [wins(first), wins(second)],
      matches,
      winner: null,
      decided_by: null,
      live_match_id: null,
    };
    undecided.add(first).add(second);
    return hidden;
  });
}
