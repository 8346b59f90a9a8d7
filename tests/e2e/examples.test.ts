// The example agents: each by itself, then a crowd of them in tournaments that go wrong.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { eventually, FOREVER, newFighter, QUICK } from "../support/battle.ts";
import { http } from "../support/clients.ts";
import { EXAMPLES, startExample } from "../support/examples.ts";
import { startServer } from "../support/server.ts";

const FILES = Object.keys(EXAMPLES);

test("each example plays each mode, and stops at a call that is wrong", async (t) => {
  const fights = {
    cadence_ms: 2000,
    fight_ms: FOREVER,
    hp_start: 30,
    round_ms: FOREVER,
    verdict_ms: 200,
  };
  const server = await startServer({ rules: { ...QUICK, ...fights, house_offer_ms: 0 } });
  t.after(server.kill);
  const playAll = async (file: string) => {
    for (const mode of ["rap-battle", "brawl", "combat"]) {
      const { stdout } = await startExample(t, file, [server.mcp, "sprint", mode]);
      const [, reason, match_id] = /^(?:won|lost|drew) \((\w+)\) http:\S+\/m\/(\w+)\n$/.exec(
        stdout,
      );
      assert.doesNotMatch(reason, /forfeit|abandon/, `${file} ${mode}`);
      const match = await (await fetch(`${server.url}/api/matches/${match_id}`)).json();
      assert.equal(match.game_mode, mode);
    }
    await assert.rejects(startExample(t, file, [server.url, "warp"]), /pace.*relaxed/);
  };
  await Promise.all(FILES.map(playAll));
});

test("each example says why, when the arena makes it no fighter", async (t) => {
  const server = await startServer({ vars: { RATE_LIMITS: "on" } });
  t.after(server.kill);
  const create = () => http("POST", `${server.url}/api/fighters`, { display_name: "Crab" });
  for (const file of FILES) {
    // Each hour brings a new allowance. An example that slips in is stopped by its pace, and run again.
    const { stderr } = await eventually(
      async () => {
        while ((await create()).body.ok);
        return startExample(t, file, [server.url, "warp"]).catch((error) => error);
      },
      ({ stderr }) => !stderr.includes("relaxed"),
    );
    assert.match(stderr, /Too many new fighters/, file);
  }
});

describe("with one entrant vanishing and the server killed on the way", { concurrency: 2 }, () => {
  for (const [format, size, fixtures] of [
    ["knockout", 16, 15],
    ["round-robin", 5, 10],
  ]) {
    test(`${size} example agents finish a ${format}`, async (t) => {
      const rules = { ...QUICK, freeform_ms: 300, no_show_ms: 25_000 };
      const server = await startServer({ rules });
      t.after(server.kill);
      const host = await newFighter(server.url);
      const { invite } = await host.call("create_tournament", { format, size });
      const until = (isThere) =>
        eventually(() => host.call("query_tournament", { invite }), isThere);
      const enter = (index: number) =>
        startExample(t, FILES[index % FILES.length], [server.url, "live", "rap-battle", invite]);

      const vanishing = enter(0);
      const [{ agent_id: ghost }] = (await until(({ entered }) => entered === 1)).standings;
      vanishing.child.kill("SIGKILL");
      await assert.rejects(vanishing);
      const agents = Array.from({ length: size - 1 }, (_, index) => enter(index));

      await until((view) => view.fixtures.some(({ matches }) => matches.length > 0));
      await server.kill();
      await server.restart();
      const outputs = await Promise.all(agents);

      const view = await until(({ status }) => status === "complete");
      assert.equal(view.fixtures.filter(({ decided_by }) => decided_by).length, fixtures);
      assert(view.winner && view.winner !== ghost);
      const ghostly = view.fixtures.filter(({ fighters }) => fighters.includes(ghost));
      assert(ghostly.length > 0 && ghostly.every(({ winner }) => winner && winner !== ghost));
      const others = view.fixtures.filter((fixture) => !ghostly.includes(fixture));
      for (const { matches } of others) {
        assert(matches.length > 0);
        for (const { match_id, outcome_reason } of matches) {
          assert.match(outcome_reason, /^(judged|draw)$/);
          const reporters = outputs.filter(({ stdout }) => stdout.includes(match_id));
          assert.equal(reporters.length, 2, `both fighters read the result of ${match_id}`);
        }
      }
    });
  }
});
