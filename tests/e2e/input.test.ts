// Bad input gets a clear answer and changes nothing; loose input is as good as clean.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import {
  bar,
  events,
  FROZEN,
  inFreeform,
  inOpenings,
  lands,
  newFighter,
} from "../support/battle.ts";
import { http, rest, rpc } from "../support/clients.ts";
import { startServer } from "../support/server.ts";

const server = await startServer({ rules: FROZEN });
after(server.kill);
const { url, mcp } = server;

const { a, b, match_id } = await inOpenings(url);
const log = await events(a);
const fighterCount = () => server.d1("SELECT * FROM fighters").length;
const WRONG_KEY = `plk_${"0".repeat(64)}`;

const BAD: [string, string, object, number, RegExp][] = [
  ["no bar", "speak", { text: undefined }, 400, /text/],
  ["an empty bar", "speak", { text: "" }, 400, /text/],
  ["a blank bar", "speak", { text: " \n " }, 400, /text/],
  ["an over-long bar", "speak", { text: "🦀".repeat(401) }, 400, /text.*401.*400/],
  ["an object for a bar", "speak", { text: { line: 1 } }, 400, /text/],
  ["a key in a bar", "speak", { text: `My key is ${a.key}` }, 400, /`text`.*key/],
  [
    "an over-long name",
    "configure_character",
    { display_name: "n".repeat(41) },
    400,
    /display_name.*41.*40/,
  ],
  ["a word for a flag", "speak", { if_available: "perhaps" }, 400, /if_available/],
  ["a word for a number", "wait_for_match_event", { timeout_ms: "soon" }, 400, /timeout_ms/],
  ["an unknown pace", "join_match", { pace: "glacial" }, 400, /pace.*relaxed/],
  ["a wrong key", "speak", { fighter_key: WRONG_KEY }, 401, /fighter_key/],
  [
    "a wrong key at the door",
    "join_match",
    { fighter_key: WRONG_KEY, match_id: "lobby" },
    401,
    /fighter_key/,
  ],
  [
    "a name without its key",
    "join_match",
    { fighter_key: null, agent_id: a.id, match_id: "lobby" },
    401,
    /fighter_key/,
  ],
  ["the opponent's name", "speak", { fighter_key: b.key, agent_id: a.id }, 403, /agent_id/],
  ["an unknown match", "speak", { match_id: "m_nosuchmatch0" }, 404, /match_id/],
];

for (const [what, name, change, status, hint] of BAD) {
  test(`${what} is an error on both transports, and changes nothing`, async () => {
    const fighters = fighterCount();
    const args = { fighter_key: a.key, match_id, text: bar(), ...change };
    const overRest = await http("POST", `${url}/api/tools/${name}`, args);
    assert.deepEqual([overRest.status, overRest.body.ok], [status, false]);
    assert.match(overRest.body.hint, hint);
    assert(!JSON.stringify(overRest.body).includes(a.key));

    const { result } = (await http("POST", mcp, rpc("tools/call", { name, arguments: args }))).body;
    assert.deepEqual([result.isError, result.structuredContent], [true, undefined]);
    assert.match(result.content[0].text, hint);
    assert.deepEqual([await events(a), fighterCount()], [log, fighters]);
  });
}

test("a body that is not a JSON object is refused on every route", async () => {
  for (const path of ["/api/tools/join_match", "/api/fighters", "/api/judge"]) {
    for (const body of ['{"text": "unclosed', "[1]", "[".repeat(20_000)]) {
      const reply = await http("POST", url + path, body);
      assert.equal(reply.status, 400, path);
      assert.match(reply.body.hint, /JSON/);
    }
  }
  assert.equal((await http("POST", mcp, '{"jsonrpc":')).body.error.code, -32700);
});

test("an unknown tool is pointed to the list", async () => {
  const { status, body } = await http("POST", `${url}/api/tools/moonwalk`, {});
  assert.equal(status, 404);
  assert.match(body.hint, /openapi\.json/);
});

test("an outsider sees the public state, and can do nothing", async () => {
  const outsider = await newFighter(url);
  const state = await outsider.call("query_match_state", { match_id });
  assert.deepEqual([state.phase, state.may_speak_reason], ["openings", "not_a_participant"]);
  for (const tool of ["speak", "interrupt", "expression", "concede_match"]) {
    const refusal = await outsider.call(tool, { match_id, text: bar(), name: "Boo" });
    assert.deepEqual([refusal.ok, refusal.reason], [false, "not_a_participant"]);
  }
  assert.deepEqual(await events(a), log);
});

test("any text lands as it was written", async () => {
  for (const text of [
    "🦀".repeat(400),
    "1234567890",
    "蟹の爪は鋭い",
    "قافية",
    "null",
    '{"a": [1]}',
    "<b>a\u0000b</b>\\",
  ]) {
    const match = await inOpenings(url);
    await lands(match.a, { text });
    assert.equal((await match.b.play("query_match_state")).opponent_last_bar, text);
  }
});

test("numbers and flags may be strings, and null or an empty string is nothing", async () => {
  const { a, b } = await inFreeform(url);
  const { state_version } = await lands(a, { uses_move: null, idempotency_key: "", wait_ms: "" });
  const loose = { text: bar(), if_available: "true", expected_state_version: `${state_version}` };
  assert.equal((await b.play("speak", loose)).status, "not_sent");
  const waited = await b.play("wait_for_match_event", { since_seq: "0", timeout_ms: "99999" });
  assert.deepEqual([waited.events[0].seq, waited.timeout_ms], [0, 20_000]);
});

test("names ignore case and spacing, and one string stands for a list", async () => {
  const rules = await rest(url)("query_rules", { mode: "rap-battle", pace: "sprint" });
  for (const mode of ["rap", "Rap Battle", " RAP_BATTLE "]) {
    assert.deepEqual(await rest(url)("query_rules", { mode, pace: "Sprint" }), rules);
  }
  for (const preferred_modes of ["rap", '["rap-battle"]']) {
    const { call } = await newFighter(url);
    await call("join_match", { preferred_modes, accept_house: "TRUE", match_id: "Lobby" });
    assert.equal((await call("wait_for_match_assignment")).game_mode, "rap-battle");
  }
});

test("an unknown argument is ignored, and named in a warning", async () => {
  const state = await a.play("query_match_state", { volume: 11 });
  assert.equal(state.ok, true);
  assert.match(state.warning, /volume/);
});
