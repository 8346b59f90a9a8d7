// A model that is given the arena's lean MCP tools, and makes every call in the match itself.
import type {
  LanguageModelV4FunctionTool,
  LanguageModelV4Prompt,
  LanguageModelV4ToolCall,
} from "@ai-sdk/provider";
import type { Arguments } from "../../agent.ts";
import { connect } from "../../arena.ts";
import { Fault } from "../failures.ts";
import type { Model } from "../model/client.ts";
import type { ModelEntrant } from "../options/entrants.ts";
import { callsTo, LEAN_PATH, overLeanMcp } from "../run/calls.ts";
import { excerpt } from "../secrets.ts";
import { systemPrompt } from "./prompts.ts";
import { callFrom, type Player, withSecondChances } from "./seat.ts";

interface LeanResult {
  phase?: string;
  news?: string[];
  next_call: { tool: string; arguments: Arguments };
}

/** The command fills these in, so the model never holds a key and cannot stray into another match. */
const FILLED_IN = ["fighter_key", "match_id"];
/** The rest would queue the fighter, rename it or give it away. */
const FOR_A_MATCH = [
  "prepare_for_match",
  "wait_for_match_event",
  "speak",
  "gesture",
  "decide_verdict",
  "concede_match",
];
/** More than any match needs: past it, the model is going round in circles at its owner's cost. */
const MOST_REQUESTS = 150;

export async function matchTools(url: string): Promise<LanguageModelV4FunctionTool[]> {
  const client = await connect(url, LEAN_PATH);
  const { tools } = await client.listTools().finally(client.close);
  return tools.flatMap(({ name, description, inputSchema }) => {
    const all = Object.entries(inputSchema.properties ?? {});
    if (!FOR_A_MATCH.includes(name)) return [];
    const properties = Object.fromEntries(
      all.filter(([argument]) => !FILLED_IN.includes(argument)),
    );
    const schema = { ...inputSchema, properties } as LanguageModelV4FunctionTool["inputSchema"];
    return { type: "function", name, description, inputSchema: schema };
  });
}

export function toolUser(
  entrant: ModelEntrant,
  model: Model,
  tools: LanguageModelV4FunctionTool[],
): Player {
  return async (seat) => {
    const leanSeat = { ...seat, arena: callsTo(seat.url, seat.warn, overLeanMcp) };
    let isOver = false;
    async function send(tool: string, args: Arguments = {}) {
      const result = await callFrom<LeanResult>(leanSeat, tool, args);
      isOver ||= result.phase === "complete";
      return result;
    }
    const prompt: LanguageModelV4Prompt = [
      { role: "system", content: systemPrompt(entrant, seat.game_mode) },
    ];
    const say = (text: string) => prompt.push({ role: "user", content: [{ type: "text", text }] });
    const start = await send("prepare_for_match");
    say(`You are in a match. Play it to its end with the tools, and play to win. Each result has a hint and a next_call.
prepare_for_match gave: ${JSON.stringify(start)}`);

    async function run({ toolName, input }: LanguageModelV4ToolCall) {
      if (!tools.some(({ name }) => name === toolName))
        throw new Fault(`it called ${excerpt(toolName)}, which is not one of its tools`);
      const result = await send(toolName, argumentsIn(input));
      // A slow opponent must not cost the model requests.
      let [last, news] = [result, result.news ?? []];
      while (last.ok && last.next_call.tool === "wait_for_match_event") {
        last = await send(last.next_call.tool, last.next_call.arguments);
        news = [...news, ...(last.news ?? [])];
      }
      return { ...last, warning: result.warning, news };
    }

    for (let requests = 0; !isOver; requests++) {
      if (requests === MOST_REQUESTS)
        throw new Fault(`it had not finished the match after ${MOST_REQUESTS} requests`);
      await withSecondChances(seat, async (fault) => {
        if (fault) say(`That did not work, as ${fault}. The match goes on, so call a tool.`);
        const { text, toolCalls } = await model.ask({ prompt, tools }, seat);
        prompt.push({
          role: "assistant",
          content: [{ type: "text", text }, ...toolCalls.map(asSent)],
        });
        if (toolCalls.length === 0) throw new Fault(`it called no tool: ${excerpt(text)}`);
        const faults: Fault[] = [];
        for (const call of toolCalls) {
          const result = await run(call).catch((error) => {
            if (!(error instanceof Fault)) throw error;
            faults.push(error);
            return { ok: false, error: error.message };
          });
          const output = { type: "text", value: JSON.stringify(result) } as const;
          const { toolCallId, toolName } = call;
          prompt.push({
            role: "tool",
            content: [{ type: "tool-result", toolCallId, toolName, output }],
          });
        }
        if (faults.length === toolCalls.length) throw faults[0];
      });
    }
  };
}

function argumentsIn(input: string) {
  const args = parsed(input);
  if (args) return args;
  throw new Fault(`its arguments were not a JSON object: ${excerpt(input)}`);
}

function parsed(input: string): Record<string, unknown> | undefined {
  try {
    if (/^\s*(\{|$)/.test(input)) return JSON.parse(input.trim() || "{}");
  } catch {}
}

/** Some APIs sign a call, and want the signature back with it. */
function asSent({ toolCallId, toolName, input, providerMetadata }: LanguageModelV4ToolCall) {
  const call = { toolCallId, toolName, input: parsed(input) ?? {} };
  return { type: "tool-call", ...call, providerOptions: providerMetadata } as const;
}
