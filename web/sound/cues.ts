// The cue sheet: every sound of a show, and when it is heard. It makes none of them.
import { MEASURE_MS, measuresOf, type Word } from "../match/measures.ts";
import { soloOf } from "../match/pacing.ts";
import type { Cue, Speech } from "../match/scene.ts";
import type { Beat, Show } from "../match/show.ts";
import { IMPACT_MS } from "../stage/moves.ts";
import type { Phase, Slot } from "../wire.ts";
import { type Groove, LOOP } from "./band/beat.ts";
import type { Effect } from "./band/effects.ts";
import type { Recipe } from "./clip.ts";
import { seedOf } from "./dice.ts";
import { voicesOf } from "./speech/voices.ts";

export interface SoundCue {
  recipe: Recipe;
  /** Show time. */
  since: number;
  /** It is cut off here if it has not ended. */
  until: number;
  /** Whose side of the stage it comes from. */
  slot?: Slot;
}

type LineCue = SoundCue & { speech: Cue<Speech>; words: Word[] };

/** In any other phase the band lounges. */
const GROOVES: Partial<Record<Phase, Groove>> = {
  openings: "opening",
  freeform: "battle",
  closers: "closing",
  judging: "suspense",
  voting: "suspense",
  fighting: "fight",
};
/** The longest that a measure, an effect or a cheer can last, ringing included. */
const LONGEST_MS = 3_000;
/** The crowd takes a moment, as it does in the picture. */
const CHEER_DELAY_MS = 250;
/** Faster than this, nobody could follow the words. */
const FASTEST_SPEECH = 2;
/** So many versions of each effect and cheer take turns. */
const TAKES = 3;

/** The cues that may be heard between two show times, earliest first. */
export function cuesOf(show: Show, from: number, to: number, speed = 1): SoundCue[] {
  return [music, lines, reactions]
    .flatMap((part): SoundCue[] => [...part(show, from, to, speed)])
    .filter(({ since, until }) => since < to && until > from)
    .sort((x, y) => x.since - y.since);
}

/** Each bar starts a measure, which may cut the one before short. The final bell stops the music. */
function* music(show: Show, from: number, to: number, speed: number): Generator<SoundCue> {
  const seed = seedOf(show.bill.match_id);
  const solos = show.beats.filter(({ event }) => soloOf(event, show.bill.game_mode));
  const entries = [0, ...solos.map(({ since }) => since)];
  const end = show.beats.at(-1)?.scene.outcome?.since ?? Infinity;
  for (const [i, entry] of entries.entries()) {
    const next = entries[i + 1] ?? end;
    const first = Math.max(0, Math.floor((from - entry) / MEASURE_MS) - 1);
    for (let since = entry + first * MEASURE_MS; since < Math.min(next, to); since += MEASURE_MS) {
      const groove = GROOVES[show.at(since).scene.phase] ?? "lounge";
      const measure = Math.floor(since / MEASURE_MS) % LOOP;
      const until = next < since + MEASURE_MS ? next : since + LONGEST_MS;
      yield { recipe: { kind: "beat", seed, groove, measure, speed }, since, until };
    }
  }
}

/** A cue for each measure of each bar and taunt. One crab speaks at a time. */
export function* lines(show: Show, from: number, to: number, speed: number): Generator<LineCue> {
  if (speed > FASTEST_SPEECH) return;
  const voices = voicesOf(show.bill.fighters);
  const { bars = [], taunts = [], outcome } = show.beats.at(-1)?.scene ?? {};
  const speeches = [...bars, ...taunts].sort((x, y) => x.since - y.since);
  for (const [i, speech] of speeches.entries()) {
    const end = (speeches[i + 1] ?? outcome)?.since ?? Infinity;
    if (speech.since >= to || end <= from) continue;
    for (const [measure, words] of measuresOf(speech.text).entries()) {
      const since = speech.since + measure * MEASURE_MS;
      if (since >= end) break;
      const [voice, texts] = [voices[speech.slot], words.map(({ text }) => text)];
      const recipe: Recipe = { kind: "line", voice, words: texts, speed };
      yield {
        recipe,
        since,
        until: Math.min(since + MEASURE_MS, end),
        slot: speech.slot,
        speech,
        words,
      };
    }
  }
}

function* reactions(show: Show, from: number, to: number, speed: number): Generator<SoundCue> {
  const lasts = LONGEST_MS * speed;
  for (const [i, beat] of show.beats.entries()) {
    if (beat.since >= to || beat.since + lasts <= from) continue;
    const seed = seedOf(show.bill.match_id) + (beat.event.seq % TAKES);
    const cue = (recipe: Recipe, delay: number) => ({
      recipe,
      since: beat.since + delay,
      until: beat.since + lasts,
    });
    for (const [effect, delay] of effectsOf(beat, show))
      yield cue({ kind: "effect", seed, effect }, delay);
    const { cheer } = beat.scene;
    const isFresh = cheer && cheer !== show.beats[i - 1]?.scene.cheer;
    if (isFresh) yield cue({ kind: "crowd", seed, mood: cheer.mood }, CHEER_DELAY_MS);
  }
}

function effectsOf({ event }: Beat, { bill }: Show): [Effect, delay: number][] {
  switch (event.type) {
    case "phase":
      return ["openings", "freeform", "closers"].includes(event.phase) ? [["bell", 0]] : [];
    case "fight_started":
      return event.duration_ms === null ? [] : [["bell", 0]];
    case "round":
      return [["bell", 0]];
    case "knockout":
    case "match_complete":
      return [["final bell", 0]];
    case "bar":
      return event.via === "interrupt" ? [["scratch", 0]] : [];
    case "strike": {
      if (!event.damage) return [["swing", 0]];
      const weight = event.damage >= bill.rules.hook.damage ? "heavy blow" : "light blow";
      return [
        ["swing", 0],
        [event.against === "block" ? "block" : weight, IMPACT_MS],
      ];
    }
    case "verdict":
      return event.verdict === "punish"
        ? [
            ["swing", 0],
            ["heavy blow", IMPACT_MS],
          ]
        : [];
    default:
      return [];
  }
}
