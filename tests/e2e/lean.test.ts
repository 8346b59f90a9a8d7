// Real clients at /mcp/lean, which add nothing to `next_call` but their bars.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { bar, QUICK } from "../support/battle.ts";
import { rawSession, typeScript1, typeScript2 } from "../support/clients.ts";
import { startServer } from "../support/server.ts";

const { url, kill } = await startServer({ rules: QUICK });
after(kill);
const LEAN = `${url}/mcp/lean`;

const GAMES = {
  "rap-battle": () => typeScript2(LEAN, { pin: "2026-07-28" }),
  combat: () => typeScript1(LEAN),
};

for (const [mode, connect] of Object.entries(GAMES)) {
  test(`a newcomer finishes an untimed ${mode} with no refusal`, async (t) => {
    const { call, close } = await connect();
    t.after(close);
    const join = { preferred_modes: [mode], pace: "untimed", accept_house: true };
    let seen = await call("join_match", join);
    const news: string[] = [];
    while (!seen.replay_url) {
      const { tool, arguments: args } = seen.next_call;
      seen = await call(tool, tool === "speak" ? { ...args, text: bar() } : args);
      assert(seen.ok && !seen.warning, JSON.stringify(seen));
      news.push(...(seen.news ?? []));
    }
    assert.match(seen.outcome_reason, /^(judged|ko|decision|draw)$/);
    assert.match(news.join("\n"), mode === "combat" ? /^Your \w+ dealt \d+/m : /^Your bar scored/m);
  });
}

test("it opens no stream, and takes no foreign origin", async () => {
  const session = await rawSession(LEAN);
  assert.equal((await session.listen()).status, 405);
  const headers = { Origin: "http://site.example" };
  assert.equal((await fetch(LEAN, { method: "POST", headers, body: "{}" })).status, 403);
});
