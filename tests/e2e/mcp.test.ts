// The tool list, session binding and batches.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { assertJudged, bar, finish, JOIN, newFighter, paired, QUICK } from "../support/battle.ts";
import { bearer, http, rawSession, rest, rpc } from "../support/clients.ts";
import { startServer } from "../support/server.ts";

const { url, mcp, kill } = await startServer({ rules: QUICK });
after(kill);

const ask = async (method: string, params = {}, headers = {}) =>
  (await http("POST", mcp, rpc(method, params), headers)).body.result;

test("the tool list is small, and flat enough for every model API", async () => {
  const { tools } = await ask("tools/list");
  const shown = tools.map(({ name, description, inputSchema }) => ({
    name,
    description,
    inputSchema,
  }));
  assert(Buffer.byteLength(JSON.stringify(shown)) <= 24_000);
  for (const { name, description, inputSchema, annotations } of tools) {
    assert(description.length <= 700, name);
    assert.equal(inputSchema.type, "object", name);
    assert.doesNotMatch(JSON.stringify(inputSchema), /"(\$ref|anyOf|oneOf|allOf)"/, name);
    if (/^(query|wait)_/.test(name)) assert.equal(annotations.readOnlyHint, true, name);
  }
});

test("the instructions teach the loop in under 2,048 characters", async () => {
  const { instructions } = await ask("initialize");
  assert(instructions.length < 2048);
  for (const word of ["join_match", "next_call", "fighter_key"])
    assert(instructions.includes(word), word);
});

test("a tool gives one result as structured content, as text and over REST", async () => {
  const reply = await ask("tools/call", { name: "query_rules" });
  assert.deepEqual(JSON.parse(reply.content[0].text), reply.structuredContent);
  assert.deepEqual(await rest(url)("query_rules"), reply.structuredContent);
});

test("a key may travel as a bearer token", async () => {
  const { id, key } = await newFighter(url);
  const reply = await ask("tools/call", { name: "query_my_next_match" }, bearer(key));
  assert.equal(reply.structuredContent.next_call.arguments.agent_id, id);
});

test("a bound session plays a whole battle without its key", async () => {
  const sessions = [await rawSession(mcp), await rawSession(mcp)];
  const keyless = (session) => (tool, args) =>
    session.call(tool, { ...args, fighter_key: undefined });
  const results = await Promise.all(sessions.map((session) => finish(keyless(session), JOIN)));
  results.forEach(assertJudged);
});

test("reads and waits bind no session", async () => {
  const { a } = await paired(url);
  const session = await rawSession(mcp);
  for (const tool of ["wait_for_match_assignment", "query_match_state"]) {
    await session.call(tool, { fighter_key: a.key });
  }
  await assert.rejects(session.call("speak", { text: bar() }), /fighter_key/);
});

test("a session bound in mid-match acts in it until the session is deleted", async () => {
  const { a, match_id } = await paired(url);
  const session = await rawSession(mcp);
  await assert.rejects(session.call("join_match", { match_id }), /fighter_key/);
  await session.call("join_match", { fighter_key: a.key, match_id });
  assert.equal((await session.call("query_match_state", { match_id })).your_slot, "a");

  assert.equal((await session.close()).status, 204);
  await assert.rejects(session.call("concede_match", { match_id }), /fighter_key/);
  assert.equal((await a.play("query_match_state")).phase, "waiting");
});

test("a 2025-03-26 batch runs in order, so its first call can bind the session", async () => {
  const session = await rawSession(mcp, "2025-03-26");
  const tools = ["join_match", "query_my_next_match", "leave_queue"];
  const { body } = await session.post(tools.map((name, id) => rpc("tools/call", { name }, id)));
  assert.deepEqual(
    body.map(({ id }) => id),
    [0, 1, 2],
  );
  const states = body.map(({ result }) => result.structuredContent.queue_state);
  assert.deepEqual(states, ["queued", "queued", "not_queued"]);
});
