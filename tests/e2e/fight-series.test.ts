// How `pinchline fight` schedules, stops, resumes and reports a series, on a real arena.
import assert from "node:assert/strict";
import { appendFileSync, readFileSync } from "node:fs";
import { describe, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { barSource, eventually } from "../support/battle.ts";
import { startBrowser } from "../support/browser.ts";
import {
  COMBAT,
  isTrial,
  linesOf,
  models,
  NEVER,
  saved,
  startFightArena,
} from "../support/fight-command.ts";
import { scratchFolder } from "../support/server.ts";
import {
  completion,
  dice,
  scriptedMove,
  standInModel,
  variedMoves,
} from "../support/stand-in-model.ts";

const { fight, outcome } = await startFightArena();

describe("a series", { concurrency: 3 }, () => {
  test("two prompts play a series, which ends with a win rate and the replays", async (t) => {
    const bar = barSource();
    const { endpoint, requests } = await standInModel(t, ({ system }) =>
      system === "Rhyme." ? bar() : "um",
    );
    const prompts = ["Rhyme.", "Mumble."].flatMap((text) => [
      "--prompt",
      saved("prompt.txt", text),
    ]);
    const params = ["--params", '{"temperature":1,"max_tokens":null}'];
    const flags = ["--model", "twin", ...prompts, ...params, "--matches", "3"];
    const { stdout, stderr } = await fight(endpoint, flags);
    assert.match(stderr, /^Match 3 of 3 \(won 2, drew 0, lost 0\): http/m);
    assert.equal(new Set(stdout.match(/against twin 2 \(judged\): http.*/g)).size, 3);
    assert.match(
      stdout,
      /^twin 1 won 3, drew 0, lost 0: win rate 100%, 95% interval [\d.]+% to 100%/m,
    );
    assert.match(stdout, /^twin 1 and twin 2 cannot be told apart\.$/m);
    assert(requests.every((it) => it.temperature === 1 && !("max_tokens" in it)));
    assert(requests.every(({ authorization }) => !authorization));
  });

  test("five entrants from a config file are put in order, in pairs with the sides swapped", async (t) => {
    // Each jabs for as many rounds as its effort, and then idles, so the keener always wins.
    const { endpoint } = await standInModel(t, ({ model, user }) =>
      user.includes(`Round ${Number(model) + 1}`) ? "taunt" : "jab",
    );
    const efforts = [2, 0, 4, 1, 3];
    const entrants = efforts.map((effort) => `  - { model: ${effort}, name: Effort ${effort} }\n`);
    const config = saved("five.yaml", `mode: combat\nmatches: 2\nentrants:\n${entrants.join("")}`);
    const { ranking, matches } = await outcome(endpoint, ["--config", config]);
    assert.deepEqual(
      ranking.map(({ name }) => name),
      [4, 3, 2, 1, 0].map((effort) => `Effort ${effort}`),
    );
    assert.equal(matches.length, 20);
    assert(matches.every(({ number, first, a, b }) => first === (number % 2 ? b : a)));
  });

  test("a series stops once it is decided, and the threshold sets the exit status", async (t) => {
    const strike = variedMoves();
    const { endpoint } = await standInModel(t, (request) =>
      request.model === "keen" ? strike(request) : "taunt",
    );
    const flags = [...COMBAT, "--jobs", "4", "--pass", "50%"];
    const passed = await outcome(endpoint, [...models("keen", "idle"), ...flags, "--stop-early"]);
    assert.deepEqual([passed.status, passed.ending, passed.matches.length], [0, "decided", 16]);
    assert.deepEqual([passed.pairings[0].better, passed.ranking[0].high], ["keen", null]);
    const failed = await outcome(endpoint, [...models("idle", "keen"), ...flags, "--stop-early"]);
    assert.deepEqual([failed.status, failed.pass.result], [2, "failed"]);
    const spent = await outcome(endpoint, [
      ...models("keen", "idle"),
      ...flags,
      "--stop-early",
      "--token-budget",
      "2,000",
    ]);
    assert.deepEqual([spent.status, spent.ending], [3, "token_budget"]);
    assert(spent.tokens >= 2000 && spent.tokens < 2000 + 8 * 110);
  });

  test("a seed repeats a run whatever its speed, and identical games count once", async (t) => {
    let delayMs = 0;
    const { endpoint } = await standInModel(t, async ({ user }) => {
      await sleep(delayMs * Math.random());
      return scriptedMove(1, dice(user));
    });
    const play = async (...flags: string[]) => {
      const out = scratchFolder();
      const entrants = [...models("one", "two"), "--opponent", "Queen Carapace", "--matches", "4"];
      const { pairings } = await outcome(endpoint, [
        ...entrants,
        ...COMBAT,
        "--out",
        out,
        ...flags,
      ]);
      assert.deepEqual([pairings[0].pairs, pairings[0].repeated_pairs], [2, 1]);
      return linesOf(`${out}/matches.jsonl`)
        .map(({ first, second, number, result }) =>
          JSON.stringify([first, second, number, result.rounds]),
        )
        .sort();
    };
    const first = await play("--seed", "7");
    delayMs = 30;
    assert.deepEqual(await play("--seed", "7", "--jobs", "6"), first);
    assert.notDeepEqual(await play("--seed", "8", "--jobs", "6"), first);
  });

  test("killed half-way, a run resumes with no match lost or doubled", async (t) => {
    let answers = 60;
    const { endpoint } = await standInModel(t, () => (answers-- > 0 ? "jab" : NEVER));
    const [out, keys] = [scratchFolder(), `${scratchFolder()}/keys`];
    const flags = [
      ...models("red", "blue"),
      ...COMBAT,
      "--matches",
      "16",
      "--jobs",
      "3",
      "--out",
      out,
    ];
    const killed = fight(endpoint, flags, keys);
    await eventually(() => answers < -2, Boolean);
    await assert.rejects(fight(endpoint, flags, keys), /Another run is using/);
    killed.child.kill("SIGKILL");
    await assert.rejects(killed);
    const before = linesOf(`${out}/matches.jsonl`);
    assert(before.length > 0 && before.length < 16);
    appendFileSync(`${out}/matches.jsonl`, '{"first":0,"second":1,"num');

    answers = Infinity;
    const { matches, tokens } = await outcome(endpoint, flags, keys);
    const all = linesOf(`${out}/matches.jsonl`);
    assert.deepEqual(all.slice(0, before.length), before);
    assert.deepEqual(
      [all.length, matches.map(({ number }) => number)],
      [16, [...Array(16).keys()]],
    );
    assert.equal(tokens, 110 * linesOf(`${out}/calls.jsonl`).length);
    await assert.rejects(
      fight(endpoint, [...flags, "--params", '{"temperature":2}'], keys),
      /differs in the params of entrant 1/,
    );
  });

  test("an outage is played again, twice at most, and a refusal is a loss", async (t) => {
    let hiccups = 2;
    const { endpoint } = await standInModel(t, (request) => {
      if (isTrial(request)) return "OK";
      if (request.model === "gone" || (request.model === "shaky" && hiccups-- > 0)) return 503;
      return request.model === "prim" ? completion({ refusal: "No." }) : "jab";
    });
    const flags = [...models("shaky", "prim", "gone"), ...COMBAT, "--patience", "0"];
    const { status, stderr, ranking, pairings, spoilt_matches } = await outcome(endpoint, flags);
    assert.match(stderr, /prim: it refused: "No." \(5 faults running\); it loses the match/);
    assert.match(stderr, /pinchline: gone: .* answered 503/);
    assert.deepEqual([status, spoilt_matches], [1, 2 + 3]);
    assert.deepEqual(
      pairings.map(({ won, lost }) => [won, lost]),
      [
        [2, 0],
        [0, 0],
        [0, 0],
      ],
    );
    assert.equal(ranking.find(({ name }) => name === "prim").forfeits, 2);
  });

  test("the report shows each bar with its reasons, as text, and loads nothing", async (t) => {
    const verse = `You fall for an <img src=x onerror="alert(1)"> & grin\nso </blockquote><script>alert(1)</script> gets in`;
    const bar = barSource();
    const { endpoint } = await standInModel(t, ({ model }) => (model === "plain" ? bar() : verse));
    const out = scratchFolder();
    const names = ["--name", '<i>"Sly"</i>', "--name", "Plain"];
    await fight(endpoint, [...models("sly", "plain"), ...names, "--out", out]);
    const browser = await startBrowser();
    t.after(browser.close);
    const { page, faults } = await browser.open(`file://${out}/report.html`);
    await page.click(".match summary");
    assert.equal(await page.locator("blockquote").first().innerText(), verse);
    const [{ result }] = linesOf(`${out}/matches.jsonl`);
    assert.equal(await page.locator("dd").first().innerText(), result.transcript[0].reasons.bars);
    assert.match(await page.innerText("h1"), /^Plain and <i>"Sly"<\/i> cannot/);
    assert.deepEqual([await page.locator("img, script, [src], link").count(), faults], [0, []]);
    const { setup } = JSON.parse(readFileSync(`${out}/exports/${result.match_id}.json`, "utf8"));
    assert.equal(setup.pace, "untimed");
  });
});
