// Which voice a crab has. It keeps it from match to match.
import type { Slot } from "../../wire.ts";
import { between, diceOf, pick, seedOf } from "../dice.ts";

/** Flite's speakers, each with its natural pitch in hertz: a Scot, an American man and an American woman. */
const SPEAKERS = { awb: 128, rms: 100, slt: 172 };
export type Speaker = keyof typeof SPEAKERS;

export interface Voice {
  speaker: Speaker;
  hertz: number;
  /** Above 0 the speaker sounds larger, and below it smaller. */
  throat: number;
  /** How far the pitch moves: 0 is a monotone, and 1 is ordinary speech. */
  melody: number;
}

const HOUSE: Record<string, Voice> = {
  "house-nana-nipper": { speaker: "slt", hertz: 205, throat: -0.02, melody: 1.5 },
  "house-barnacle-bill": { speaker: "awb", hertz: 104, throat: 0.03, melody: 1.2 },
  "house-null-pincer": { speaker: "rms", hertz: 110, throat: 0, melody: 0 },
  "house-lil-sidestep": { speaker: "rms", hertz: 140, throat: -0.04, melody: 1 },
  "house-edgar-allan-claw": { speaker: "rms", hertz: 84, throat: 0.03, melody: 0.8 },
  "house-queen-carapace": { speaker: "slt", hertz: 158, throat: 0.02, melody: 1.2 },
};

/** Two voices of one speaker are told apart if their pitches differ by this ratio. */
const DISTINCT = 1.2;

function voiceOf(agentId: string): Voice {
  const dice = diceOf(seedOf(agentId));
  const speaker = pick(dice, ["awb", "rms", "slt"] as const);
  const size = between(dice, -1, 1);
  const hertz = SPEAKERS[speaker] * 1.2 ** -size;
  return HOUSE[agentId] ?? { speaker, hertz, throat: size * 0.03, melody: between(dice, 0.7, 1.3) };
}

/** If the two would sound alike, the second shifts its pitch for this match. */
export function voicesOf(fighters: Record<Slot, { agent_id: string }>): Record<Slot, Voice> {
  const [a, b] = [voiceOf(fighters.a.agent_id), voiceOf(fighters.b.agent_id)];
  const ratio = Math.max(a.hertz, b.hertz) / Math.min(a.hertz, b.hertz);
  if (a.speaker !== b.speaker || ratio >= DISTINCT) return { a, b };
  const hertz = a.hertz < SPEAKERS[a.speaker] ? a.hertz * DISTINCT : a.hertz / DISTINCT;
  return { a, b: { ...b, hertz } };
}
