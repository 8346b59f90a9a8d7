// A model in the ring. `next_call` steers; the model only writes the bars and picks the moves.
import { setTimeout as sleep } from "node:timers/promises";
import type { StateResultAnswer } from "../../web/wire.ts";
import { type Arguments, type Call, follow, type Result, type Step } from "../agent.ts";
import { complete, type Message, type Model } from "./model.ts";
import { barIn, moveIn } from "./reply.ts";

export interface Player {
  name: string;
  model: Model;
  /** The system prompt. */
  prompt: string;
  /** The longest that one reply may take. */
  timeoutMs: number;
  /** Carries the fighter's key. */
  call: Call;
}

/** What has been seen of the match so far: each result is laid over those before it. */
type Seen = Partial<StateResultAnswer> & Record<string, unknown>;

const MOST_FAULTS_RUNNING = 5;
const FIRST_BACK_OFF_MS = 100;
const FIGHT_FIELDS = ["hp", "stamina", "stance", "range", "legal_moves", "events"];

/** Plays one match. Throws if the model fails too often, and leaves the match to the caller. */
export function play(player: Player, first: Step, heard: (result: Result) => void) {
  const seen: Seen = {};
  const system: Message = { role: "system", content: player.prompt };
  const battle = [system];
  let faults = 0;

  async function act(tool: string, args?: Arguments): Promise<Result> {
    const { model, timeoutMs } = player;
    if (tool === "gesture") {
      const moves = (seen.legal_moves ?? []).map(({ name }) => name);
      const reply = await complete(model, [system, askForMove(seen, moves)], timeoutMs);
      // The moves in `args` are the arena's suggestion, and it is the model that is on trial.
      const { match_id, wait_ms } = args ?? {};
      return player.call(tool, { match_id, wait_ms, name: moveIn(reply, moves) });
    }
    const request = askForBar(seen);
    const limitMs = Math.min(timeoutMs, seen.clock?.remaining_ms ?? timeoutMs);
    const text = barIn(await complete(model, [...battle, request], limitMs));
    const result = await player.call(tool, { ...args, text });
    battle.push(request, { role: "assistant", content: text });
    return result;
  }

  async function call(tool: string, args?: Arguments): Promise<Result> {
    if (tool !== "speak" && tool !== "gesture") return player.call(tool, args);
    // A brawl asks for a plan ahead of time. The model chooses one move, when it can be played.
    if (seen.may_strike === false)
      return player.call("wait_for_match_event", { match_id: args?.match_id });
    try {
      const result = await act(tool, args);
      faults = 0;
      return result;
    } catch (error) {
      const fault = `${player.name}: ${(error as Error).message}`;
      if (++faults === MOST_FAULTS_RUNNING) throw new Error(`${fault} (${faults} faults running)`);
      console.error(`${fault}; trying again`);
      await sleep(FIRST_BACK_OFF_MS * 2 ** faults);
      // The match has moved on meanwhile.
      return player.call("query_match_state", { match_id: args?.match_id });
    }
  }

  return follow({ call, heard: (result) => heard(Object.assign(seen, result)) }, first);
}

function askForBar({ opponent, opponent_last_bar }: Seen): Message {
  const news = opponent_last_bar
    ? `has just rapped: ${JSON.stringify(opponent_last_bar)}`
    : "is waiting.";
  const content = `Your opponent, ${JSON.stringify(opponent?.display_name)}, ${news}
Write your next bar: two new rhyming lines, and nothing else.`;
  return { role: "user", content };
}

function askForMove(seen: Seen, moves: string[]): Message {
  const state = Object.fromEntries(FIGHT_FIELDS.map((field) => [field, seen[field]]));
  const content = `You are in slot ${seen.your_slot}. The fight now: ${JSON.stringify(state)}
Answer with your next move, and nothing else: ${moves.join(", ")}.`;
  return { role: "user", content };
}
