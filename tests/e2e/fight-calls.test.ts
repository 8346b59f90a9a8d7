// How `pinchline fight` tells the arena's own trouble from a player's mistake, at the lean address.
import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { type TestContext, test } from "node:test";
import { callsTo, overLeanMcp, WrongCall } from "../../cli/fight/run/calls.ts";

/** Calls a stand-in arena that fails once with this error, and then answers. */
async function callAfter(t: TestContext, error: string) {
  const results = [{ isError: true, content: [{ text: `${error}: a hint` }] }];
  const server = createServer((_, response) => {
    const result = results.pop() ?? { content: [{ text: '{"ok":true}' }] };
    response.setHeader("Content-Type", "application/json").end(JSON.stringify({ result }));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close());
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return callsTo(url, () => {}, overLeanMcp)("speak");
}

test("an error that is the arena's own is waited out", async (t) => {
  const errors = ["busy", "unavailable", "storage_failed", "quota_spent", "not_migrated"];
  for (const result of await Promise.all(errors.map((error) => callAfter(t, error))))
    assert.deepEqual(result, { ok: true });
});

test("any other is the player's", (t) =>
  assert.rejects(callAfter(t, "invalid_argument"), WrongCall));
