// What the screen keeps of each finished match: its score, and its best bar.

import { get } from "../api.ts";
import { SLOTS } from "../match/scene.ts";
import { isPlayedOut } from "../rules.ts";
import type { Corner, Frame } from "../wire.ts";

export interface BestBar {
  text: string;
  total: number;
  by: Corner;
}

export interface Scores {
  /** By `agent_id`: the votes if the room decided, and otherwise points or HP. */
  figures: Map<string, number>;
  isVoted: boolean;
  best?: BestBar;
}

export async function scoresOf(matchId: string): Promise<Scores> {
  const { events, fighters, rap, fight } = await get<Frame>(`/api/matches/${matchId}/events`);
  const bars = events.filter((event) => event.type === "bar");
  const scored = events.filter((event) => event.type === "bar_scored");
  const ending = events.find((event) => event.type === "match_complete")?.outcome_reason;
  const vote = events.find((event) => event.type === "room_voted");
  const isVoted = ending === "voted";
  const score = isPlayedOut(ending)
    ? isVoted
      ? vote?.votes
      : (rap?.totals ?? fight?.hp)
    : undefined;
  return {
    figures: new Map(score ? SLOTS.map((slot) => [fighters[slot].agent_id, score[slot]]) : []),
    isVoted,
    best: bestOf(
      scored.map(({ bar, slot, total }) => ({
        text: bars[bar]?.text ?? "",
        total,
        by: fighters[slot],
      })),
    ),
  };
}

/** Of equals, the latest. */
export const bestOf = (bars: BestBar[]) => bars.toSorted((x, y) => x.total - y.total).at(-1);
