// How models and programs play a match through `pinchline fight`, on a real arena.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { describe, test } from "node:test";
import { bar } from "../support/battle.ts";
import { http } from "../support/clients.ts";
import {
  API_KEY,
  COMBAT,
  HOUSE,
  isTrial,
  models,
  NEVER,
  startFightArena,
} from "../support/fight-command.ts";
import { ROOT, scratchFolder } from "../support/server.ts";
import { completion, standInModel } from "../support/stand-in-model.ts";

const { server, fight, outcome, resultOf } = await startFightArena();

describe("a player", { concurrency: 3 }, () => {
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
});
