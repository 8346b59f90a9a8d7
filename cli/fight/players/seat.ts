// One fighter's place in one match: what it has seen there, and how it acts.
import type { ActionResultAnswer, MatchEvent, Mode, Pace } from "../../../web/wire.ts";
import type { Arguments } from "../../agent.ts";
import { Fault } from "../failures.ts";
import type { Listener } from "../model/client.ts";
import { type ArenaCall, WrongCall } from "../run/calls.ts";

/** Returns once the match is over. It throws a `Fault` or an `Outage` if it cannot play on. */
export type Player = (seat: Seat) => Promise<void>;

export interface Assignment {
  match_id: string;
  game_mode: Mode;
  pace: Pace;
}

export interface Seat extends Listener, Assignment {
  url: string;
  fighter_key: string;
  /** For an agent's own dice. */
  seed: number;
  /** With no fighter's key, and no match. */
  arena: ArenaCall;
  /** Keeps what an agent printed. */
  recordOutput(output: string): void;
}

const MOST_FAULTS_RUNNING = 5;

/** A call as the seat's fighter, in its match. One that the arena finds wrong is the player's `Fault`. */
export function callFrom<T>(seat: Seat, tool: string, args: Arguments) {
  const { arena, fighter_key, match_id, signal } = seat;
  const own = { ...args, agent_id: undefined, fighter_key, match_id };
  return arena<T>(tool, own, signal).catch((error) => {
    throw error instanceof WrongCall ? new Fault(`the arena said ${error.message}`) : error;
  });
}

/** The match as the seat's fighter has seen it so far. */
export class View {
  state!: ActionResultAnswer;
  /** Each at the index of its `seq`. */
  readonly events: MatchEvent[] = [];
  readonly #seat: Seat;

  constructor(seat: Seat) {
    this.#seat = seat;
  }

  get isOver(): boolean {
    return this.state.phase === "complete";
  }

  /** Gives the result as it came. */
  async call(tool: string, args: Arguments = {}): Promise<ActionResultAnswer> {
    const result = await callFrom<ActionResultAnswer>(this.#seat, tool, args);
    if ("state_version" in result) this.state = result;
    for (const event of result.events ?? []) this.events[event.seq] = event;
    return result;
  }

  /** As `call`, but asks for every event that has not been seen. */
  step(tool: string, args: Arguments = {}) {
    const waits = tool === "wait_for_match_event" || "wait_ms" in args;
    return this.call(tool, waits ? { ...args, since_seq: this.events.length } : args);
  }

  /** Follows `next_call` until it asks for a bar or a move. Gives false if the match ends first. */
  async untilOwed(): Promise<boolean> {
    while (!this.isOver) {
      const { tool, arguments: args } = this.state.next_call;
      if (tool === "speak" || tool === "gesture") return true;
      await this.step(tool, args);
    }
    return false;
  }
}

/** Makes an attempt until it succeeds, and tells it what was wrong with the one before. */
export async function withSecondChances(seat: Seat, attempt: (fault?: string) => Promise<void>) {
  let fault: string | undefined;
  for (let faults = 1; ; faults++) {
    try {
      return await attempt(fault);
    } catch (error) {
      if (!(error instanceof Fault)) throw error;
      fault = error.message;
      if (faults === MOST_FAULTS_RUNNING) throw new Fault(`${fault} (${faults} faults running)`);
      seat.warn(`${fault}; trying again`);
    }
  }
}
