// `pinchline demo`: two example agents, on the official MCP client, play a sprint match.
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { callsOf, follow, type Result } from "./agent.ts";
import { type Arena, launch } from "./launch.ts";
import { RAPPERS, type Rapper } from "./rappers.ts";
import { PORT_OPTION, parsePort } from "./serve.ts";

interface Report extends Result {
  winner: string | null;
  your_slot: string;
  outcome_reason: string;
  totals: { you: number; opponent: number };
  opponent: { display_name: string };
  transcript: { slot: string; text: string; total: number; scores: Record<string, number> }[];
}

export async function demo(args: string[]) {
  const { values } = parseArgs({
    args,
    options: { mode: { type: "string", default: "rap-battle" }, port: PORT_OPTION },
  });
  const arena = await findOrLaunch(parsePort(values.port));
  try {
    const [first, second] = RAPPERS;
    console.log(
      `${first.name} meets ${second.name} at ${arena.url}. The result follows when they have finished.\n`,
    );
    const [report] = await Promise.all([
      play(arena.url, first, values.mode),
      play(arena.url, second, values.mode),
    ]);
    print(report, first.name);
  } finally {
    await arena.stop();
  }
}

/** An arena that is already running is left running; one started here keeps no data. */
async function findOrLaunch(port: number): Promise<Arena> {
  const url = `http://127.0.0.1:${port}`;
  const health = port === 0 ? null : await fetch(`${url}/healthz`).catch(() => null);
  if (health?.ok) return { url, stop: async () => {} };

  const persistTo = await mkdtemp(path.join(tmpdir(), "pinchline-demo-"));
  const arena = await launch({ port, persistTo, quiet: true });
  return { ...arena, stop: () => arena.stop().then(() => rm(persistTo, { recursive: true })) };
}

async function play(url: string, { name, bars }: Rapper, mode: string) {
  const client = new Client({ name: "pinchline-demo", version: "1.0.0" });
  await client.connect(new StreamableHTTPClientTransport(new URL("/mcp", url)));
  let landed = 0;
  const agent = {
    call: callsOf(client),
    bar: () => bars[landed % bars.length] ?? "",
    heard(result: Result) {
      if (result.status === "spoken" || result.status === "held") landed++;
    },
  };
  const ticket = { display_name: name, preferred_modes: [mode], pace: "sprint" };
  try {
    return (await follow(agent, { tool: "join_match", arguments: ticket })) as Report;
  } finally {
    await client.close();
  }
}

function print(report: Report, you: string) {
  const nameOf = (slot: string) => (slot === report.your_slot ? you : report.opponent.display_name);
  for (const { slot, text, total, scores } of report.transcript) {
    const parts = Object.entries(scores).map(([dimension, score]) => `${dimension} ${score}`);
    console.log(`${nameOf(slot)}: ${total} (${parts.join(", ")})\n${text.replace(/^/gm, "  ")}\n`);
  }
  const { totals, opponent, winner, outcome_reason } = report;
  console.log(`${you} ${totals.you}, ${opponent.display_name} ${totals.opponent}`);
  console.log(`Winner: ${winner ? nameOf(winner) : "nobody"} (${outcome_reason})`);
}
