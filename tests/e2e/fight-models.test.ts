// How `pinchline fight` talks to a model's API, and reads what the model wrote.
import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { describe, test } from "node:test";
import { Fault, Outage } from "../../cli/fight/failures.ts";
import { barIn } from "../../cli/fight/model/bar.ts";
import { Model } from "../../cli/fight/model/client.ts";
import { orderIn } from "../../cli/fight/model/order.ts";
import { withoutThoughts } from "../../cli/fight/model/thoughts.ts";
import { FOREVER } from "../support/battle.ts";
import { completion, dice, pick, standInModel } from "../support/stand-in-model.ts";

const BAR = "One, two\nThree";

function asker(endpoint: string, { params = {}, timeoutMs = FOREVER, patienceMs = FOREVER } = {}) {
  const model = new Model({ name: "any", endpoint, params }, { timeoutMs, patienceMs });
  const kept = [];
  const listener = {
    signal: new AbortController().signal,
    record: (it) => kept.push(it),
    warn() {},
  };
  const prompt = [{ role: "user", content: [{ type: "text", text: "Rap." }] }];
  return { kept, ask: async () => (await model.ask({ prompt }, listener)).text };
}

/** A model that gives these answers, and then a bar. */
async function scripted(t, answers: unknown[], settings = {}) {
  const { endpoint, requests } = await standInModel(t, () => answers.shift() ?? BAR);
  return { requests, ...asker(endpoint, settings) };
}

const failing = (status: number, message: string, headers = {}) => ({
  status,
  headers,
  body: { error: { message } },
});
const fails = (promise, kind, message: RegExp) =>
  assert.rejects(promise, (error: Error) => error instanceof kind && message.test(error.message));

describe("an API", { concurrency: true }, () => {
  test("is left alone for as long as it asks, in any form", async (t) => {
    const forms = [
      () => ({ "Retry-After": "1" }),
      () => ({ "retry-after-ms": "1000" }),
      () => ({ "Retry-After": new Date(Date.now() + 2000).toUTCString() }),
    ];
    const tries = forms.map(async (headers) => {
      const times = [];
      const { endpoint } = await standInModel(t, () =>
        times.push(Date.now()) === 1 ? failing(429, "Slow down", headers()) : BAR,
      );
      assert.equal(await asker(endpoint).ask(), BAR);
      assert(times[1] - times[0] >= 990);
    });
    await Promise.all(tries);
    const { ask, requests } = await scripted(t, [
      failing(429, "Tomorrow", { "Retry-After": "86400" }),
    ]);
    await fails(ask(), Outage, /429.*Tomorrow/);
    assert.equal(requests.length, 1);
  });

  test("is asked again after a passing failure, also one inside a 200", async (t) => {
    const tries = [
      500,
      429,
      { body: { error: { code: 502, message: "Upstream" } } },
      { body: { error: "Overloaded" } },
      { body: { choices: [], error: { message: "Overloaded" } } },
      { body: { choices: [{ message: { content: "Half a" }, finish_reason: "error" }] } },
      { body: { choices: [{ message: { content: "Half a" }, error: { code: 429 } }] } },
      { body: { choices: [] } },
      { body: "<html>" },
      { body: "null" },
    ].map(async (answer) => {
      const { ask, kept } = await scripted(t, [answer]);
      assert.equal(await ask(), BAR);
      assert.deepEqual(
        kept.map(({ error }) => Boolean(error)),
        [true, false],
      );
    });
    await Promise.all(tries);
  });

  test("that fails is an outage, unless the entrant has earned it", async (t) => {
    for (const [answer, kind, message] of [
      [401, Outage, /answered 401: "The stand-in refuses/],
      [failing(400, "Your credit balance is too low"), Outage, /credit balance/],
      [{ body: { error: { code: 402, message: "No credit" } } }, Outage, /402.*No credit/],
      [failing(400, "The request exceeds the available context size"), Fault, /context size/],
      [completion({ content: null, refusal: "I would rather not." }), Fault, /refused: "I would/],
      [completion({ content: "" }, "content_filter"), Fault, /refused/],
      [completion({ content: null }), Fault, /empty/],
    ])
      await fails((await scripted(t, [answer])).ask(), kind, message);
    await fails((await scripted(t, [503], { patienceMs: 0 })).ask(), Outage, /503/);
  });

  test("may give its content as a list of parts, and its reasoning apart", async (t) => {
    const parts = [
      { type: "thinking", thinking: [{ type: "text", text: "Hm." }] },
      { type: "text", text: "One, two\n" },
      { type: "text", text: "Three" },
    ];
    for (const message of [{ content: parts }, { content: BAR, reasoning_content: "Hm." }])
      assert.equal(await (await scripted(t, [completion(message)])).ask(), BAR);
  });

  test("never has reasoning that was cut off played, and the limit grows", async (t) => {
    for (const message of [
      { content: "Okay, they want a bar.\nFirst I need a rhyme.\nMaybe crab and" },
      { content: "<thought>They want a bar.\nFirst I need a rhyme.\nMaybe" },
      { content: "", reasoning: "They want a bar." },
      { content: "<think>Hm.</think>One, two\nThr" },
    ]) {
      const { ask, requests } = await scripted(t, [completion(message, "length")]);
      const fixed = await scripted(t, [completion(message, "length")], {
        params: { max_tokens: 9 },
      });
      await fails(fixed.ask(), Fault, /ran out of tokens/);
      assert.equal(await ask(), BAR);
      assert.deepEqual(
        requests.map(({ max_tokens }) => max_tokens),
        [1024, 4096],
      );
    }
    const unopened = [`Hm.</think>${BAR}`, completion({ content: "Crab.\nSlab.\nDrab" }, "length")];
    const { ask } = await scripted(t, unopened);
    assert.deepEqual([await ask(), await ask()], [BAR, BAR]);
    for (const start of ["", "<think>Hm.</think>"]) {
      const rambling = completion({ content: `${start}${BAR}\nFou` }, "length");
      assert.equal(barIn(await (await scripted(t, [rambling])).ask()).text, BAR);
    }
  });

  test("that refuses max_tokens gets its other name, and then no limit", async (t) => {
    const limitsSent = async (refused: string[], params = {}) => {
      const { endpoint, requests } = await standInModel(t, (request) => {
        const field = refused.find((name) => name in request);
        return field ? failing(400, `Unsupported parameter: '${field}'`) : BAR;
      });
      const { ask } = asker(endpoint, { params });
      assert.deepEqual([await ask(), await ask()], [BAR, BAR]);
      return requests.map((it) => `${it.max_tokens ?? ""}/${it.max_completion_tokens ?? ""}`);
    };
    const both = ["max_tokens", "max_completion_tokens"];
    assert.deepEqual(await limitsSent(["max_tokens"]), ["1024/", "/1024", "/1024"]);
    assert.deepEqual(await limitsSent(["max_tokens"], { max_tokens: 9 }), ["9/", "/9", "/9"]);
    assert.deepEqual(await limitsSent(both), ["1024/", "/1024", "/", "/"]);
    assert.deepEqual(await limitsSent([], { max_completion_tokens: 9 }), ["/9", "/9"]);
    assert.deepEqual(await limitsSent([], { max_tokens: null }), ["/", "/"]);
    await fails(limitsSent(both, { max_tokens: 9 }), Outage, /max_completion_tokens/);
  });

  test("gets its query and parameters whole, and has its tokens estimated if it counts none", async (t) => {
    const body = { choices: [{ message: { content: "12345678" } }] };
    const { endpoint, requests } = await standInModel(t, () => ({ body }));
    const { ask, kept } = asker(`${endpoint}/?v=1`, { params: { stop: { at: null } } });
    await ask();
    assert.deepEqual(
      [requests[0].url, requests[0].stop],
      ["/v1/chat/completions?v=1", { at: null }],
    );
    assert.deepEqual([kept[0].output_tokens, kept[0].estimated], [2, true]);
  });

  test("that stalls, or drops the connection, is an outage", async (t) => {
    const api = createServer((request, response) =>
      response.write("{", () => request.url.includes("drop") && response.destroy()),
    );
    await once(api.listen(0, "127.0.0.1"), "listening");
    t.after(() => api.close().closeAllConnections());
    const ask = (path: string, timeoutMs = FOREVER) =>
      asker(`http://127.0.0.1:${api.address().port}${path}`, { timeoutMs, patienceMs: 0 }).ask();
    await fails(ask("/drop"), Outage, /cannot reach/);
    await fails(ask("/stall", 500), Outage, /no reply within 0.5 s/);
  });
});

test("reasoning is taken out however it is marked", () => {
  for (const reply of [
    `<think>Hm.\nHm.</think>${BAR}`,
    `<thought>\nHm.\n</thought>\n\n${BAR}`,
    `<Reasoning effort="high">Hm.</Reasoning>${BAR}`,
    `<seed:think>Hm.</seed:think>${BAR}`,
    `Hm.\nHm.</think>\n${BAR}`,
    `${BAR}\n<reflection>Hm.</reflection>`,
    `${BAR}\n<thinking>Hm, or`,
    `<musing>Hm.\nHm.</musing>\n${BAR}`,
    `<musing>Hm.</musing>\n<rap>${BAR}</rap>`,
    `Hm.\nHm.\n<answer>\n${BAR}\n</answer>`,
    `[THINK]Hm.[/THINK]${BAR}`,
    `◁think▷Hm.◁/think▷${BAR}`,
    `<|begin_of_thought|>Hm.<|end_of_thought|><|begin_of_solution|>${BAR}<|end_of_solution|>`,
    `<|channel|>analysis<|message|>Hm.<|end|><|start|>assistant<|channel|>final<|message|>${BAR}`,
    "<b>One, two</b><br>Three",
  ])
    assert.equal(withoutThoughts(reply), BAR, reply);
  for (const reply of ["<think>Hm", "<musing>Hm.\nHm.", "<think>Hm.</think>"])
    assert.equal(withoutThoughts(reply), "", reply);
  const aboutTags = "You left a <div> open\nand 2 < 3 is the proof";
  assert.equal(withoutThoughts(aboutTags), aboutTags);
});

test("a bar is found however it is dressed", () => {
  for (const reply of [
    BAR,
    "One, two / Three",
    '"One, two\r\nThree"',
    "```text\nOne, two\nThree\n```",
    "# My bar\n[Verse 1]\n1. One, two\n2. Three\n3. Four",
    "**Bar:**\n---\n> *One, two*\n> *Three*",
    `Sure, here is my bar!\n${BAR}`,
    `Okay!\nHere's a couplet for you.\n${BAR}\nHope you like it!`,
    `Here’s my next bar, aimed at that soft shell.\n${BAR}`,
    `Sure! Here's my bar: ${BAR}`,
    `¡Claro, aquí va!\n\n${BAR}\n\n¿Otra?`,
    "One, two\n\nThree",
    "**Line 1:** One, two\n**Line 2:** Three",
    `Reasoning: they are slow.\nBar: ${BAR}`,
  ])
    assert.deepEqual(barIn(reply), { text: BAR }, reply);
  for (const text of [
    "Sure, you talk big, but you're small in the claw\nI've seen it before",
    "Here's my bar, and it's sharp as a claw\nyou never saw one so raw",
    "I can't help but laugh at the state of your shell\nit's cracked, I can tell",
  ])
    assert.deepEqual(barIn(text), { text });
  assert.equal(barIn("🦀a".repeat(300)).text, "🦀a".repeat(200));
  assert.match(barIn("and on ".repeat(500)).text, /^(and on ){56}and on$/);
  assert.throws(() => barIn("Here it comes:\n..."), /no bar/);
  assert.throws(() => barIn("Sure, here is my bar!"), /no bar/);
  assert.throws(() => barIn("I'm sorry, but I can't help with insults."), /refused/);
  const declared = `${BAR}\n**Signature:** "tidal slap"`;
  assert.deepEqual(barIn(declared, ["Pinch", "Tidal Slap"]), {
    text: BAR,
    uses_move: "Tidal Slap",
  });
});

test("a move is the one that the model means", () => {
  for (const reply of [
    "kick",
    "kick\nIt goes past their block",
    "**Kick**\n\nA block or a dodge would be too timid.",
    "Kick! It goes past a block.",
    "They may jab or block.\n\nkick",
    "Not a hook this time. I will kick.",
    "I'll go with a kick, as a jab is weak.",
    "A kick should get past their block",
    "Their last move was a hook.\n- **Move:** `kick` (beats block)",
    "Move: hook\nNo, wait.\nFinal answer: KICK",
    '```json\n{\n  "reason": "a hook is weak",\n  "move": "kick"\n}\n```',
  ])
    assert.equal(orderIn(reply).name, "kick", reply);
  assert.equal(orderIn("No jab. **Hurricane Kick**!").name, "hurricane_kick");
  for (const reply of ["jabber", "Either a jab or a hook", "Guess: jab", "jab\nhook"])
    assert.throws(() => orderIn(reply), /no one move/, reply);
});

test("a plan and guesses are read from lines, tags or JSON", () => {
  const order = { name: "dodge", plan: ["hook|kick", "claw_smash"], guesses: ["jab", "hook"] };
  for (const reply of [
    "Move: dodge\nThen: hook|kick, claw_smash\nGuess: jab, hook",
    "Dodge\r\nPlan: hook | kick, Claw Smash\r\nPrediction: jab, block, hook",
    "move: dodge; then: hook|kick, claw-smash; guess: jab, hook",
    "<move>dodge</move><then>hook|kick, claw_smash</then><guess>jab, hook</guess>",
    '{"name": "dodge", "then": [\n"hook|kick",\n"claw_smash"\n], "predict_opponent": ["jab", "hook"]}',
  ])
    assert.deepEqual(orderIn(withoutThoughts(reply)), order, reply);
});

test("any reply gives a bar that fits, or a fault", () => {
  const pieces = [
    "<think>",
    "</think>",
    "<a>",
    "</a>",
    "Sure, ",
    "here is my bar",
    ":",
    "\n",
    " ",
    "*",
    "[",
    "kick",
    "|",
    "Move",
    "🦀",
    "ok ",
  ];
  for (let seed = 0; seed < 2000; seed++) {
    const roll = dice(seed);
    const reply = Array.from({ length: roll() * 300 }, () => pick(pieces, roll)).join("");
    for (const read of [(text) => barIn(text).text, (text) => orderIn(text).name]) {
      try {
        assert.match(read(withoutThoughts(reply)), /^.{1,400}$/su, `seed ${seed}`);
      } catch (error) {
        if (!(error instanceof Fault)) throw error;
      }
    }
  }
});
