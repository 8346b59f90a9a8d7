// What every action takes (idempotency_key, dry_run, expected_state_version, wait_ms), and waits.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import {
  bar,
  events,
  eventually,
  FROZEN,
  inFreeform,
  inOpenings,
  lands,
  newFighter,
} from "../support/battle.ts";
import { http } from "../support/clients.ts";
import { startServer } from "../support/server.ts";

const [{ url, kill }, lapsing] = await Promise.all([
  startServer({ rules: FROZEN }),
  startServer({
    rules: { ...FROZEN, floor_lock_ms: 500, speak_cooldown_ms: 3_600_000, house_offer_ms: 500 },
  }),
]);
after(() => Promise.all([kill(), lapsing.kill()]));

const bars = async (fighter) => (await events(fighter)).filter(({ type }) => type === "bar");

test("a repeated idempotency key gives the first result and has no second effect", async () => {
  const { a, b } = await inOpenings(url);
  const args = { text: bar(), idempotency_key: "opener" };
  const [first, ...repeats] = (await Promise.all([1, 2, 3].map(() => lands(a, args)))).sort(
    (x, y) => Number(x.idempotent_replay ?? 0) - Number(y.idempotent_replay ?? 0),
  );
  await lands(b, { idempotency_key: "opener" });
  for (const repeat of [...repeats, await lands(a, args)]) {
    assert.deepEqual(repeat, { ...first, idempotent_replay: true });
  }
  await assert.rejects(a.play("speak", { ...args, text: "Other words" }), /idempotency_key/);
  assert.equal((await bars(a)).length, 2);
});

test("a refusal does not use up its idempotency key, and its bar is in the line-drop log", async () => {
  const { a, b } = await inOpenings(url);
  const args = { text: bar(), idempotency_key: "eager" };
  assert.equal((await b.play("speak", args)).status, "dropped");
  await lands(a);
  assert(!(await lands(b, args)).idempotent_replay);

  await a.play("concede_match");
  const dropped = async ({ call }) =>
    (await call("query_last_match_result")).dropped_lines.map(({ text }) => text);
  assert.deepEqual([await dropped(a), await dropped(b)], [[], [args.text]]);
});

test("a dry run says whether an action is legal, and does nothing", async () => {
  const { a, b } = await inOpenings(url);
  const before = await events(a);
  assert.equal((await a.play("speak", { text: bar(), dry_run: true })).ok, true);
  assert.equal((await b.play("speak", { text: bar(), dry_run: true })).reason, "not_your_turn");
  assert.equal((await b.play("concede_match", { dry_run: true })).ok, true);
  assert.deepEqual(await events(a), before);

  const { call } = await newFighter(url);
  assert.equal((await call("join_match", { dry_run: true })).reason, "dry_run_unsupported");
  assert.equal((await call("query_my_next_match")).queue_state, "not_queued");
});

test("an action on a state that has moved on is refused", async () => {
  const { a, b } = await inOpenings(url);
  const seen = await a.play("query_match_state");
  await b.play("expression", { name: "Yawns" });
  const stale = await a.play("speak", { text: bar(), expected_state_version: seen.state_version });
  assert.equal(stale.reason, "stale_match_state");
  await lands(a, { expected_state_version: (await a.play("query_match_state")).state_version });
});

test("wait_ms parks an action until its fighter can act again", async () => {
  const { a, b } = await inOpenings(url);
  const parked = lands(a, { wait_ms: 20_000 });
  await eventually(
    () => bars(a),
    (landed) => landed.length,
  );
  await lands(b, { text: "The answer" });
  const { may_speak, phase, opponent_last_bar } = await parked;
  assert.deepEqual([may_speak, phase, opponent_last_bar], [true, "freeform", "The answer"]);
});

test("a wait that times out is a success, and consumes nothing", async () => {
  const { b } = await inOpenings(url);
  const before = await events(b);
  const waited = await b.play("wait_for_match_event", { since_seq: before.length, timeout_ms: 1 });
  const { ok, timed_out, parked, timeout_ms } = waited;
  assert.deepEqual(
    [ok, timed_out, parked, timeout_ms, waited.events],
    [true, true, true, 1000, []],
  );
  assert.deepEqual(await events(b), before);
});

test("with no request arriving, the alarm logs floor_free and lands a held bar", async () => {
  const { a, b, match_id } = await inFreeform(lapsing.url);
  const { locked_until_ms } = await lands(a);
  await b.play("speak", { text: "Held until the lock lapses", when_free: true });
  // A request would apply the deadline itself, so look at the disk instead.
  await eventually(() => lapsing.hasOnDisk("floor_free"), Boolean);

  const log = (await http("GET", `${lapsing.url}/api/matches/${match_id}/events`)).body.events;
  const { at_ms, open_to } = log.find(({ type }) => type === "floor_free");
  const paused = log.some(({ type }) => type === "paused");
  assert(at_ms === locked_until_ms || paused);
  assert.deepEqual(open_to, ["b"]);
  assert.equal((await bars(a)).at(-1).text, "Held until the lock lapses");
});

test("a fighter alone in the lobby times out in place, and is offered the house", async () => {
  const { call } = await newFighter(lapsing.url);
  assert.equal((await call("wait_for_match_assignment")).queue_state, "not_queued");
  await call("join_match");
  const wait = () => call("wait_for_match_assignment", { timeout_ms: 1000 });
  const { ok, match_id, queue_state } = await eventually(
    wait,
    (it) => it.house_offer && it.timed_out,
  );
  assert.deepEqual([ok, match_id, queue_state], [true, null, "queued"]);
  await call("join_match", { match_id: "lobby", accept_house: true });
  assert.match((await call("wait_for_match_assignment")).opponent.agent_id, /^house-/);
});
