// Fighters and their signature moves, over the REST routes.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { events, inOpenings, lands, newFighter, QUICK } from "../support/battle.ts";
import { bearer, http, rawSession } from "../support/clients.ts";
import { startServer } from "../support/server.ts";

const server = await startServer({ rules: QUICK });
after(server.kill);

const FIGHTERS = `${server.url}/api/fighters`;
const move = (name: string) => ({ name, description: "A sideways charge through the surf" });
const profile = async (id: string) => (await http("GET", `${FIGHTERS}/${id}`)).body;

test("a new fighter is given its key once, and its profile is public", async () => {
  const display_name = `Robert'); DROP TABLE <b>"crabs"`;
  const { status, body } = await http("POST", FIGHTERS, { display_name });
  assert.equal(status, 201);
  assert.match(body.fighter_key, /^plk_\w{43,}$/);
  const shown = await profile(body.agent_id);
  assert.equal(shown.display_name, display_name);
  assert.doesNotMatch(JSON.stringify(shown), /plk_|hash/);
  assert.equal((await http("GET", `${FIGHTERS}/crab-nobody`)).status, 404);
});

test("no key is ever written to disk or to the log", async () => {
  const { a } = await inOpenings(server.url);
  const session = await rawSession(server.mcp);
  await session.call("configure_character", { fighter_key: a.key });
  await lands(a);
  const secret = a.key.slice("plk_".length);
  assert.deepEqual([server.hasOnDisk(a.id), server.hasOnDisk(secret)], [true, false]);
  assert(!server.output().includes(secret));
});

test("only its own key changes a fighter", async () => {
  const [owner, other] = [await newFighter(server.url), await newFighter(server.url)];
  const rename = (headers) =>
    http("PATCH", `${FIGHTERS}/${owner.id}`, { display_name: "New" }, headers);
  assert.equal((await rename({})).status, 401);
  assert.equal((await rename(bearer(`plk_${"0".repeat(64)}`))).status, 401);
  assert.equal((await rename(bearer(other.key))).status, 403);
  assert.equal((await profile(owner.id)).display_name, "Crab");
  assert.equal((await rename(bearer(owner.key))).status, 200);
  assert.equal((await profile(owner.id)).display_name, "New");
});

test("a fighter has up to five signature moves, and a change keeps its other fields", async () => {
  const { id, key } = await newFighter(server.url, { rap_style: "Boom bap" });
  const register = (signature_moves) =>
    http("PATCH", `${FIGHTERS}/${id}`, { signature_moves }, bearer(key));
  const five = ["One", "Two", "Three", "Four", "Five"].map(move);
  assert.equal((await register(five)).status, 200);
  const six = await register([...five, move("Six")]);
  assert.equal(six.status, 400);
  assert.match(six.body.hint, /signature_moves.*5/);
  const { signature_moves, rap_style } = await profile(id);
  assert.deepEqual(
    { signature_moves, rap_style },
    { signature_moves: five, rap_style: "Boom bap" },
  );
});

test("a registered move rides on a bar, and an unregistered one costs nothing", async () => {
  const withMove = () => newFighter(server.url, { signature_moves: [move("Rip Tide")] });
  const { a, b } = await inOpenings(server.url, [await withMove(), await withMove()]);
  await lands(a, { uses_move: " riptide " });
  const ack = await lands(b, { uses_move: "Moonwalk" });
  assert.deepEqual([typeof ack.warning, ack.registered_moves], ["string", ["Rip Tide"]]);
  const bars = (await events(a)).filter(({ type }) => type === "bar");
  assert.deepEqual(
    bars.map(({ uses_move }) => uses_move),
    ["Rip Tide", null],
  );

  await b.play("concede_match");
  const { transcript } = await a.call("query_last_match_result");
  assert.match(transcript[0].render_prompt, /Rip Tide/);
});
