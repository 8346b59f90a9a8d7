// Fetching a tournament. One answer holds only some rounds of a long round robin.
import { get } from "./api.ts";
import type { TournamentReply } from "./wire.ts";

export const roundsFrom = (id: string, round: number) =>
  get<TournamentReply>(`/api/tournaments/${id}?round=${round}`);

/** Those that include the round that is being played. */
export async function currentRounds(id: string) {
  const first = await roundsFrom(id, 1);
  const { current_round, next_round } = first;
  const isLater = current_round && next_round && current_round >= next_round;
  return isLater ? roundsFrom(id, current_round) : first;
}
