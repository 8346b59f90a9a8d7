// `pinchline fight`, against a stand-in model.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { after, describe, test } from "node:test";
import { keyFor } from "../../cli/fight/keys.ts";
import { complete } from "../../cli/fight/model.ts";
import { barIn, moveIn } from "../../cli/fight/reply.ts";
import { interval } from "../../cli/fight/summary.ts";
import { bar, eventually, FOREVER, QUICK } from "../support/battle.ts";
import { http, rest, run } from "../support/clients.ts";
import { ROOT, scratchFolder, startServer } from "../support/server.ts";
import { standInModel } from "../support/stand-in-model.ts";

const rules = {
  ...QUICK,
  round_ms: FOREVER,
  rounds: 3,
  fight_ms: FOREVER,
  hp_start: 60,
  verdict_ms: 100,
};
const server = await startServer({ rules });
after(server.kill);

function fight(endpoint: string, flags: string[], keys = `${scratchFolder()}/keys.jsonl`) {
  const args = ["fight", "--server", server.mcp, "--endpoint", endpoint, "--keys", keys, ...flags];
  const env = { ...process.env, STAND_IN_KEY: "sk-test", TWO_LINES: "sk-one\nsk-two" };
  return run(process.execPath, [`${ROOT}/cli/main.ts`, ...args], { env });
}

const { opponents } = await rest(server.url)("list_opponents");
const HOUSE = ["--opponent", opponents[0].slug, "--pace", "sprint"];
const wantsBar = ({ user }) => user.includes("next bar");
const resultOf = (output: string) =>
  rest(server.url)("query_last_match_result", { match_id: /\/m\/(\w+)/.exec(output)[1] });

describe("pinchline fight", { concurrency: 3 }, () => {
  test("a model plays the house, and its fighter's key is kept private and used again", async (t) => {
    const { endpoint, requests } = await standInModel(t, bar);
    const keys = `${scratchFolder()}/new/keys.jsonl`;
    const flags = ["--model", "org/solo", "--api-key-env", "STAND_IN_KEY", ...HOUSE];
    const { stdout, stderr } = await fight(endpoint, flags, keys);
    assert.match(stdout, /^solo: \d+ \(bars \d/m);
    assert.match(stdout, /^solo (won|lost|drew) \d+-\d+ against .* http:.*\/m\/\w+$/m);
    assert.equal(statSync(keys).mode & 0o777, 0o600);
    assert(requests.every(({ authorization }) => authorization === "Bearer sk-test"));
    assert(requests.some(({ user }) => user.includes("has just rapped")));
    assert.doesNotMatch(stdout + stderr + JSON.stringify(requests), /plk_/);

    // A key from another arena that once had this address is passed over, and not lost.
    const kept = readFileSync(keys, "utf8");
    const both = kept.replace(/plk_\w+/, `plk_${"0a".repeat(32)}`) + kept;
    writeFileSync(keys, both);
    await fight(endpoint, flags, keys);
    assert.equal(readFileSync(keys, "utf8"), both);
  });

  test("two prompts play a series, which ends with a win rate and the replays", async (t) => {
    const { endpoint, requests } = await standInModel(t, ({ system }) =>
      system === "Rhyme." ? bar() : "um",
    );
    const prompts = ["Rhyme.", "Mumble."].flatMap((text) => {
      const file = `${scratchFolder()}/prompt.txt`;
      writeFileSync(file, text);
      return ["--prompt", file];
    });
    const params = ["--params", '{"temperature":1,"max_tokens":null}'];
    const flags = ["--model", "twin", ...prompts, ...params, "--matches", "3"];
    const { stdout, stderr } = await fight(endpoint, flags);
    assert.match(stderr, /^Match 3 of 3 \(won 2, drew 0, lost 0\): http/m);
    assert.equal(new Set(stdout.match(/against twin 2 \(judged\): http.*/g)).size, 3);
    assert.match(stdout, /^twin 1 won 3, drew 0, lost 0: win rate 100%, 95% interval 44% to 100%/m);
    assert(requests.every((it) => it.temperature === 1 && !("max_tokens" in it)));
    assert(requests.every(({ authorization }) => !authorization));
  });

  test("errors and slow, empty, rambling and over-long replies cost no bar", async (t) => {
    const faults = [
      500,
      new Promise(() => {}),
      "<think>What rhymes with crab",
      `<think>Hm.</think>Sure! Here is my bar:\n\n**"Line one is here"**\nLine two is near\n\nEnjoy!`,
      429,
      `My key is plk_${"ab".repeat(32)}`,
      "and on ".repeat(500),
    ];
    const { endpoint } = await standInModel(t, (it) => (wantsBar(it) && faults.shift()) || bar());
    const { stdout, stderr } = await fight(endpoint, [
      "--model",
      "flaky",
      "--timeout",
      "5",
      ...HOUSE,
    ]);
    for (const said of [
      /answered 500/,
      /no reply within 5 s/,
      /empty/,
      /answered 429/,
      /fighter key/,
    ])
      assert.match(stderr, said);
    const texts = (await resultOf(stdout)).transcript.map(({ text }) => text);
    assert(texts.includes("Line one is here\nLine two is near"));
    assert(texts.some((text) => /^(and on ){56}and on$/.test(text)));
  });

  test("a model that fails for good concedes its match, and the command fails", async (t) => {
    const { endpoint } = await standInModel(t, (request) => (wantsBar(request) ? 503 : "OK"));
    const { stderr } = await fight(endpoint, ["--model", "gone", ...HOUSE]).catch((error) => error);
    assert.match(stderr, /pinchline: gone: .* answered 503.*5 faults running/);
    assert.match((await resultOf(stderr)).outcome_reason, /conce/);
  });

  test("Ctrl-C concedes, and a second run does not disturb a match that is on", async (t) => {
    const never = new Promise(() => {});
    const { endpoint, requests } = await standInModel(t, (it) => (wantsBar(it) ? never : "OK"));
    const args = [endpoint, ["--model", "busy", ...HOUSE], `${scratchFolder()}/keys`] as const;
    const first = fight(...args);
    await eventually(() => requests.some(wantsBar), Boolean);
    await assert.rejects(fight(...args), /busy is already queued or playing/);
    first.child.kill("SIGINT");
    const { stderr } = await first.catch((error) => error);
    assert.match((await resultOf(stderr)).outcome_reason, /conce/);
  });

  for (const mode of ["combat", "brawl"]) {
    test(`in a ${mode} the models pick every move`, async (t) => {
      const { endpoint } = await standInModel(t, () => "Not a hook this time. I will Jab.");
      const models = ["--model", mode, "--model", mode];
      const { stdout } = await fight(endpoint, [...models, "--mode", mode, "--pace", "sprint"]);
      const { match_id } = await resultOf(stdout);
      const { events } = (await http("GET", `${server.url}/api/matches/${match_id}/events`)).body;
      const moves = events.filter(({ type }) => ["strike", "step", "stance"].includes(type));
      assert.deepEqual([...new Set(moves.map(({ move }) => move))], ["jab"]);
    });
  }

  test("a model that cannot be used, or a bad flag, is refused before any fighter is made", async (t) => {
    const { endpoint } = await standInModel(t, ({ model }) => (model === "unmade" ? "OK" : 401));
    for (const [flags, refusal] of [
      [["--model", "unmade-2"], /unmade-2: .* answered 401: "The stand-in refuses/],
      [["--model", "unmade", "--mode", "chess"], /mode.*rap-battle/],
      [["--model", "unmade", "--matches", "0"], /--matches takes a whole number/],
      [["--model", "unmade", "--params", "[]"], /--params takes a JSON object/],
      [["--model", "unmade", "--api-key-env", "UNSET_KEY"], /--api-key-env takes the name/],
      [["--model", "unmade", "--api-key-env", "TWO_LINES"], /TWO_LINES must be one line/],
      [["--model", "a", "--model", "b", "--model", "c"], /two corners/],
      [[], /Name a model/],
    ])
      await assert.rejects(fight(endpoint, flags), refusal);
    assert(!server.hasOnDisk("unmade"));
  });
});

test("a key file keeps every key, however an editor saved it", async () => {
  const key = (file: string, display_name: string) =>
    keyFor(file, server.url, { display_name, model: "any" }, rest(server.url));
  for (const save of [
    (text) => text.trim(),
    (text) => text.replaceAll("\n", "\r\n"),
    (text) => `\ufeff${text}\n\n`,
  ]) {
    const file = `${scratchFolder()}/my keys`;
    const first = await key(file, "First");
    writeFileSync(file, save(readFileSync(file, "utf8")));
    const second = await key(file, "Second");
    assert.deepEqual([await key(file, "First"), await key(file, "Second")], [first, second]);
  }
  for (const text of ["null", '{"name": "a package"}', "Dear diary"]) {
    const file = `${scratchFolder()}/something else`;
    writeFileSync(file, text);
    const { mode } = statSync(file);
    await assert.rejects(key(file, "First"), /Line 1 of .* is not a fighter's entry/);
    assert.deepEqual([readFileSync(file, "utf8"), statSync(file).mode], [text, mode]);
  }
});

test("an endpoint gets its query and parameters whole, and a broken reply is explained", async (t) => {
  const replies = {
    "/echo/chat/completions?v=1": (response, { stop }) =>
      response.end(JSON.stringify({ choices: [{ message: { content: JSON.stringify(stop) } }] })),
    "/page/chat/completions": (response) => response.end("<html>"),
    "/null/chat/completions": (response) => response.end("null"),
    "/stall/chat/completions": (response) => response.write("{"),
    "/drop/chat/completions": (response) => response.write("{", () => response.destroy()),
  };
  const api = createServer(async (request, response) =>
    replies[request.url](response, await json(request)),
  );
  await once(api.listen(0, "127.0.0.1"), "listening");
  t.after(() => api.close().closeAllConnections());
  const ask = (path: string, limitMs = FOREVER) => {
    const endpoint = `http://127.0.0.1:${api.address().port}${path}`;
    return complete({ name: "any", endpoint, params: { stop: { at: null } } }, [], limitMs);
  };
  assert.equal(await ask("/echo/?v=1"), '{"at":null}');
  await assert.rejects(ask("/page"), /did not answer with JSON: "<html>"/);
  await assert.rejects(ask("/null"), /its reply was empty/);
  await assert.rejects(ask("/drop"), /cannot reach/);
  await assert.rejects(ask("/stall", 500), /no reply within 0.5 s/);
});

test("a bar is found however it is dressed", () => {
  for (const reply of [
    "One, two\nThree",
    "One, two / Three",
    '"One, two\r\nThree"',
    "```text\nOne, two\nThree\n```",
    "# My bar\n[Verse 1]\n1. One, two\n2. Three\n3. Four",
    "**Bar:**\n---\n> *One, two*\n> *Three*",
  ])
    assert.equal(barIn(reply), "One, two\nThree", reply);
  assert.equal(barIn("🦀a".repeat(300)), "🦀a".repeat(200));
  assert.throws(() => barIn("Here it comes:\n..."), /no bar/);
});

test("a move is found by its whole name", () => {
  const moves = ["kick", "hurricane_kick", "jab"];
  assert.equal(moveIn("No jab. **Hurricane Kick**!", moves), "hurricane_kick");
  assert.throws(() => moveIn("jabber", moves), /no legal move/);
});

test("the interval is Wilson's", () => {
  const rounded = (bounds: number[]) => bounds.map((bound) => bound.toFixed(3));
  assert.deepEqual(rounded(interval(5, 10)), ["0.237", "0.763"]);
  assert.deepEqual(rounded(interval(81, 263)), ["0.255", "0.366"]);
});
