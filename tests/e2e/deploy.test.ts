// `pinchline deploy`, with a stand-in for wrangler. package.test.ts has the real one's dry run.
import assert from "node:assert/strict";
import { cpSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import path from "node:path";
import { after, describe, test } from "node:test";
import { run } from "../support/clients.ts";
import { inFrontOf } from "../support/front.ts";
import { ROOT, scratchFolder, startServer } from "../support/server.ts";
import type { Account } from "../support/stand-in-wrangler.ts";

const SECRET = "an-operator-secret-for-tests";
const MIGRATIONS = readdirSync(`${ROOT}/migrations`);
const CHANGES = /create|migrations|^deploy$|bulk/;

const arena = await startServer({ bare: false });
after(arena.kill);
/** An address at which the closing check fails at once. */
const blocked = await inFrontOf({ after }, arena.url, () => ({ status: 403, body: "" }));

// The stand-in is the only npx on the path, so nothing here can reach Cloudflare.
const bin = scratchFolder();
symlinkSync(`${ROOT}/tests/support/stand-in-wrangler.ts`, `${bin}/npx`);
symlinkSync(process.execPath, `${bin}/node`);
symlinkSync("/bin/sh", `${bin}/sh`);

function newAccount(start: Partial<Account> = {}, root = ROOT) {
  const [file, TMPDIR] = [path.join(scratchFolder(), "account.json"), scratchFolder()];
  let account = { isSignedIn: true, url: blocked, workers: {}, databases: [], ...start };
  return async (flags: string[], secrets = {}) => {
    writeFileSync(file, JSON.stringify({ ...account, log: [] }));
    const env = { PATH: bin, HOME: bin, ACCOUNT: file, TMPDIR, ...secrets };
    const ran = await run(process.execPath, [`${root}/cli/main.ts`, "deploy", ...flags], { env })
      .then((result) => ({ ...result, code: 0 }))
      .catch((error) => error);
    const output: string = ran.stdout + ran.stderr;
    assert(!output.includes(SECRET));
    assert.doesNotMatch(readdirSync(TMPDIR).join(), /pinchline/);
    const left: Account = JSON.parse(readFileSync(file, "utf8"));
    account = left;
    return { ...left, output, code: ran.code, changes: left.log.filter((it) => CHANGES.test(it)) };
  };
}

/** A Worker's settings and secrets, and its database. */
function held(bindings: any[]) {
  const entries = bindings.map((it) => [it.name, it.text ?? it.database_id ?? it.id ?? it.type]);
  return Object.fromEntries(entries.filter(([, value]) => value !== "durable_object"));
}

/** An arena that was restored into another database, and given a setting in the dashboard. */
const running = () => ({
  databases: ["pinchline", "restored"].map((name) => ({
    name,
    uuid: `id-of-${name}`,
    migrations: [],
  })),
  workers: {
    pinchline: [
      { type: "durable_object", name: "LOBBY" },
      { type: "d1", name: "DB", id: "id-of-restored" },
      { type: "plain_text", name: "RATE_LIMITS", text: "off" },
      { type: "plain_text", name: "JUDGE", text: "workers-ai" },
      { type: "secret_text", name: "JUDGE_MODEL", text: "a-model" },
      { type: "secret_text", name: "OPERATOR_SECRET", text: SECRET },
      { type: "plain_text", name: "JUDGE_API_KEY", text: SECRET },
      { type: "plain_text", name: "CUSTOM_DOMAIN", text: "https://Arena.example/" },
    ],
  },
});

describe("pinchline deploy", { concurrency: 2 }, () => {
  test("with no account, it makes the database, migrates it, deploys and checks", async () => {
    const deploy = newAccount({ isSignedIn: false, url: arena.url });
    const refused = await deploy([]);
    assert.match(refused.output, /Nobody is signed in.*--temporary/);

    const flags = ["--temporary", "--name", " Reef ", "--var", "REGISTRATION:invite"];
    const first = await deploy([...flags, "--secret", "OPERATOR_SECRET"], {
      OPERATOR_SECRET: SECRET,
    });
    assert.equal(first.code, 0, first.output);
    assert.deepEqual(first.changes, ["d1 create", "d1 migrations", "deploy"]);
    assert.deepEqual(first.databases[0].migrations, MIGRATIONS);
    assert.deepEqual(held(first.workers.reef), {
      DB: "id-of-pinchline-reef",
      REGISTRATION: "invite",
      OPERATOR_SECRET: SECRET,
    });
    assert.match(first.output, /Claim URL.*The arena works/s);
  });

  test("deploying again keeps every setting, secret and the database, until a flag changes it", async () => {
    const deploy = newAccount(running());
    const again = await deploy([]);
    assert.deepEqual(again.changes, ["d1 migrations", "deploy"]);
    assert.deepEqual(held(again.workers.pinchline), {
      ...held(running().workers.pinchline),
      AI: "ai",
    });
    assert.deepEqual(again.routes, [{ pattern: "arena.example", custom_domain: true }]);
    assert.match(again.output, /Secrets .*JUDGE_API_KEY/);
    assert.equal(again.code, 1);
    assert.match(again.output, /is deployed.*FAIL +Health/s);

    const unset = ["JUDGE", "JUDGE_MODEL", "JUDGE_API_KEY", "CUSTOM_DOMAIN", "RULES"].flatMap(
      (name) => ["--unset", name],
    );
    const changed = await deploy([...unset, "--var", "MAX_QUEUE:5", "--database", "pinchline"]);
    assert.deepEqual(held(changed.workers.pinchline), {
      DB: "id-of-pinchline",
      RATE_LIMITS: "off",
      MAX_QUEUE: "5",
      OPERATOR_SECRET: SECRET,
    });
  });

  test("a bad value, an unreadable deployment or another program's Worker changes nothing", async () => {
    const blog = { workers: { blog: [{ type: "kv_namespace", name: "POSTS" }] } };
    for (const [account, flags, why] of [
      [{}, ["--var", "REGISTRATION:no"], /Nothing was deployed.*REGISTRATION: must be one of/],
      [{ broken: "deployments status" }, [], /code: 10013/],
      [blog, ["--name", "blog"], /blog that is not an arena/],
      [{}, ["--unset", "RATE_LIMIT"], /RATE_LIMIT, which is not a setting/],
      [{}, ["--var", `OPERATOR_SECRET:${SECRET}`], /is a secret.*--secret OPERATOR_SECRET/],
      [{}, ["--secret", `JUDGE_API_KEY=${SECRET}`], /--secret takes only a name/],
    ] as const) {
      const { code, output, changes } = await newAccount({ ...running(), ...account })([...flags]);
      assert.match(output, why);
      assert.deepEqual([code, changes], [1, []]);
    }
  });

  test("in a checkout, wrangler.toml's settings and database win, and an unknown setting is refused", async () => {
    const copy = scratchFolder();
    for (const name of ["package.json", "cli", "migrations", "data/settings.txt"])
      cpSync(`${ROOT}/${name}`, `${copy}/${name}`, { recursive: true });
    for (const name of ["node_modules", "build"]) symlinkSync(`${ROOT}/${name}`, `${copy}/${name}`);
    const declare = (line: string) => {
      const declared = readFileSync(`${ROOT}/wrangler.toml`, "utf8")
        .replace("[vars]", `[vars]\n${line}`)
        .replace("migrations_dir", 'database_id = "id-of-pinchline"\nmigrations_dir');
      writeFileSync(`${copy}/wrangler.toml`, declared);
    };
    const deploy = newAccount(running(), copy);

    declare('CLOSED = "yes"');
    assert.match((await deploy([])).output, /wrangler.toml has CLOSED/);
    declare('RATE_LIMITS = "on"');
    const { DB, RATE_LIMITS, JUDGE } = held((await deploy([])).workers.pinchline);
    assert.deepEqual([DB, RATE_LIMITS, JUDGE], ["id-of-pinchline", "on", "workers-ai"]);
  });
});
