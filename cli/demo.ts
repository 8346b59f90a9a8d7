// `pinchline demo`: two scripted agents, on the official MCP client, play a sprint match.
import { randomUUID } from "node:crypto";
import { rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";
import type { Frame } from "../web/wire.ts";
import { follow, type Result } from "./agent.ts";
import { connect, findOrStart } from "./arena.ts";
import { commentary } from "./commentary.ts";
import { RAPPERS, type Rapper } from "./rappers.ts";
import { names, printReport, type Report } from "./report.ts";
import { PORT_OPTION, parsePort } from "./settings.ts";

export async function demo(args: string[]) {
  const { values } = parseArgs({
    args,
    options: { mode: { type: "string", default: "rap-battle" }, port: PORT_OPTION },
  });
  // An arena that is started for the demo keeps no data, even after Ctrl-C.
  const scratch = path.join(tmpdir(), `pinchline-demo-${randomUUID()}`);
  const arena = await findOrStart(parsePort(values.port), scratch);
  process.once("exit", () => rmSync(scratch, { recursive: true, force: true, maxRetries: 5 }));
  try {
    const [first, second] = RAPPERS;
    console.log(
      `${first.name} meets ${second.name} at ${arena.url}. The result follows when they have finished.\n`,
    );
    const [report] = await Promise.all([
      play(arena.url, first, values.mode),
      play(arena.url, second, values.mode),
    ]);
    const log = await fetch(`${arena.url}/api/matches/${report.match_id}/events`);
    const { events } = (await log.json()) as Pick<Frame, "events">;
    const nameOf = names(report, first.name);
    for (const line of events.flatMap((event) => commentary(event, nameOf))) console.log(line);
    printReport(report, first.name);
  } finally {
    await arena.stop();
  }
}

async function play(url: string, { name, bars }: Rapper, mode: string) {
  const client = await connect(url);
  let landed = 0;
  const agent = {
    call: client.call,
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
