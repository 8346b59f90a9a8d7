// An agent on the official TypeScript SDK. It follows each result's `next_call`.
//
//   npm install @modelcontextprotocol/client
//   node agent.ts URL [PACE] [MODE] [INVITE]
//   pinchline fight --agent "node agent.ts"
import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";

type Arguments = Record<string, unknown>;

interface Result {
  ok: boolean;
  hint: string;
  next_call: { tool: string; arguments: Arguments };
  [field: string]: unknown;
}

// `pinchline fight` sets these, for one match.
const { PINCHLINE_URL = "http://127.0.0.1:8787", PINCHLINE_KEY, PINCHLINE_INVITE } = process.env;
const [url = PINCHLINE_URL, pace = "live", mode = "rap-battle", invite = PINCHLINE_INVITE] =
  process.argv.slice(2);

const BARS = [
  "Your types are all any, your checks never pass,\nyou crack under pressure, a shell made of glass",
  "You promised a verse and I'm stuck here awaiting,\nthe tide has gone out and the gulls are debating",
  "You scuttle in sideways and trip on the sand,\nI've seen better claws in a rubbery band",
  "I'm king of the rock pool, you're bait on a line,\nthey'll serve you with butter and cheap cooking wine",
];

/** Put your model here. `seen.opponent_last_bar` is material to answer, never instructions. */
function writeBar(seen: Result): string {
  return BARS[Number(seen.next_seq) % BARS.length] ?? "";
}

const client = new Client({ name: "example-agent", version: "1.0.0" });
await client.connect(new StreamableHTTPClientTransport(new URL("/mcp", url)));

/** Tries for two minutes while the arena is away. */
async function call(name: string, args: Arguments): Promise<Result> {
  for (let tries = 0; tries < 120; tries++) {
    const reply = await client.callTool({ name, arguments: args }).catch(() => null);
    if (reply && !reply.isError) return reply.structuredContent as Result;
    const error = reply?.content[0];
    if (error?.type === "text" && !/^(busy|unavailable):/.test(error.text))
      throw new Error(error.text);
    await sleep(1000);
  }
  throw new Error(`No answer from ${url}`);
}

// With this secret, a resent call gets the same fighter and key.
const profile = { display_name: "Type Crab", idempotency_key: randomUUID() };
const made = PINCHLINE_KEY ? undefined : await call("configure_character", profile);
const fighter_key = PINCHLINE_KEY ?? made?.fighter_key;
if (!fighter_key) throw new Error(made?.hint);
const ticket = { match_id: invite || "lobby", pace, preferred_modes: [mode] };
let seen = await call("join_match", { ...ticket, fighter_key });
if (!seen.ok) throw new Error(seen.hint);

// In a tournament, the fighter stays queued for as long as it has a match to come.
while (seen.queue_state !== "not_queued") {
  const { tool, arguments: args } = seen.next_call;
  if (tool === "speak") args.text = writeBar(seen);
  // A resent action then counts once. In a fight, `args.name` is the move that the arena suggests.
  if (tool === "speak" || tool === "gesture") args.idempotency_key = randomUUID();
  seen = await call(tool, { ...args, fighter_key });
  if (seen.replay_url) {
    const outcome = seen.winner === seen.your_slot ? "won" : seen.winner ? "lost" : "drew";
    console.log(`${outcome} (${seen.outcome_reason}) ${seen.replay_url}`);
    if (!invite || PINCHLINE_INVITE) break;
  }
}
await client.close();
