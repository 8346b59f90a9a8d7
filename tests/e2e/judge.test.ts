// `POST /api/judge`: the embedded judge, for practice.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { http } from "../support/clients.ts";
import { startServer } from "../support/server.ts";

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
