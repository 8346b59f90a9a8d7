// schemathesis drives every route from /openapi.json, as a fighter in a live match of each kind.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import path from "node:path";
import { after, test } from "node:test";
import { FROZEN, inFreeform, newFighter } from "../support/battle.ts";
import { run } from "../support/clients.ts";
import { scratchFolder, startServer } from "../support/server.ts";

const server = await startServer({ rules: FROZEN });
after(server.kill);

// Loose input is accepted on purpose, so the checks that bad data is rejected are left out.
const CHECKS =
  "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance";
const EXAMPLES = process.env.SCHEMATHESIS_EXAMPLES ?? "4";
/** These would end the match or the key that the other routes need. */
const LAST = "^(concede_match|delete_fighter|rotate_key)$";

async function assertConforms(key: string, ids: Record<string, string>, ...filter: string[]) {
  const folder = scratchFolder();
  // Real ids get past the 404s, and short waits keep the run short.
  const config = Object.entries(ids).map(
    ([prefix, id]) =>
      `[[operations]]\ninclude-path-regex = "^${prefix}"\nparameters = { id = "${id}" }\n`,
  );
  writeFileSync(path.join(folder, "schemathesis.toml"), config.join("\n"));
  const flags = [
    "--checks",
    CHECKS,
    "--phases",
    "fuzzing",
    "--max-examples",
    EXAMPLES,
    "--seed",
    "1",
  ];
  const { stdout } = await run(
    process.env.SCHEMATHESIS,
    [
      "run",
      `${server.url}/openapi.json`,
      ...flags,
      "--suppress-health-check",
      "all",
      "--request-timeout",
      "60",
      "--header",
      `Authorization: Bearer ${key}`,
      ...filter,
    ],
    { cwd: folder, env: { ...process.env, NO_PROXY: "*" } },
  ).catch((error) => assert.fail(error.stdout + error.stderr));
  assert.match(stdout, /Tested: [1-9]/);
}

test("no route answers 5xx or breaks its schema, in a live rap battle and after it", async () => {
  const { a, match_id } = await inFreeform(server.url);
  const { tournament_id } = await a.call("create_tournament", { size: 4 });
  const ids = {
    "/api/fighters/": a.id,
    "/api/matches/": match_id,
    "/m/": match_id,
    "/api/tournaments/": tournament_id,
  };
  await assertConforms(
    a.key,
    ids,
    "--exclude-operation-id-regex",
    `${LAST}|^(mcp|speak|interrupt)$`,
  );
  await a.call("concede_match");
  await assertConforms(
    a.key,
    ids,
    "--include-operation-id-regex",
    "^(speak|interrupt|mcp|export_.*|query_last_match_result|query_fighter_history|rotate_key)$",
  );
});

test("nor do the tools of a brawl", async () => {
  const { id, key, call } = await newFighter(server.url);
  await call("join_match", { preferred_modes: ["brawl"], accept_house: true });
  const tools = "^(query_match_state|watch_match|prepare_for_match|concede_match|delete_fighter)$";
  await assertConforms(key, { "/api/fighters/": id }, "--include-operation-id-regex", tools);
});
