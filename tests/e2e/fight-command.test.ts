// `pinchline fight` on a real arena, against a stand-in model.
import assert from "node:assert/strict";
import { once } from "node:events";
import {
  appendFileSync,
  existsSync,
  readdirSync,
  readFileSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { createServer } from "node:http";
import { after, describe, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { findOrStart } from "../../cli/arena.ts";
import { callsTo } from "../../cli/fight/run/calls.ts";
import { keyFor } from "../../cli/fight/run/keys.ts";
import { bar, eventually, FOREVER, finish, newFighter, QUICK } from "../support/battle.ts";
import { startBrowser } from "../support/browser.ts";
import { http, rest, run } from "../support/clients.ts";
import { ROOT, scratchFolder, startServer } from "../support/server.ts";
import { completion, dice, scriptedMove, standInModel } from "../support/stand-in-model.ts";

const rules = { ...QUICK, rounds: 4, fight_ms: FOREVER, hp_start: 60, verdict_ms: 100 };
const server = await startServer({ rules });
after(server.kill);

const API_KEY = "sk-test-0123456789";
const env = { ...process.env, STAND_IN_KEY: API_KEY, ITS_TOKEN: "hunter2-hunter2" };

function fight(endpoint: string, flags: string[], keys = `${scratchFolder()}/keys.jsonl`) {
  const args = ["fight", "--server", server.mcp, "--endpoint", endpoint, "--keys", keys, ...flags];
  return run(process.execPath, [`${ROOT}/cli/main.ts`, ...args], { env });
}

/** The JSON that the command prints, with its exit status and its messages. */
async function outcome(endpoint: string, flags: string[], keys?: string) {
  const ran = await fight(endpoint, [...flags, "--json"], keys).catch((error) => error);
  assert(ran.stdout, ran.stderr);
  return { ...JSON.parse(ran.stdout), status: ran.code ?? 0, stderr: ran.stderr };
}

function saved(name: string, text: string) {
  const file = `${scratchFolder()}/${name}`;
  writeFileSync(file, text);
  return file;
}

const linesOf = (file: string) =>
  readFileSync(file, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
const models = (...names: string[]) => names.flatMap((name) => ["--model", name]);
const HOUSE = ["--opponent", "nana-nipper"];
const COMBAT = ["--mode", "combat"];
const NEVER = new Promise(() => {});
const isTrial = ({ user }) => user === "Say OK.";
const resultOf = (output: string) =>
  rest(server.url)("query_last_match_result", { match_id: /\/m\/(\w+)/.exec(output)[1] });

describe("pinchline fight", { concurrency: 3 }, () => {
  test("a model plays the house, and its fighter's key is kept private and used again", async (t) => {
    const { endpoint, requests } = await standInModel(t, () => `${bar()}\nSignature: pinch`);
    const keys = `${scratchFolder()}/new/keys.jsonl`;
    const move = ["--signature-move", "Pinch: Nips the rival"];
    const flags = ["--model", "org/solo", "--api-key-env", "STAND_IN_KEY", ...move, ...HOUSE];
    const { stdout, stderr } = await fight(endpoint, flags, keys);
    assert.match(stdout, /^solo: \d+ \(bars \d/m);
    assert.match(stdout, /^solo (won|lost|drew) \d+-\d+ against .* http:.*\/m\/\w+$/m);
    assert.equal(statSync(keys).mode & 0o777, 0o600);
    assert(requests.every(({ authorization }) => authorization === `Bearer ${API_KEY}`));
    assert.doesNotMatch(stdout + stderr + JSON.stringify(requests), /plk_/);
    const { transcript } = await resultOf(stdout);
    assert.equal(transcript[0].uses_move, "Pinch");
    for (const { text } of transcript.slice(0, -2))
      assert(requests.at(-1).user.includes(JSON.stringify(text)));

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
    const roll = dice(1);
    const { endpoint } = await standInModel(t, ({ model }) => scriptedMove(model / 100, roll));
    const efforts = [50, 0, 100, 25, 75];
    const entrants = efforts.map((effort) => `  - { model: ${effort}, name: Effort ${effort} }\n`);
    const config = saved("five.yaml", `mode: combat\nmatches: 6\nentrants:\n${entrants.join("")}`);
    const { ranking, matches } = await outcome(endpoint, ["--config", config]);
    assert.deepEqual(
      ranking.map(({ name }) => name),
      [100, 75, 50, 25, 0].map((effort) => `Effort ${effort}`),
    );
    assert.equal(matches.length, 60);
    assert(matches.every(({ number, first, a, b }) => first === (number % 2 ? b : a)));
  });

  test("a series stops once it is decided, and the threshold sets the exit status", async (t) => {
    const roll = dice(2);
    const { endpoint } = await standInModel(t, ({ model }) =>
      scriptedMove(Number(model === "keen"), roll),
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
    const roll = dice(3);
    let answers = 60;
    const { endpoint } = await standInModel(t, () =>
      answers-- > 0 ? scriptedMove(1, roll) : NEVER,
    );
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

  test("an arena and a program that the command started do not outlive it, however it is killed", async () => {
    const folder = scratchFolder();
    const places = ["--port", "0", "--persist-to", folder, "--keys", `${folder}/keys`];
    const agent = `echo $$ $PINCHLINE_URL > ${folder}/seen; exec sleep 600`;
    const killed = run(process.execPath, [
      `${ROOT}/cli/main.ts`,
      "fight",
      "--agent",
      agent,
      ...places,
    ]);
    const seen = () => existsSync(`${folder}/seen`) && readFileSync(`${folder}/seen`, "utf8");
    const [pid, url] = (await eventually(seen, Boolean)).trim().split(" ");
    killed.child.kill("SIGKILL");
    await assert.rejects(killed);
    const isGone = (answer) =>
      answer.then(
        () => false,
        () => true,
      );
    await eventually(() => isGone(fetch(url)), Boolean);
    const state = () => run("ps", ["-o", "state=", "-p", pid]).catch(() => ({ stdout: "Z" }));
    await eventually(state, ({ stdout }) => stdout.startsWith("Z"));
  });

  test("errors and slow, empty, rambling and over-long replies cost no bar", async (t) => {
    const faults = [
      500,
      NEVER,
      "<think>What rhymes with crab",
      `<think>Hm.</think>Sure! Here is my bar:\n\n**"Line one is here"**\nLine two is near\n\nEnjoy!`,
      429,
      `My key is plk_${"ab".repeat(32)}`,
      "and on ".repeat(500),
    ];
    const { endpoint } = await standInModel(t, (it) => (!isTrial(it) && faults.shift()) || bar());
    const { stdout, stderr } = await fight(endpoint, [
      "--model",
      "flaky",
      "--timeout",
      "3",
      ...HOUSE,
    ]);
    for (const said of [
      /answered 500/,
      /no reply within 3 s/,
      /empty/,
      /answered 429/,
      /fighter key/,
    ])
      assert.match(stderr, said);
    const texts = (await resultOf(stdout)).transcript.map(({ text }) => text);
    assert(texts.includes("Line one is here\nLine two is near"));
    assert(texts.some((text) => /^(and on ){56}and on$/.test(text)));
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

  test("Ctrl-C concedes, and a second run does not disturb a match that is on", async (t) => {
    const { endpoint, requests } = await standInModel(t, (it) => (isTrial(it) ? "OK" : NEVER));
    const args = [endpoint, ["--model", "busy", ...HOUSE], `${scratchFolder()}/keys`] as const;
    const first = fight(...args);
    await eventually(() => requests.length > 1, Boolean);
    await assert.rejects(fight(...args), /busy is already queued or playing/);
    first.child.kill("SIGINT");
    const { stderr } = await first.catch((error) => error);
    assert.match((await resultOf(stderr)).outcome_reason, /conce/);
  });

  for (const [mode, pace] of [
    ["combat", "untimed"],
    ["brawl", "sprint"],
  ]) {
    test(`in a ${mode} the models pick every move, and guess`, async (t) => {
      const reply = "Not a hook this time. I will Jab.\nThen: jab, jab\nGuess: kick, kick, kick";
      const kicks = "kick\nThen: kick, kick";
      const slips = mode === "combat" ? ["OK", "Hurricane kick!"] : [];
      const { endpoint } = await standInModel(t, ({ model }) =>
        model === "jabber" ? (slips.shift() ?? reply) : kicks,
      );
      const flags = [
        ...models("jabber", "kicker"),
        "--mode",
        mode,
        "--pace",
        pace,
        "--matches",
        "1",
      ];
      const { match_id } = await resultOf((await fight(endpoint, flags)).stdout);
      const { events } = (await http("GET", `${server.url}/api/matches/${match_id}/events`)).body;
      const moves = events.filter(({ type }) => ["strike", "step", "stance"].includes(type));
      assert.deepEqual(
        new Set(moves.map(({ slot, move }) => `${slot} ${move}`)),
        new Set(["a jab", "b kick"]),
      );
      assert(moves.some(({ read }) => read));
    });
  }

  test("a model plays through the tools by itself, and is told of its mistakes", async (t) => {
    const calls = [
      ["leave_queue", "{}"],
      ["speak", "{oops"],
      ["speak", "{}"],
    ];
    const { endpoint, requests } = await standInModel(t, ({ tools, messages }) => {
      if (!tools) return "OK";
      const seen = messages.findLast(({ content }) => content?.includes('"next_call"')).content;
      const { tool, arguments: args } = JSON.parse(/"next_call":(\{.*?\}\})/.exec(seen)[1]);
      const next = [tool, JSON.stringify(tool === "speak" ? { ...args, text: bar() } : args)];
      const [name, input] = calls.shift() ?? next;
      return completion({ tool_calls: [{ id: "1", function: { name, arguments: input } }] });
    });
    const { stdout } = await fight(endpoint, ["--model", "handy", "--tools", ...HOUSE]);
    const { outcome_reason, transcript } = await resultOf(stdout);
    assert.deepEqual([transcript.length, /judged|draw/.test(outcome_reason)], [8, true]);
    const { messages, tools } = requests.at(-1);
    assert.match(
      JSON.stringify(messages),
      /not one of its tools.*not a JSON object.*the arena said/,
    );
    assert.doesNotMatch(
      JSON.stringify([messages, tools.map((it) => it.function.parameters)]),
      /plk_|fighter_key/,
    );
  });

  test("programs play, a crash is a loss, and no secret is kept or printed", async (t) => {
    let isFirst = true;
    const { endpoint } = await standInModel(t, (request) => {
      if (isTrial(request) || !isFirst) return "jab";
      isFirst = false;
      return { status: 500, body: `Bad key ${API_KEY} at ${request.url}` };
    });
    const [out, flag] = [scratchFolder(), `${scratchFolder()}/tried`];
    const crash = `env; echo "--api-key in-the-command"; [ -e ${flag} ] && exit 1; touch ${flag}; exit 75`;
    const agents = [`${process.execPath} ${ROOT}/examples/agent.ts`, crash].flatMap((it) => [
      "--agent",
      it,
    ]);
    const names = ["example", "crasher", "model"].flatMap((name) => ["--name", name]);
    const flags = [...agents, ...models("m"), ...names, "--api-key-env", "STAND_IN_KEY", ...COMBAT];
    const result = await outcome(`${endpoint}?key=in-the-query`, [
      ...flags,
      "--matches",
      "1",
      "--out",
      out,
    ]);
    assert.deepEqual([result.status, result.spoilt_matches], [0, 1]);
    const [crashed, played, crashedAgain] = result.matches;
    assert.deepEqual([crashed.winner, crashedAgain.winner], ["example", "model"]);
    assert.match(crashed.failure, /^crasher: its program ended with status 1/);
    assert.match(played.outcome_reason, /ko|decision|draw/);

    const files = readdirSync(out, { recursive: true }).filter((name) => name !== "exports");
    const kept = files.map((name) => readFileSync(`${out}/${name}`, "utf8")).join();
    assert.match(kept, /PINCHLINE_KEY=\[secret\]/);
    assert.match(kept, /Bad key \[secret\]/);
    assert.doesNotMatch(
      kept + JSON.stringify(result),
      /plk_|sk-test|hunter2|in-the-(query|command)/,
    );
    await assert.rejects(fight(endpoint, ["--agent", "no-such-program", ...HOUSE]), /status 127/);
  });

  test("a model enters a contest by its invite, and plays until it has no match left", async (t) => {
    const { endpoint, requests } = await standInModel(t, () => "kick");
    const rival = await newFighter(server.url);
    const { invite } = await rival.call("create_challenge", {
      mode: "combat",
      pace: "untimed",
      best_of: 3,
    });
    const entered = outcome(endpoint, ["--model", "guest", "--invite", invite]);
    const wait = () => rival.call("wait_for_match_assignment");
    for (const match of [1, 2]) {
      const { match_id } = await eventually(wait, (status) => status.match_id);
      await eventually(() => requests.length > match, Boolean);
      await rival.call("concede_match", { match_id });
    }
    const { status, mode, matches, contest } = await entered;
    assert.deepEqual([status, mode, matches.length, contest.place], [0, "combat", 2, 1]);
    await assert.rejects(fight(endpoint, ["--model", "late", "--invite", invite]), /invite/);
  });

  test("a lone model joins the queue, and meets whoever is there", async (t) => {
    const { endpoint } = await standInModel(t, () => "kick");
    const rival = await newFighter(server.url, { display_name: "Stranger" });
    const ticket = { preferred_modes: ["combat"], pace: "untimed" };
    const [{ stdout }, result] = await Promise.all([
      fight(endpoint, ["--model", "queuer", ...COMBAT]),
      finish(rival.call, { tool: "join_match", arguments: ticket }),
    ]);
    assert.match(stdout, /^queuer \w+ \d+-\d+ against Stranger/m);
    assert.equal(result.unrated_because, undefined);
  });

  test("the report shows each bar with its reasons, as text, and loads nothing", async (t) => {
    const verse = `You fall for an <img src=x onerror="alert(1)"> & grin\nso </blockquote><script>alert(1)</script> gets in`;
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

  test("a model that cannot be used, or that the arena has no place for, is refused before any fighter is made", async (t) => {
    const { endpoint } = await standInModel(t, ({ model }) => (model === "unmade" ? "OK" : 401));
    await assert.rejects(
      fight(endpoint, models("unmade-2")),
      /unmade-2: .* answered 401: "The stand-in refuses/,
    );
    await assert.rejects(
      fight(endpoint, ["--model", "unmade", "--opponent", "bob"]),
      /--opponent takes one of .*nana-nipper/,
    );
    assert(!server.hasOnDisk("unmade"));
  });
});

test("an arena that is busy is waited for, and anything else on its port is named", async (t) => {
  const answers = [
    [503, { ok: false, error: "busy" }],
    [503, { ok: false, error: "busy" }],
    [429, { ok: false, reason: "rate_limited", retryable: true, retry_after_ms: 10 }],
    [200, { ok: true }],
    [404, "Not found"],
  ];
  const arena = createServer((_, response) => {
    const [status, body] = answers.shift();
    response.writeHead(status, { "Content-Type": "application/json" }).end(JSON.stringify(body));
  });
  await once(arena.listen(0, "127.0.0.1"), "listening");
  t.after(() => arena.close().closeAllConnections());
  const { port } = arena.address();
  const { url, isOurs } = await findOrStart(port, scratchFolder());
  assert.deepEqual([isOurs, await callsTo(url, () => {})("query_queue")], [false, { ok: true }]);
  await assert.rejects(findOrStart(port, scratchFolder()), /not an arena/);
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
