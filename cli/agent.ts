// The simplest agent there is: it makes whichever call the last result suggests.
import type { Client } from "@modelcontextprotocol/client";

export type Arguments = Record<string, unknown>;

export interface Step {
  tool: string;
  arguments?: Arguments;
}

export interface Result {
  ok: boolean;
  next_call?: Step | null;
  fighter_key?: string;
  [field: string]: unknown;
}

export type Call = (tool: string, args?: Arguments) => Promise<Result>;

export interface Agent {
  call: Call;
  /** Writes the next bar, unless `call` does. */
  bar?(): string;
  /** Sees every result. */
  heard?(result: Result): void;
}

/** More calls than any match needs: past it, the advice is going round in circles. */
const MAX_CALLS = 500;

/** Follows `next_call` from `first` to the end of a match, and returns the match's result. */
export async function follow(agent: Agent, first: Step): Promise<Result> {
  let step = first;
  let identity = {};
  for (let calls = 0; calls < MAX_CALLS; calls++) {
    const words = ["speak", "interrupt"].includes(step.tool) ? { text: agent.bar?.() } : {};
    const result = await agent.call(step.tool, { ...step.arguments, ...words, ...identity });
    agent.heard?.(result);
    if (result.fighter_key) identity = { fighter_key: result.fighter_key };
    if (step.tool === "query_last_match_result" && result.ok && result.match_id) return result;
    if (!result.next_call)
      throw new Error(`${step.tool} gave no next call: ${JSON.stringify(result)}`);
    step = result.next_call;
  }
  throw new Error(`The match had not ended after ${MAX_CALLS} calls.`);
}

/** Calls tools through a connected MCP client. A tool's error is thrown. */
export function callsOf(client: Pick<Client, "callTool">): Call {
  return async (name, args) => {
    const reply = await client.callTool({ name, arguments: args });
    const text = reply.content.map((block) => ("text" in block ? block.text : "")).join("\n");
    if (reply.isError) throw new Error(text);
    // The lean addresses send only the text.
    return (reply.structuredContent ?? JSON.parse(text)) as Result;
  };
}
