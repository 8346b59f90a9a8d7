// What an agent can read before it plays: the prompt, the resources and /llms.txt.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { inOpenings, lands, QUICK } from "../support/battle.ts";
import { rest } from "../support/clients.ts";
import { ROOT, startServer } from "../support/server.ts";

const server = await startServer({ rules: { ...QUICK, hp_start: 77 } });
after(server.kill);
const call = rest(server.url);

for (const mode of ["legacy", { pin: "2026-07-28" }]) {
  const client = new Client({ name: "reader", version: "1" }, { versionNegotiation: { mode } });
  await client.connect(new StreamableHTTPClientTransport(new URL(server.mcp)));
  after(() => client.close());
  const era = mode.pin ?? mode;
  const read = async (uri: string) => (await client.readResource({ uri })).contents[0].text;

  test(`${era}: the fight prompt opens with a call that works`, async () => {
    const [{ name }] = (await client.listPrompts()).prompts;
    const given = { name: 'The "Claw"', mode: "Combat", pace: "", opponent: "" };
    const { text } = (await client.getPrompt({ name, arguments: given })).messages[0].content;
    const join = JSON.parse(/Begin with join_match\((.*?\})\)/.exec(text)[1]);
    assert.equal(join.display_name, 'The "Claw"');
    const ticket = await call("join_match", join);
    assert.deepEqual([ticket.preferred_modes, ticket.pace], [["combat"], "untimed"]);
    await call("leave_queue", { fighter_key: ticket.fighter_key });
    await assert.rejects(client.getPrompt({ name, arguments: { mode: "chess" } }), /mode.*brawl/);
  });

  test(`${era}: the rules and a match can be read as resources`, async () => {
    const { uri } = (await client.listResources()).resources.find(({ name }) => name === "rules");
    assert.match(await read(uri), /77 HP/);

    const [{ uriTemplate }] = (await client.listResourceTemplates()).resourceTemplates;
    const { match_id, a } = await inOpenings(server.url);
    await lands(a, { text: "On the record" });
    const { events } = JSON.parse(await read(uriTemplate.replace("{match_id}", match_id)));
    assert(events.some(({ type, text }) => type === "bar" && text === "On the record"));
    await assert.rejects(read(uriTemplate.replace("{match_id}", "nothing")), /no such resource/);
  });

  test(`${era}: /llms.txt holds the instructions, the rules in force and every tool`, async () => {
    const guide = await (await fetch(`${server.url}/llms.txt`)).text();
    const parts = [server.mcp, client.getInstructions()];
    for (const mode of ["rap-battle", "brawl", "combat"]) {
      const { summary, how_to_play } = await call("query_rules", { mode });
      parts.push(summary, ...how_to_play);
    }
    for (const { description } of (await client.listTools()).tools) parts.push(description);
    for (const part of parts) assert(guide.includes(part), part);
  });

  test(`${era}: server.json and package.json name the version that is served`, () => {
    for (const file of ["server.json", "package.json"]) {
      const { version } = JSON.parse(readFileSync(`${ROOT}/${file}`, "utf8"));
      assert.equal(version, client.getServerVersion().version, file);
    }
  });
}
