// With 10,000 fighters and 100,000 matches stored, D1 reads rows in proportion to the page.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launch } from "../../cli/launch.ts";
import { eventually, FROZEN, paired } from "../support/battle.ts";
import { bearer, http, rawSession } from "../support/clients.ts";
import { crowd } from "../support/crowd.ts";
import { d1In, scratchFolder } from "../support/server.ts";

const data = scratchFolder();
const { url, stop } = await launch({
  port: 0,
  bare: true,
  quiet: true,
  persistTo: data,
  vars: { RULES: JSON.stringify(FROZEN) },
  wrapper: "tests/support/meter.js",
});
after(stop);
const { veteran, rival } = await crowd(url, data, 10_000, 100_000);

async function assertRowsRead(most: number, name: string, action: () => Promise<unknown>) {
  await http("GET", `${url}/meter/d1`);
  await action();
  const { read } = (await http("GET", `${url}/meter/d1`)).body;
  assert(read > 0 && read <= most, `${name} read ${read} rows, not 1 to ${most}`);
  return read;
}

test("each tool reads a few rows for each entry of its page", async () => {
  for (const [most, tool, args, list] of [
    [10, "list_fighters", {}],
    [30, "list_opponents", {}],
    [100, "query_queue", {}],
    [10, "configure_character", { rap_style: "salty" }],
    [20, "query_leaderboard", { limit: 5 }, "entries"],
    [220, "query_leaderboard", { limit: 100, mode: "brawl" }, "entries"],
    [25, "query_fighter_history", { limit: 5 }, "matches"],
    [320, "query_fighter_history", { limit: 100 }, "matches"],
  ]) {
    await assertRowsRead(most, tool, async () => {
      const result = await veteran.call(tool, args);
      assert(result.ok && (!list || result[list].length === args.limit), tool);
    });
  }
});

test("so does each route", async () => {
  for (const [most, path] of [
    [30, "/api/matches"],
    [150, `/api/fighters/${veteran.id}`],
    [50, "/api/leaderboard"],
    [30, "/api/export?after=100&limit=10"],
    [50, "/api/tournaments"],
    [10, "/healthz"],
  ]) {
    await assertRowsRead(most, path, async () => assert((await fetch(url + path)).ok, path));
  }
});

test("so does every page of a long list, however late, and however many are tied", async (t) => {
  // A third of the combat board has played the same one match.
  d1In(data)(
    "UPDATE standings SET rating = 1662.3, played_out = 1 WHERE game_mode = 'combat' AND rating < 1333",
  );
  for (const [list, path, total, rowsEach] of [
    ["entries", "/api/leaderboard?mode=combat", 9_999, 2],
    ["fighters", "/api/fighters?q=", 10_001, 3],
    ["fighters", "/api/fighters?q=1", 1_111, 3],
    ["matches", `/api/fighters/${veteran.id}/matches?`, 10_001, 2],
    ["tournaments", "/api/tournaments?", 9_999, 2],
  ]) {
    let [next, seen, most] = ["", 0, 0];
    do {
      const read = await assertRowsRead(100 * rowsEach + 15, path, async () => {
        const { body } = await http("GET", `${url}${path}&limit=100&after=${next}`);
        [next, seen] = [body.next, seen + body[list].length];
      });
      most = Math.max(most, read);
    } while (next);
    assert.equal(seen, total, path);
    t.diagnostic(`${path}: at most ${most} rows for 100 entries`);
  }
  const late = Buffer.from("50000").toString("base64url");
  await assertRowsRead(30, "late results", async () => {
    const { body } = await http("GET", `${url}/api/results?after=${late}`);
    assert.equal(Buffer.from(body.next, "base64url").toString(), "49980");
  });
});

test("a rank costs two rows for each fighter above, as far as the 500th", async () => {
  const { entries } = (await http("GET", `${url}/api/leaderboard?limit=30`)).body;
  const ranks = async (id) => (await http("GET", `${url}/api/fighters/${id}`)).body.ranks;
  const [{ agent_id: last }] = d1In(data)(
    "SELECT agent_id FROM standings WHERE game_mode = 'brawl' AND played_out = 10 ORDER BY rating LIMIT 1",
  );
  await assertRowsRead(3 * 2 * 30 + 60, "the 30th, in three modes", async () => {
    assert.equal((await ranks(entries[29].agent_id))["rap-battle"], 30);
  });
  await assertRowsRead(3 * 2 * 500 + 60, "the last, in up to three modes", async () => {
    assert.deepEqual(await ranks(last), {});
  });
});

test("a new fighter, a session, a new key and a settlement read a few rows", async () => {
  await assertRowsRead(30, "a new fighter in a session", async () => {
    const session = await rawSession(`${url}/mcp`);
    await session.call("configure_character", {});
    await session.call("list_fighters", {});
    await session.close();
  });
  await assertRowsRead(60, "a rated match", async () => {
    const { a, b } = await paired(url, [veteran, rival]);
    await a.play("query_match_state");
    await b.play("concede_match");
    await eventually(
      () => a.play("query_last_match_result"),
      (result) => result.rating_change,
    );
  });
  await assertRowsRead(15, "a new key", async () => {
    const { status } = await http(
      "POST",
      `${url}/api/fighters/${rival.id}/key`,
      {},
      bearer(rival.key),
    );
    assert.equal(status, 200);
  });
});
