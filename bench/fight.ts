// Whole runs of `pinchline fight`, each on an arena that it starts, with stand-in models.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import type { Summary } from "../cli/fight/output/summary.ts";
import { RAPPERS } from "../cli/rappers.ts";
import { run } from "../tests/support/clients.ts";
import { ROOT, scratchFolder } from "../tests/support/server.ts";
import { dice, pick, scriptedMove, standInModel } from "../tests/support/stand-in-model.ts";
import { print, whole } from "./support/figures.ts";

const BARS = RAPPERS.flatMap(({ bars }) => bars);
const EFFORTS = ["100", "85", "70", "55", "40"];

type Policy = (request: { model: string; user: string }) => unknown;

async function play(policy: Policy, models: string[], flags: string[]) {
  using stack = new DisposableStack();
  const { endpoint, requests } = await standInModel({ after: (end) => stack.defer(end) }, policy);
  const folder = scratchFolder();
  const places = ["--port", "0", "--persist-to", `${folder}/arena`, "--keys", `${folder}/keys`];
  const args = [
    ...[`${ROOT}/cli/main.ts`, "fight", "--endpoint", endpoint, "--jobs", "8", "--json"],
    ...[...models.flatMap((model) => ["--model", model]), ...places, ...flags],
    ...["--out", `${folder}/out`],
  ];
  const started = performance.now();
  const { stdout } = await run(process.execPath, args, { maxBuffer: Infinity });
  const seconds = (performance.now() - started) / 1000;
  const lines = readFileSync(`${folder}/out/matches.jsonl`, "utf8").trim().split("\n");
  const games = lines.map((line) => JSON.parse(line).fingerprint).sort();
  return { ...(JSON.parse(stdout) as Summary), seconds, requests: requests.length, games };
}

export async function fight() {
  const roll = dice(1);
  const fighter: Policy = ({ model }) => scriptedMove(Number(model) / 100, roll);
  const combats = await play(fighter, EFFORTS, ["--mode", "combat", "--matches", "100"]);
  assert.deepEqual(
    combats.ranking.map(({ name }) => name),
    EFFORTS,
  );
  const battles = await play(() => pick(BARS, roll), ["one", "two"], ["--matches", "200"]);
  print(
    ["Mode", "Matches", "Model requests", "Seconds"],
    [combats, battles].map(({ mode, matches, requests, seconds }) => [
      mode,
      ...[matches.length, requests, seconds].map(whole),
    ]),
  );
}

/** One policy plays the same games whether it takes 50 ms a reply or 30 s. */
export async function patience() {
  const against = (delayMs: number, mode: string) => {
    const policy: Policy = async ({ model, user }) => {
      if (model === "thinker") await sleep(delayMs);
      return mode === "combat" ? scriptedMove(1, dice(model + user)) : pick(BARS, dice(user));
    };
    const flags = ["--mode", mode, "--opponent", "queen-carapace", "--seed", "1"];
    return play(policy, ["thinker", "quick"], flags);
  };
  const rows = ["combat", "rap-battle"].map(async (mode) => {
    const [fast, slow] = [await against(50, mode), await against(30_000, mode)];
    assert.deepEqual(slow.games, fast.games);
    return [mode, ...[slow.games.length, fast.seconds, slow.seconds].map(whole)];
  });
  print(["Mode", "Identical games", "Seconds at 50 ms", "At 30 s"], await Promise.all(rows));
}
