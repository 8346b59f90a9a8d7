// The notification route, heard through the official client's own GET stream.
import assert from "node:assert/strict";
import { after, describe, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { LoggingMessageNotificationSchema } from "@modelcontextprotocol/sdk/types.js";
import { callsOf } from "../../cli/agent.ts";
import { launch } from "../../cli/launch.ts";
import { eventually, newFighter, paired, QUICK } from "../support/battle.ts";
import { http, rawSession } from "../support/clients.ts";
import { scratchFolder, startServer } from "../support/server.ts";

async function serve(t, rules = {}) {
  const server = await startServer({ rules: { ...QUICK, ...rules } });
  t.after(server.kill);
  return server;
}

/** A session whose stream is open. It keeps what it hears. */
async function listener(t, url: string, fighter_key?: string) {
  const heard = [];
  let streams = 0;
  const client = new Client({ name: "listener", version: "1.0.0" });
  client.setNotificationHandler(LoggingMessageNotificationSchema, ({ params }) => {
    heard.push(params.data);
  });
  const transport = new StreamableHTTPClientTransport(new URL(`${url}/mcp`), {
    reconnectionOptions: {
      initialReconnectionDelay: 200,
      maxReconnectionDelay: 200,
      reconnectionDelayGrowFactor: 1,
      maxRetries: 500,
    },
    async fetch(address, init) {
      const response = await fetch(address, init);
      if (init.method === "GET" && response.ok) streams++;
      return response;
    },
  });
  await client.connect(transport);
  t.after(() => client.close());
  const opened = (count: number) =>
    eventually(
      () => streams,
      (seen) => seen >= count,
    );
  await opened(1);
  return {
    client,
    heard,
    opened,
    call: (tool: string, args = {}) => callsOf(client)(tool, { fighter_key, ...args }),
    hears: (type: string) => eventually(() => heard.find((it) => it.type === type), Boolean),
  };
}

describe("the notification route", { concurrency: 2 }, () => {
  test("an idle stream lets the Lobby sleep, and a client that goes away frees its socket", async (t) => {
    const { url, stop } = await launch({
      port: 0,
      quiet: true,
      persistTo: scratchFolder(),
      vars: { RULES: JSON.stringify(QUICK) },
      wrapper: "tests/support/lobby-probe.js",
    });
    t.after(stop);
    const probe = async () => (await http("GET", `${url}/probe`)).body;
    const [stays, leaves] = [await listener(t, url), await listener(t, url)];
    await stays.call("join_match");
    const awake = await probe();
    assert.equal(awake.sockets, 2);
    await leaves.client.close();

    // The runtime drops an object after 10 s without work, and each probe is work.
    await eventually(
      () => sleep(12_000).then(probe),
      ({ instance, sockets }) => instance !== awake.instance && sockets === 1,
    );
    await (await newFighter(url)).call("join_match");
    await stays.hears("match_assigned");
  });

  test("a session hears of the house offer, its match and the result, each with a next call", async (t) => {
    const { url } = await serve(t, { house_offer_ms: 200 });
    const [session, stranger] = [await listener(t, url), await listener(t, url)];
    assert(session.client.getServerCapabilities().logging);
    await session.client.setLoggingLevel("info");
    const { fighter_key } = await session.call("join_match");
    const follow = ({ next_call }) => session.call(next_call.tool, next_call.arguments);

    await follow(await session.hears("house_offer"));
    const { match_id } = await follow(await session.hears("match_assigned"));
    await session.call("concede_match");
    const result = await follow(await session.hears("match_complete"));

    assert.deepEqual([result.ok, result.match_id], [true, match_id]);
    const types = session.heard.map(({ type }) => type);
    assert.deepEqual(types, ["house_offer", "match_assigned", "match_complete"]);
    assert(!JSON.stringify(session.heard).includes(fighter_key));
    assert.deepEqual(stranger.heard, []);
  });

  // These share a lobby, so they take turns.
  describe("on one arena", { concurrency: 1 }, async () => {
    const { url } = await serve({ after });

    test("a fighter whose stream has named its opponent is answerable for the match", async (t) => {
      const session = await listener(t, url);
      await session.call("join_match");
      await (await newFighter(url)).call("join_match");
      const { match_id } = await session.hears("match_assigned");
      const isListed = ({ body }) => body.live.some((listing) => listing.match_id === match_id);
      await eventually(() => http("GET", `${url}/api/matches`), isListed);
    });

    test("a newer session takes it over by a join, a state query or a wait, and by nothing else", async (t) => {
      for (const [tool, args, takesOver] of [
        ["join_match", () => ({}), true],
        ["join_match", (match_id) => ({ match_id }), true],
        ["query_match_state", (match_id) => ({ match_id }), true],
        ["query_match_state", () => ({}), true],
        ["wait_for_match_assignment", () => ({}), true],
        ["query_my_next_match", () => ({}), false],
      ]) {
        const [fighter, rival] = [await newFighter(url), await newFighter(url)];
        const older = await listener(t, url, fighter.key);
        await older.call("join_match");
        const { match_id } = await paired(url, [fighter, rival]);
        await older.hears("match_assigned");

        const newer = await listener(t, url, fighter.key);
        await newer.call(tool, args(match_id));
        // Neither the older session nor one without a stream can take it back.
        await older.call("wait_for_match_assignment");
        const deaf = await rawSession(`${url}/mcp`);
        await deaf.call("wait_for_match_assignment", { fighter_key: fighter.key });
        await rival.call("concede_match");

        const [told, untold] = takesOver ? [newer, older] : [older, newer];
        assert.equal((await told.hears("match_complete")).match_id, match_id);
        assert(!untold.heard.some(({ type }) => type === "match_complete"), tool);
      }
    });

    test("a queued fighter's newer session takes it over with a state query", async (t) => {
      const fighter = await newFighter(url);
      await (await listener(t, url, fighter.key)).call("join_match");
      const newer = await listener(t, url, fighter.key);
      assert.equal((await newer.call("query_match_state")).reason, "not_paired_yet");
      await (await newFighter(url)).call("join_match");
      await newer.hears("match_assigned");
    });
  });

  test("it survives a restart, and a stream that returns hears of its match again", async (t) => {
    const server = await serve(t);
    const session = await listener(t, server.url);
    await session.call("join_match");
    async function restart(streams: number) {
      await server.kill();
      session.heard.length = 0;
      await server.restart();
      await session.opened(streams);
    }

    await restart(2);
    const rival = await newFighter(server.url);
    await rival.call("join_match");
    const { match_id } = await session.hears("match_assigned");

    await restart(3);
    assert.equal((await session.hears("match_assigned")).match_id, match_id);
    await rival.call("concede_match");
    assert.equal((await session.hears("match_complete")).match_id, match_id);
  });
});
