// How far a voice has got, for the stage to light the words and move the mouth by.
import type { Show } from "../match/show.ts";
import type { Lips } from "../stage/shot.ts";
import { loudness, samplesIn } from "./clip.ts";
import { lines } from "./cues.ts";
import type { Studio } from "./studio.ts";

/** A voice this loud has its mouth wide open. */
const WIDE_OPEN = 0.28;
const GLANCE_MS = 40;

/** Gives nothing if no voice is heard for what is being said. */
export function lipsAt(studio: Studio, show: Show, t: number, speed: number): Lips | undefined {
  const cues = [...lines(show, t, t + 1, speed)];
  const line = cues.findLast(({ since }) => since <= t);
  const clip = line && studio.clip(line.recipe);
  if (!line || !clip?.words) return;
  const elapsed = t - line.since;
  const place = Math.max(
    0,
    clip.words.findLastIndex(({ from }) => from <= elapsed),
  );
  const [word, time] = [line.words[place], clip.words[place]];
  if (!word || !time) return;
  const share = elapsed >= time.to ? 1 : Math.max(0, elapsed - time.from) / (time.to - time.from);
  const { speech } = line;
  const isOver = line === cues.at(-1) && word === line.words.at(-1) && share === 1;
  const start = samplesIn(elapsed / speed);
  const level = loudness(clip.samples.subarray(start, start + samplesIn(GLANCE_MS)));
  return {
    since: speech.since,
    said: isOver ? speech.text.length : word.index + Math.round(word.text.length * share),
    open: Math.min(1, level / WIDE_OPEN),
  };
}
