// What is on stage after each event: a fold over the public log. It draws nothing.
//
// There are two kinds of time. `at` is the match's own, which its clocks count. `since` is the
// show's, which stretches so that a bar can be read.
import type {
  Blow,
  Crowd,
  Frame,
  MatchEvent,
  Meter,
  MeterPair,
  Mode,
  Outcome,
  Phase,
  Rules,
  Slot,
  Stance,
  Target,
} from "../wire.ts";
import { PHASES } from "../words.ts";
import { barTime, isEmpty, readingTime, soloOf, type Vote } from "./pacing.ts";

export const SLOTS = ["a", "b"] as const;
export const other = (slot: Slot): Slot => (slot === "a" ? "b" : "a");

export type Cue<T = unknown> = T & { since: number };
export type Score = Extract<MatchEvent, { type: "bar_scored" }>;

export type MeteredEvent = MatchEvent & { meters: MeterPair };

export const eventsOf = ({ events, meters }: Frame): MeteredEvent[] =>
  events.flatMap((event, place) => (meters[place] ? [{ ...event, meters: meters[place] }] : []));

export interface Speech {
  slot: Slot;
  text: string;
  kind: "bar" | "interrupt" | "taunt";
  move?: string | null;
  /** The show time by which it has been said and read. */
  until: number;
}

export interface Side {
  isHere: boolean;
  total: number;
  karma: number;
  hp: number;
  /** A rapper's clock or a fighter's stamina, as the arena gave it with the last event. */
  meter: Meter & { at: number };
  stance?: Stance;
  act?: Cue<{ name: string }>;
  hit?: Cue<Blow & { hpBefore: number }>;
  caption?: Cue<{ text: string }>;
  down?: Cue;
  lost?: Cue<{ part: Target }>;
}

/** If both have fallen at once, how far below zero each did. That breaks the tie. */
export function belowZero({ a, b }: Scene): Record<Slot, number> | undefined {
  if (a.hp > 0 || b.hp > 0 || !a.hit || !b.hit) return;
  return { a: a.hit.damage - a.hit.hpBefore, b: b.hit.damage - b.hit.hpBefore };
}

export interface Scene {
  phase: Phase;
  a: Side;
  b: Side;
  /** When the phase, fight or round ends. */
  endsAt?: number;
  round?: number;
  lock?: { slot: Slot; at: number; ms: number };
  /** The last change of range. */
  step?: Cue<{ isFar: boolean }>;
  /** The bar that is up. `Show.at` puts a taunt here too. */
  speech?: Cue<Speech>;
  /** Every bar so far. */
  bars: Cue<Speech>[];
  /** Every taunt that has had its turn on stage, and those that are waiting for one. */
  taunts: Cue<Speech>[];
  /** The bar that an interrupt knocked away. */
  cutOff?: Cue<Speech>;
  score?: Cue<Score>;
  cheer?: Cue<{ mood: Crowd }>;
  banner?: Cue<{ text: string }>;
  vote?: Cue<Vote>;
  outcome?: Cue<Outcome>;
}

export function opening(rules: Rules): Scene {
  const side = (): Side => ({
    isHere: false,
    total: 0,
    karma: rules.karma_start,
    hp: rules.hp_start,
    meter: { level: 0, per_second: 0, at: 0 },
  });
  return { phase: "waiting", a: side(), b: side(), bars: [], taunts: [] };
}

const levelAt = ({ meter }: Side, at: number) =>
  meter.level + (meter.per_second * (at - meter.at)) / 1000;

export const clockLeft = (side: Side, at: number) => Math.max(0, levelAt(side, at));
export const isClockRunning = ({ meter }: Side) => meter.per_second < 0;
export const staminaOf = (side: Side, at: number, rules: Rules) =>
  Math.min(rules.stamina_start, levelAt(side, at));

/** How long a taunt or a caption stays after it has been read. */
export const LINGER_MS = 1_200;

/** The words in the bubble at show time `t`. */
export function speechAt({ speech, taunts, banner, outcome }: Scene, t: number) {
  const taunt = taunts.findLast(({ since }) => since <= t);
  if (speech || outcome || !taunt) return speech;
  // Once it has been read, it makes way for a banner.
  const linger = banner && banner.since >= taunt.until ? 0 : LINGER_MS;
  return t < taunt.until + linger ? taunt : undefined;
}

/** Taunts take turns, so that each can be read. A fighter's newest replaces its one that is still waiting. */
function queued(taunts: Cue<Speech>[], taunt: Cue<Speech>) {
  const queue = taunts.filter(({ since }) => since <= taunt.since);
  const waiting = new Map([...taunts.slice(queue.length), taunt].map((it) => [it.slot, it]));
  for (const next of waiting.values()) {
    const since = Math.max(taunt.since, queue.at(-1)?.until ?? 0);
    queue.push({ ...next, since, until: since + next.until - next.since });
  }
  return queue;
}

export function evolve(
  before: Scene,
  event: MeteredEvent,
  at: number,
  since: number,
  { rules, game_mode }: { rules: Rules; game_mode: Mode },
) {
  const scene = { ...before, a: { ...before.a }, b: { ...before.b } };
  const announce = (text: string) => {
    scene.banner = { text, since };
    scene.speech = undefined;
  };
  for (const slot of SLOTS) scene[slot].meter = { ...event.meters[slot], at };

  switch (event.type) {
    case "checked_in":
      scene[event.slot].isHere = true;
      break;
    case "phase":
      scene.phase = event.phase;
      scene.lock = undefined;
      scene.endsAt = event.phase === "freeform" ? at + rules.freeform_ms : undefined;
      if (!["fighting", "verdict", "voting"].includes(event.phase)) announce(PHASES[event.phase]);
      break;
    case "room_voted":
      scene.vote = isEmpty(event) ? undefined : { ...event, since };
      scene.banner = scene.speech = scene.score = undefined;
      break;

    case "bar": {
      const { slot, text, uses_move: move } = event;
      const kind = event.via === "interrupt" ? "interrupt" : "bar";
      scene.cutOff = kind === "interrupt" ? scene.speech : undefined;
      scene.speech = { slot, text, kind, move, since, until: since + barTime(text) };
      scene.taunts = scene.taunts.filter((taunt) => taunt.until <= since);
      scene.bars = [...scene.bars, scene.speech];
      scene.score = undefined;
      scene.lock = event.lock_ms ? { slot, at, ms: event.lock_ms } : undefined;
      scene[slot].karma -= event.karma_spent;
      if (move) scene[slot].act = { name: "signature", since };
      if (kind === "interrupt") scene[slot].act = { name: "interrupt", since };
      break;
    }
    case "bar_scored":
      scene[event.slot].total += event.total;
      // A late score brings its own bar back.
      scene.speech = scene.bars[event.bar];
      scene.score = { ...event, since };
      scene.cheer = { mood: event.crowd, since };
      if (event.crowd === "pop") scene[other(event.slot)].act = { name: "burned", since };
      break;
    case "floor_free":
      scene.lock = undefined;
      break;
    case "clock_expired":
      scene[event.slot].caption = { text: "Out of time!", since };
      break;
    case "fight_started":
      if (event.duration_ms === null) break;
      scene.endsAt = at + event.duration_ms;
      announce("Fight!");
      break;
    case "round":
      scene.round = event.round;
      scene.endsAt = at + event.duration_ms;
      scene.a.stance = scene.b.stance = undefined;
      announce(`Round ${event.round}`);
      break;
    case "strike": {
      const target = scene[other(event.slot)];
      scene[event.slot].act = { name: event.move, since };
      target.hit = { ...event, hpBefore: target.hp, since };
      target.hp = event.hp[other(event.slot)];
      scene.cheer = { mood: event.damage >= rules.hook.damage ? "pop" : "warm", since };
      break;
    }
    case "step":
      scene[event.slot].act = { name: event.move, since };
      if ((event.range === "far") !== (scene.step?.isFar ?? false)) {
        scene.step = { isFar: event.range === "far", since };
      }
      break;
    case "stance":
      scene[event.slot].stance = event.stance;
      break;
    case "knockout":
      scene[other(event.winner)].down = { since };
      scene.cheer = { mood: "pop", since };
      announce(belowZero(scene) ? "Double K.O.!" : "K.O.!");
      break;
    case "taunt": {
      const { slot, text } = event;
      const until = since + (soloOf(event, game_mode) ? barTime : readingTime)(text);
      scene.taunts = queued(scene.taunts, { slot, text, kind: "taunt", since, until });
      break;
    }
    case "gesture":
      scene[event.slot].act = { name: "taunt", since };
      scene[event.slot].caption = { text: `*${event.name}*`, since };
      break;
    case "expression":
      scene[event.slot].caption = { text: event.name, since };
      break;
    case "verdict":
      scene[event.slot].act = { name: event.verdict, since };
      if (event.verdict === "punish") {
        scene[other(event.slot)].lost = { part: event.target ?? "arm", since };
      }
      announce(`${event.verdict}!`);
      break;
    case "conceded":
      scene[event.slot].caption = { text: event.reason ?? "I give up.", since };
      break;
    case "match_complete":
      scene.phase = "complete";
      scene.taunts = scene.taunts.filter((taunt) => taunt.since < since);
      scene.outcome = { ...event, since };
      scene.cheer = { mood: event.winner ? "pop" : "flat", since };
      scene.speech = scene.score = scene.lock = scene.endsAt = scene.banner = undefined;
      for (const slot of SLOTS) if (scene[slot].hp === 0) scene[slot].down ??= { since };
      break;
  }
  return scene;
}
