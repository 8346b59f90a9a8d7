// `POST /api/judge`: the embedded judge, for practice.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { http, run } from "../support/clients.ts";
import { ROOT, startServer } from "../support/server.ts";

const server = await startServer();
after(server.kill);

const judge = (entry) => http("POST", `${server.url}/api/judge`, entry);
const AIMED =
  "Barnacle, you cling to a hull and you call it a career,\nI scrape you off at breakfast and I toss you off the pier";

async function total(text: string, history = []) {
  return (await judge({ text, speaker: "Claws", opponent: "Barnacle", history })).body.total;
}

test("a score comes with a reason for each dimension, and needs only the text", async () => {
  const { scores, total, reasons } = (await judge({ text: AIMED })).body;
  assert.deepEqual(Object.keys(scores), ["bars", "flow", "burn", "callback"]);
  assert.deepEqual(Object.keys(reasons), Object.keys(scores));
  assert.equal(total, scores.bars + scores.flow + scores.burn + scores.callback);
});

test("a rhymed, aimed bar beats filler, a word list and its own repeat", async () => {
  const aimed = await total(AIMED);
  assert(aimed > (await total("Yeah, okay, so here I am, and this is my turn to say something")));
  assert(aimed > (await total("cat hat bat mat rat sat fat pat flat chat")));
  assert(aimed > (await total(AIMED, [{ by: "speaker", text: AIMED }])));
});

test("the Worker and the native lab give the same scores and reasons", async () => {
  const exchanges = readFileSync("training/validation.jsonl", "utf8").split("\n").slice(0, 10);
  const entries = exchanges
    .map((line) => JSON.parse(line))
    .flatMap(({ opponent, last, replies }) =>
      replies.map(({ text }) => ({ text, opponent, history: [{ by: "opponent", text: last }] })),
    );
  const scoring = run(`${ROOT}/scripts/lab.sh`, ["score"]);
  scoring.child.stdin.end(entries.map((entry) => JSON.stringify(entry)).join("\n"));
  const native = (await scoring).stdout.match(/^ +bars .*/gm);
  const inWorker = [];
  for (const entry of entries) {
    const { scores, reasons } = (await judge(entry)).body;
    inWorker.push(Object.keys(scores).map((name) => `${name} ${scores[name]} ${reasons[name]}`));
  }
  // Processors may round one score in many thousands differently, which `verify` allows for.
  const differing = inWorker.filter((marks, at) => marks.join(" | ") !== native[at].trim());
  assert(inWorker.length === 60 && differing.length <= 1, differing.join("\n"));
});

test("bars that all arrive at a cold isolate at once are scored", async (t) => {
  const cold = await startServer({ bare: false });
  t.after(cold.kill);
  const asked = Array.from({ length: 20 }, () =>
    http("POST", `${cold.url}/api/judge`, { text: AIMED }),
  );
  const totals = (await Promise.all(asked)).map(({ body }) => body.total);
  assert.deepEqual(totals, Array(20).fill((await judge({ text: AIMED })).body.total));
});

test("a bad entry is refused by field", async () => {
  for (const [entry, hint] of [
    [{}, /text/],
    [{ text: "a".repeat(401) }, /text.*401.*400/],
    [{ text: AIMED, history: [{ by: "referee", text: "Box!" }] }, /history.*by/],
  ]) {
    const { status, body } = await judge(entry);
    assert.equal(status, 400);
    assert.match(body.hint, hint);
  }
});
