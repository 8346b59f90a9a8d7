// Running `pinchline fight` on a real arena.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { after } from "node:test";
import { FOREVER, QUICK } from "./battle.ts";
import { rest, run } from "./clients.ts";
import { ROOT, scratchFolder, startServer } from "./server.ts";

export const API_KEY = "sk-test-0123456789";
export const HOUSE = ["--opponent", "nana-nipper"];
export const COMBAT = ["--mode", "combat"];
export const NEVER = new Promise(() => {});

export const models = (...names: string[]) => names.flatMap((name) => ["--model", name]);
export const isTrial = ({ user }: { user: string }) => user === "Say OK.";

export const linesOf = (file: string) =>
  readFileSync(file, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

export function saved(name: string, text: string) {
  const file = `${scratchFolder()}/${name}`;
  writeFileSync(file, text);
  return file;
}

/** At `sprint`, a brawl's strikes are a second apart, which leaves a slow machine time to answer them. */
const FIGHTS = { rounds: 4, fight_ms: FOREVER, cadence_ms: 10_000, hp_start: 60, verdict_ms: 100 };

/** An arena that lasts until the file's tests end. */
export async function startFightArena() {
  const server = await startServer({ rules: { ...QUICK, ...FIGHTS } });
  after(server.kill);
  const env = { ...process.env, STAND_IN_KEY: API_KEY, ITS_TOKEN: "hunter2-hunter2" };

  function fight(endpoint: string, flags: string[], keys = `${scratchFolder()}/keys.jsonl`) {
    const places = ["--server", server.mcp, "--endpoint", endpoint, "--keys", keys];
    return run(process.execPath, [`${ROOT}/cli/main.ts`, "fight", ...places, ...flags], { env });
  }

  /** The JSON that the command prints, with its exit status and its messages. */
  async function outcome(endpoint: string, flags: string[], keys?: string) {
    const ran = await fight(endpoint, [...flags, "--json"], keys).catch((error) => error);
    assert(ran.stdout, ran.stderr);
    return { ...JSON.parse(ran.stdout), status: ran.code ?? 0, stderr: ran.stderr };
  }

  /** Of the first match that the output links to. */
  const resultOf = (output: string) =>
    rest(server.url)("query_last_match_result", { match_id: /\/m\/(\w+)/.exec(output)?.[1] });

  return { server, fight, outcome, resultOf };
}
