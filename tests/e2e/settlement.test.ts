// A finished match reaches D1 exactly once, and D1 is never in a fighter's way.
import assert from "node:assert/strict";
import { cpSync, rmSync } from "node:fs";
import { after, test } from "node:test";
import {
  assertJudged,
  events,
  eventually,
  finish,
  inOpenings,
  type Match,
  paired,
  QUICK,
} from "../support/battle.ts";
import { http } from "../support/clients.ts";
import { scratchFolder, startServer } from "../support/server.ts";

const server = await startServer({ rules: QUICK });
after(server.kill);

const rows = (id: string) => server.d1("SELECT * FROM matches WHERE match_id = ?", id);
const tables = () =>
  server.d1("SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT GLOB '_cf*'");
// Each start of the server is a health check, which counts itself.
const dump = () =>
  tables()
    .flatMap(({ name }) => server.d1(`SELECT * FROM ${name}`))
    .filter(({ name }) => name !== "health checks");

const playOut = ({ a, b }: Match) =>
  Promise.all([a, b].map(({ call }) => finish(call, { tool: "query_match_state" })));
const settled = ({ a }: Match) =>
  eventually(
    () => a.play("query_last_match_result"),
    (result) => !result.rating_pending,
  );

/** Restarts the server with its objects' storage as `change` leaves it. */
async function whileDown(change: (objects: string) => void) {
  await server.kill();
  change(`${server.data}/v3/do`);
  await server.restart();
}

test("both fighters can be paired again the moment a match ends", async () => {
  const first = await inOpenings(server.url);
  await first.a.play("concede_match");
  const second = await paired(server.url, [first.a, first.b]);
  assert.notEqual(second.match_id, first.match_id);
  await second.a.play("concede_match");
  await Promise.all([first, second].map(settled));
  assert.equal([first, second].flatMap(({ match_id }) => rows(match_id)).length, 2);
});

test("a match is played while D1 fails, and archived once however often that is tried", async () => {
  const match = await inOpenings(server.url);
  server.d1("ALTER TABLE matches RENAME TO away");
  const [result] = await playOut(match);
  assertJudged(result);
  assert.equal(result.rating_pending, true);

  const unsettled = scratchFolder();
  await whileDown((objects) => {
    cpSync(objects, unsettled, { recursive: true });
    server.d1("ALTER TABLE away RENAME TO matches");
  });
  const { rating_change } = await settled(match);
  assert.equal(rows(match.match_id).length, 1);
  const archived = dump();

  // As if D1's reply had been lost: the objects know nothing of the write that landed.
  await whileDown((objects) => {
    rmSync(objects, { recursive: true });
    cpSync(unsettled, objects, { recursive: true });
  });
  assert.equal((await settled(match)).rating_change, rating_change);
  assert.deepEqual(dump(), archived);
});

test("once its object is gone, a match's log and result come from D1", async () => {
  const match = await inOpenings(server.url);
  await playOut(match);
  const [result, log] = [await settled(match), await events(match.a)];
  await whileDown((objects) => rmSync(`${objects}/pinchline-Match`, { recursive: true }));

  assert.deepEqual(await match.a.call("query_last_match_result"), result);
  const { body } = await http("GET", `${server.url}/api/matches/${match.match_id}/events`);
  assert.deepEqual(body.events, log);
});
