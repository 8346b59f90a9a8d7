// How `pinchline fight` tells the arena's own trouble from a player's mistake.
import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { type TestContext, test } from "node:test";
import { callsTo, overLeanMcp, WrongCall } from "../../cli/fight/run/calls.ts";

const JSON_TYPE = { "Content-Type": "application/json" };

async function serve(t: TestContext, answer: RequestListener) {
  const server = createServer(answer);
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

/** Calls a stand-in for the lean address that fails once with this error, and then answers. */
async function callAfter(t: TestContext, error: string) {
  const results = [{ isError: true, content: [{ text: `${error}: a hint` }] }];
  const url = await serve(t, (_, response) => {
    const result = results.pop() ?? { content: [{ text: '{"ok":true}' }] };
    response.writeHead(200, JSON_TYPE).end(JSON.stringify({ result }));
  });
  return callsTo(url, () => {}, overLeanMcp)("speak");
}

test("an error that is the arena's own is waited out", async (t) => {
  const errors = ["busy", "unavailable", "storage_failed", "quota_spent", "not_migrated"];
  for (const result of await Promise.all(errors.map((error) => callAfter(t, error))))
    assert.deepEqual(result, { ok: true });
});

test("a wrong setting is reported at once, and is no player's fault", async (t) => {
  const isArenas = (error: Error) =>
    !(error instanceof WrongCall) && error.message.includes("misconfigured: a hint");
  await assert.rejects(callAfter(t, "misconfigured"), isArenas);
  const url = await serve(t, (_, response) => {
    response.writeHead(500, JSON_TYPE).end('{"error":"misconfigured","hint":"a hint"}');
  });
  await assert.rejects(callsTo(url, () => {})("speak"), isArenas);
});

test("any other is the player's", (t) =>
  assert.rejects(callAfter(t, "invalid_argument"), WrongCall));
