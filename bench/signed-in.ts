// A match call at /mcp/me beside the same call with a key, and what the first sign-in costs.
import assert from "node:assert/strict";
import { byName, connect, newPerson } from "../tests/support/people.ts";
import { json, tool } from "./support/calls.ts";
import { inTurn, interleaved, ms, print, TAIL, tail, timed } from "./support/figures.ts";
import { ENDLESS, pinchline } from "./support/servers.ts";

const ROUNDS = 2_000;
const WARM_UP = 500;

export async function signedIn() {
  await using arena = await pinchline({ rules: ENDLESS });
  const url = byName(arena.url);
  await json(url, tool("modern", "configure_character"));
  const signUps = await inTurn(3, () => timed(() => newPerson(url)));
  console.log(`A new account and its crab, from the first on: ${signUps.map(ms).join(", ")} ms\n`);

  const person = await newPerson(url);
  const { fighter_key } = (await person.call("POST", `/fighters/${person.agent_id}/key`)).body;
  const client = await connect(person);
  const { match_id } = await client.call("join_match", { accept_house: true });
  const calls = ["query_match_state", "list_fighters"].flatMap((name) =>
    Object.entries({
      "/mcp": fighter_key,
      "/mcp/lean": fighter_key,
      "/mcp/me": client.access_token,
    }).map(([path, secret]) => {
      const call = tool("modern", name, { match_id });
      const headers = { ...call.headers, Authorization: `Bearer ${secret}` };
      return { name: `\`${name}\` at \`${path}\``, call: { ...call, path, headers } };
    }),
  );
  const measured = await interleaved(WARM_UP + ROUNDS, calls, ({ call }) =>
    timed(async () => assert(JSON.parse((await json(url, call)).result.content[0].text).ok)),
  );
  print(
    ["", ...TAIL],
    measured.map(({ name, samples }) => [name, ...tail(samples.slice(WARM_UP))]),
  );
}
