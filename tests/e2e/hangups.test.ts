// A client that hangs up: the runtime drops its request in mid-wait, and tells nobody.
import assert from "node:assert/strict";
import { once } from "node:events";
import { connect } from "node:net";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { launch } from "../../cli/launch.ts";
import { allScored, FROZEN, inFreeform, newFighter } from "../support/battle.ts";
import { http, rawSession } from "../support/clients.ts";
import { scratchFolder } from "../support/server.ts";

const { url, stop } = await launch({
  port: 0,
  bare: true,
  quiet: true,
  persistTo: scratchFolder(),
  vars: { RATE_LIMITS: "off", RULES: JSON.stringify(FROZEN) },
  wrapper: "bench/workers/probe.ts",
});
after(stop);

const CLIENTS = 80;
const BODY_BYTES = 60_000;

const probe = async (name, body = 0) => (await http("POST", `${url}/probe/${name}`, body)).body;

async function hangUpOnAWait(match_id) {
  const body = JSON.stringify({ match_id }).padEnd(BODY_BYTES);
  const socket = connect(Number(new URL(url).port), "127.0.0.1");
  await once(socket, "connect");
  socket.write(
    `POST /api/tools/wait_for_match_event HTTP/1.1\r\nHost: localhost\r\nContent-Length: ${BODY_BYTES}\r\n\r\n${body}`,
  );
  await sleep(1000);
  socket.resetAndDestroy();
}

test("what dropped requests held is freed", async () => {
  const { match_id, a } = await inFreeform(url);
  // The judge's model takes memory too, so it must be loaded first.
  await allScored(a);
  const before = await probe("wasmBytes");
  for (let round = 0; round < 5; round++) {
    await Promise.all(Array.from({ length: CLIENTS }, () => hangUpOnAWait(match_id)));
    await probe("skipMs", 6 * 60_000);
  }
  const grown = (await probe("wasmBytes")) - before;
  assert(grown < 3 * CLIENTS * BODY_BYTES, `Wasm memory grew by ${grown} bytes.`);
});

test("a notification stream holds nothing in wasm, so a hang-up leaves nothing there", async () => {
  const sessions = await Promise.all(
    Array.from({ length: CLIENTS }, () => rawSession(`${url}/mcp`)),
  );
  const before = await probe("heldValues");
  for (const session of sessions) await (await session.listen()).body.cancel();
  const kept = (await probe("heldValues")) - before;
  assert(kept < CLIENTS, `${kept} more values are held.`);
});

test("ending a session closes its stream, and no other", async () => {
  const [bound, unbound, other] = await Promise.all([1, 2, 3].map(() => rawSession(`${url}/mcp`)));
  const bystander = (await other.listen()).body.pipeThrough(new TextDecoderStream());
  await bound.call("configure_character", { display_name: "Leaver" });
  for (const session of [bound, unbound]) {
    const stream = await session.listen();
    assert.equal((await session.close()).status, 204);
    await stream.text();
  }
  await other.call("join_match");
  await (await newFighter(url)).call("join_match");
  for await (const text of bystander) if (text.includes("match_assigned")) return;
  assert.fail("The other stream was closed.");
});
