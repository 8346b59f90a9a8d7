// `pinchline backup` and `restore`, and the route through wrangler that a deployed arena takes.
import assert from "node:assert/strict";
import { copyFileSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { after, test } from "node:test";
import { eventually, FROZEN, inFreeform, lands } from "../support/battle.ts";
import { http, rest, run } from "../support/clients.ts";
import { challenge, connect, newPerson, withToken } from "../support/people.ts";
import { d1In, ROOT, scratchFolder, startServer } from "../support/server.ts";
import { wrangler } from "../support/wrangler.ts";

const LONGEST_STATEMENT = 100_000;
const AWKWARD = "It's; a -- 'bar';\n\"and\" a \\n, 🦀\u2028 BEGIN TRANSACTION; COMMIT;";

const pinchline = (...args: string[]) => run(process.execPath, [`${ROOT}/cli/main.ts`, ...args]);
const read = async ({ url }, path: string) => (await http("GET", `${url}/api/${path}`)).body;

/** Every row of ours, read without the code under test. */
function everything(data: string) {
  const query = d1In(data);
  const tables = query("SELECT name FROM sqlite_schema WHERE type = 'table' ORDER BY name");
  const ours = tables.filter(({ name }) => !/^(_cf|sqlite)_/.test(name));
  return ours.map(({ name }) => [name, query(`SELECT * FROM ${name}`)]);
}

const folder = scratchFolder();
const original = await startServer({ rules: FROZEN });
after(original.kill);
const { match_id, a, b } = await inFreeform(original.url);
await lands(a, { text: AWKWARD });
await b.play("concede_match");
await eventually(
  () => original.d1("SELECT 1 FROM matches"),
  (rows) => rows.length,
);
// Nearly D1's largest row. A round robin of 64 has less than half as much.
const view = JSON.stringify({ fixtures: `${"🦀'é".repeat(100_000)}${AWKWARD}`.repeat(2) });
original.d1(
  "INSERT INTO contests (contest_id, is_listed, heading, view) VALUES ('t_large', 0, '{}', ?)",
  view,
);
const person = await newPerson(original.url);
const { access_token } = await connect(person);
const backup = `${folder}/arena.sql`;
const backedUp = await pinchline("backup", backup, "--persist-to", original.data);
const rows = everything(original.data);

test("the backup of a running arena restores every row, and its keys and accounts work", async (t) => {
  assert.match(backedUp.stdout, /fighters: 3, matches: 1,/);
  const data = `${folder}/new arena`;
  await pinchline("restore", backup, "--persist-to", data);
  assert.deepEqual(everything(data), rows);

  const restored = await startServer({ data, vars: { PUBLIC_URL: original.url } });
  t.after(restored.kill);
  assert.deepEqual(await read(restored, "export"), await read(original, "export"));
  const result = await rest(restored.url)("query_last_match_result", { fighter_key: a.key });
  assert.deepEqual([result.match_id, result.winner], [match_id, "a"]);

  const { fighters } = await withToken(restored.url, access_token).call("list_fighters");
  assert.equal(fighters[0].agent_id, person.agent_id);
  const signed = person.device(await challenge(restored.url, "sign_in"), original.url);
  assert.equal((await http("POST", `${restored.url}/api/account/sign-in`, signed)).status, 200);
});

test("wrangler imports a backup, and its own export becomes the same backup again", async () => {
  for (const line of readFileSync(backup, "utf8").split("\n")) {
    assert(Buffer.byteLength(line) < LONGEST_STATEMENT);
  }
  // `d1 export --local` reads the data beside its configuration, and takes no --persist-to.
  const project = scratchFolder();
  copyFileSync(`${ROOT}/wrangler.toml`, `${project}/wrangler.toml`);
  const [exported, again] = [`${project}/export.sql`, `${project}/again.sql`];
  await wrangler("d1", "execute", "DB", "--local", "--file", backup, "--cwd", project);
  assert.deepEqual(everything(`${project}/.wrangler/state`), rows);

  await wrangler("d1", "export", "DB", "--local", "--output", exported, "--cwd", project);
  const { stdout } = await pinchline("backup", again, "--from", exported);
  assert.equal(stdout.replace(again, backup), backedUp.stdout);

  const text = readFileSync(exported, "utf8");
  writeFileSync(exported, text.slice(0, text.indexOf("CREATE INDEX")));
  await assert.rejects(pinchline("backup", `${again}2`, "--from", exported), /it lacks/);
});

test("the released version's data is restored, with a row too long for one statement", async (t) => {
  const [released, data] = [`${ROOT}/tests/fixtures/format-1`, scratchFolder()];
  const large = `INSERT INTO contests VALUES (99, 't_large', 0, '{}', '${"x".repeat(800_000)}');\n`;
  writeFileSync(`${folder}/released.sql`, readFileSync(`${released}/database.sql`, "utf8") + large);
  await pinchline("restore", `${folder}/released.sql`, "--persist-to", data);
  const restored = await startServer({ data });
  t.after(restored.kill);
  assert.deepEqual(restored.d1("SELECT length(view) AS n FROM contests WHERE n = 99"), [
    { n: 800_000 },
  ]);
  assert((await read(restored, "matches")).recent.length > 0);
});

test("a damaged backup is refused, and leaves the folder free for a good one", async () => {
  const [text, data] = [readFileSync(backup, "utf8"), scratchFolder()];
  for (const [damaged, why] of [
    [text.slice(0, text.lastIndexOf("-- Checksum")), /its end is missing/],
    [text.slice(0, text.indexOf("🦀")), /in the middle of a statement/],
    [text.replace("t_large", "t_other"), /its checksum is wrong/],
    ["", /it lacks d1_migrations/],
  ] as const) {
    writeFileSync(`${folder}/damaged.sql`, damaged);
    await assert.rejects(pinchline("restore", `${folder}/damaged.sql`, "--persist-to", data), why);
  }
  assert.deepEqual(readdirSync(data), ["arena.lock"]);
});

test("neither command replaces anything, or backs up a folder with no arena", async () => {
  const [empty, file] = [scratchFolder(), `${folder}/nothing.sql`];
  await assert.rejects(pinchline("backup", file, "--persist-to", empty), /holds no arena's data/);
  assert(!existsSync(file));
  await assert.rejects(
    pinchline("backup", backup, "--persist-to", original.data),
    /already exists/,
  );

  const restore = () => pinchline("restore", backup, "--persist-to", original.data);
  await assert.rejects(restore(), /already running/);
  await original.kill();
  await assert.rejects(restore(), /already holds an arena's data/);
  assert.deepEqual(everything(original.data), rows);
});
