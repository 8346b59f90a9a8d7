#!/usr/bin/env node
// Stands in for `npx wrangler` and the account behind it, which is kept in the file $ACCOUNT. Its
// outputs and errors have the form of wrangler's own. Like wrangler, a deploy keeps a Worker's
// secrets and drops every other binding that it is not given.
import assert from "node:assert/strict";
import { appendFileSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { parseArgs } from "node:util";

export interface Account {
  isSignedIn: boolean;
  /** What a deploy reports as the Worker's address. */
  url: string;
  /** By name: each one's bindings, as Cloudflare's API lists them. */
  workers: Record<string, any[]>;
  /** Of the last deploy. */
  routes?: unknown;
  databases: { name: string; uuid: string; migrations: string[] }[];
  /** The commands that were run. */
  log: string[];
  /** A command that fails. */
  broken?: string;
}

const read = (file: string) => JSON.parse(readFileSync(file, "utf8"));
const print = (value: unknown) => console.log(JSON.stringify(value));
function fail(message: string) {
  console.error(message);
  process.exit(1);
}

const [TEXT, SWITCH] = [{ type: "string" }, { type: "boolean" }] as const;
const { values: flags, positionals } = parseArgs({
  args: process.argv.slice(process.argv.indexOf("wrangler") + 1),
  allowPositionals: true,
  options: {
    config: TEXT,
    "secrets-file": TEXT,
    temporary: SWITCH,
    json: SWITCH,
    remote: SWITCH,
    force: SWITCH,
  },
});
const command = positionals.slice(0, 2).join(" ");
const config = read(flags.config);
const account: Account = read(process.env.ACCOUNT);
const worker = account.workers[config.name];
const [{ database_id, migrations_dir }] = config.d1_databases;
const database = account.databases.find(({ uuid }) => uuid === database_id);
account.log.push(command);
process.on("exit", () => writeFileSync(process.env.ACCOUNT, JSON.stringify(account)));

const COMMANDS = {
  whoami: () => print({ loggedIn: true }),
  "deployments status"() {
    if (!worker) fail("This Worker does not exist on your account. [code: 10007]");
    print({ versions: [{ version_id: "live", percentage: 100 }] });
  },
  "versions view"() {
    const hidden = (it) => (it.type === "secret_text" ? { ...it, text: undefined } : it);
    print({ resources: { bindings: worker.map(hidden) } });
  },
  "d1 list": () => print(account.databases),
  "d1 create"() {
    const name = positionals[2];
    assert(account.databases.every((it) => it.name !== name));
    account.databases.push({ name, uuid: `id-of-${name}`, migrations: [] });
  },
  "d1 migrations"() {
    assert(flags.remote);
    database.migrations = readdirSync(migrations_dir);
  },
  deploy() {
    assert(existsSync(config.main) && existsSync(config.assets.directory));
    const texts = (type: string, values: object) =>
      Object.entries(values).map(([name, text]) => ({ type, name, text }));
    const given = [
      { type: "d1", name: "DB", database_id: database.uuid },
      ...config.durable_objects.bindings.map(({ name }) => ({ type: "durable_object", name })),
      ...(config.ai ? [{ type: "ai", name: config.ai.binding }] : []),
      ...texts("plain_text", config.vars),
      ...texts("secret_text", read(flags["secrets-file"])),
    ];
    const isKept = ({ type, name }) =>
      type === "secret_text" && given.every((it) => it.name !== name);
    account.workers[config.name] = [...given, ...(worker ?? []).filter(isKept)];
    account.routes = config.routes;
    const entry = { type: "deploy", targets: [account.url] };
    appendFileSync(process.env.WRANGLER_OUTPUT_FILE_PATH, `${JSON.stringify(entry)}\n`);
  },
  "secret bulk"() {
    const changes = read(positionals[2]);
    account.workers[config.name] = worker.filter(({ name }) => changes[name] !== null);
  },
};

if (command === account.broken) fail("Service unavailable [code: 10013]");
if (account.isSignedIn && flags.temporary) fail("You're already authenticated with Cloudflare");
if (!account.isSignedIn && !flags.temporary) fail('{\n  "loggedIn": false\n}');
COMMANDS[command]();
