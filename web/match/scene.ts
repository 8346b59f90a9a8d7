// What is on stage after each event: a fold over the public log. It draws nothing.
//
// There are two kinds of time. `at` is the match's own, which its clocks count. `since` is the
// show's, which stretches so that a bar can be read.
import type {
  Blow,
  Crowd,
  MatchEvent,
  Outcome,
  Phase,
  Rules,
  Slot,
  Stance,
  Target,
} from "../wire.ts";
import { PHASES } from "../words.ts";

export const SLOTS = ["a", "b"] as const;
export const other = (slot: Slot): Slot => (slot === "a" ? "b" : "a");

export type Cue<T = unknown> = T & { since: number };
export type Score = Extract<MatchEvent, { type: "bar_scored" }>;

export interface Speech {
  slot: Slot;
  text: string;
  kind: "bar" | "interrupt" | "taunt";
  move?: string | null;
}

export interface Side {
  isHere: boolean;
  total: number;
  karma: number;
  clock: { left: number; runningAt: number | null };
  hp: number;
  stamina: { points: number; at: number };
  stance?: Stance;
  act?: Cue<{ name: string }>;
  hit?: Cue<Blow & { hpBefore: number }>;
  caption?: Cue<{ text: string }>;
  down?: Cue;
  lost?: Cue<{ part: Target }>;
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
  speech?: Cue<Speech>;
  /** The bar that an interrupt knocked away. */
  cutOff?: Cue<Speech>;
  score?: Cue<Score>;
  cheer?: Cue<{ mood: Crowd }>;
  banner?: Cue<{ text: string }>;
  outcome?: Cue<Outcome>;
}

export function opening(rules: Rules): Scene {
  const side = (): Side => ({
    isHere: false,
    total: 0,
    karma: rules.karma_start,
    clock: { left: rules.clock_ms, runningAt: null },
    hp: rules.hp_start,
    stamina: { points: rules.stamina_start, at: 0 },
  });
  return { phase: "waiting", a: side(), b: side() };
}

export const clockLeft = ({ clock }: Side, at: number) =>
  Math.max(0, clock.left - (at - (clock.runningAt ?? at)));

/** In a brawl stamina returns between events; in combat, only with each round. */
export function staminaOf(scene: Scene, slot: Slot, at: number, rules: Rules) {
  const { stamina, stance } = scene[slot];
  if (scene.phase !== "fighting" || scene.round) return stamina.points;
  const rate = stance ? rules.guard_stamina_regen : rules.stamina_regen;
  const regained = (rate * (at - stamina.at)) / Math.max(1, rules.stamina_regen_ms);
  return Math.min(rules.stamina_start, stamina.points + regained);
}

export function evolve(before: Scene, event: MatchEvent, at: number, since: number, rules: Rules) {
  const scene = { ...before, a: { ...before.a }, b: { ...before.b } };
  const announce = (text: string) => {
    scene.banner = { text, since };
    scene.speech = undefined;
  };
  /** A rapper's clock runs exactly while it may speak. */
  const openTo = (slots: readonly Slot[]) => {
    for (const slot of SLOTS) {
      const left = clockLeft(scene[slot], at);
      scene[slot].clock = { left, runningAt: slots.includes(slot) && left > 0 ? at : null };
    }
  };
  if ("stamina" in event) {
    for (const slot of SLOTS) scene[slot].stamina = { points: event.stamina[slot], at };
  }

  switch (event.type) {
    case "checked_in":
      scene[event.slot].isHere = true;
      break;
    case "phase":
      scene.phase = event.phase;
      scene.lock = undefined;
      scene.endsAt = event.phase === "freeform" ? at + rules.freeform_ms : undefined;
      openTo(event.phase === "freeform" ? SLOTS : []);
      if (event.phase !== "fighting" && event.phase !== "verdict") announce(PHASES[event.phase]);
      break;
    case "turn":
      openTo([event.slot]);
      break;
    case "bar": {
      const { slot, text, uses_move: move } = event;
      const kind = event.via === "interrupt" ? "interrupt" : "bar";
      scene.cutOff = kind === "interrupt" ? scene.speech : undefined;
      scene.speech = { slot, text, kind, move, since };
      scene.score = undefined;
      scene.lock = event.lock_ms ? { slot, at, ms: event.lock_ms } : undefined;
      scene[slot].karma -= event.karma_spent;
      if (move) scene[slot].act = { name: "signature", since };
      if (kind === "interrupt") scene[slot].act = { name: "interrupt", since };
      openTo([]);
      break;
    }
    case "bar_scored":
      scene[event.slot].total += event.total;
      scene.score = { ...event, since };
      scene.cheer = { mood: event.crowd, since };
      if (event.crowd === "pop") scene[other(event.slot)].act = { name: "burned", since };
      break;
    case "floor_free":
      scene.lock = undefined;
      openTo(event.open_to);
      break;
    case "clock_expired":
      scene[event.slot].clock = { left: 0, runningAt: null };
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
      announce("K.O.!");
      break;
    case "taunt":
      scene.speech = { slot: event.slot, text: event.text, kind: "taunt", since };
      scene.cutOff = undefined;
      break;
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
      scene.outcome = { ...event, since };
      scene.cheer = { mood: event.winner ? "pop" : "flat", since };
      scene.speech = scene.score = scene.lock = scene.endsAt = scene.banner = undefined;
      for (const slot of SLOTS) if (scene[slot].hp === 0) scene[slot].down ??= { since };
      openTo([]);
      break;
  }
  return scene;
}
