// 50 kills at random moments under 20 live matches. It takes minutes, so CI leaves it out.
import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { writeFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { bar, eventually, newFighter } from "../support/battle.ts";
import { http, run } from "../support/clients.ts";
import { ROOT, scratchFolder, startServer } from "../support/server.ts";

const KILLS = 50;
const MATCHES = 20;
const MODES = ["rap-battle", "brawl", "combat"];

/** Follows `next_call`, sending each call again until it is answered. Notes all that it was told. */
async function play(url: string, key: string, mode: string, told, isOver: () => boolean) {
  let step = { tool: "join_match", arguments: { preferred_modes: [mode] } };
  for (;;) {
    const mark = randomUUID().slice(0, 8);
    const text = step.tool === "speak" ? `${bar()} ${mark}` : undefined;
    const args = { ...step.arguments, text, idempotency_key: mark, fighter_key: key };
    const send = () =>
      http("POST", `${url}/api/tools/${step.tool}`, args).catch(() => ({ status: 503 }));
    // A wait may outlast every spell between kills, so an answer is owed only once they stop.
    let reply = await send();
    while (reply.status === 503 && !isOver()) reply = await sleep(100).then(send);
    if (reply.status === 503) reply = await eventually(send, ({ status }) => status !== 503);
    const { status, body } = reply;
    assert([200, 429].includes(status), JSON.stringify(body));
    if (body.match_id) told.push({ ...body, text });
    if (body.transcript && isOver()) return;
    step = body.next_call;
    await sleep(Math.random() * 3000);
  }
}

test("no acknowledged action and no match is lost to an outage", {
  timeout: 1_800_000,
}, async (t) => {
  const server = await startServer();
  t.after(server.kill);
  const told = [];
  let kills = 0;
  const players = [];
  for (let n = 0; n < 2 * MATCHES; n++) {
    const { key } = await newFighter(server.url);
    players.push(play(server.url, key, MODES[(n >> 1) % 3], told, () => kills === KILLS));
  }
  for (; kills < KILLS; kills++) {
    await sleep(Math.random() * 5000);
    await server.kill();
    await server.restart();
  }
  await Promise.all(players);

  const ids = new Set(told.map(({ match_id }) => match_id));
  const rows = await eventually(
    () => server.d1("SELECT archive FROM matches"),
    (all) => all.length >= ids.size,
  );
  assert.equal(rows.length, ids.size);
  const spells = new Map();
  let pauses = 0;
  for (const { setup } of rows.map(({ archive }) => JSON.parse(archive))) {
    const { events } = (await http("GET", `${server.url}/api/matches/${setup.match_id}/events`))
      .body;
    assert(
      ["judged", "ko", "decision", "draw"].includes(events.at(-1).outcome_reason),
      setup.match_id,
    );
    pauses += events.filter(({ type }) => type === "paused").length;
    for (const result of told.filter(({ match_id }) => match_id === setup.match_id)) {
      assert((result.next_seq ?? 0) <= events.length);
      for (const seen of result.events ?? []) assert.deepEqual(seen, events[seen.seq]);
      const copies = events.filter(({ text }) => text && text === result.text).length;
      assert(copies <= 1 && (result.status !== "spoken" || copies === 1), result.text);
    }
    assert.notEqual(setup.corners.a.agent_id, setup.corners.b.agent_id);
    for (const { agent_id } of Object.values(setup.corners)) {
      if (agent_id.startsWith("house-")) continue;
      const [from, to] = [setup.paired_at_ms, events.at(-1).at_ms];
      const others = spells.get(agent_id) ?? [];
      assert(
        others.every(([began, ended]) => ended <= from || to <= began),
        agent_id,
      );
      spells.set(agent_id, [...others, [from, to]]);
    }
  }
  const [{ results }] = server.d1("SELECT sum(wins + losses + draws) AS results FROM standings");
  assert.equal(results, 2 * ids.size);
  assert.equal((await http("GET", `${server.url}/api/matches`)).body.live_total, 0);

  const file = path.join(scratchFolder(), "matches.jsonl");
  writeFileSync(file, rows.map(({ archive }) => archive).join("\n"));
  await run("cargo", ["run", "--quiet", "--all-features", "--", "verify", file], { cwd: ROOT });
  const acks = told.filter(({ status }) => status).length;
  t.diagnostic(
    `${KILLS} kills, ${ids.size} matches, ${acks} acknowledged actions, ${pauses} pauses`,
  );
});
