// The npm package, installed from its tarball into an empty folder and run without Rust.
import assert from "node:assert/strict";
import { existsSync, readdirSync, statSync, symlinkSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { bar } from "../support/battle.ts";
import { http, run } from "../support/clients.ts";
import { connect, newPerson } from "../support/people.ts";
import { listen, ROOT, scratchFolder } from "../support/server.ts";
import { standInModel } from "../support/stand-in-model.ts";

const [folder, home] = [scratchFolder(), scratchFolder()];
// The Worker is built already, and other tests are using it.
await run(process.execPath, ["scripts/package.ts"], { cwd: ROOT });
const pack = ["pack", "--ignore-scripts", "--silent", "--pack-destination", home];
const tarball = path.join(home, (await run("npm", pack, { cwd: ROOT })).stdout.trim());
await run("npm", ["install", "--prefix", folder, "--prefer-offline", "--no-audit", tarball]);

const bin = `${folder}/node_modules/.bin/pinchline`;
const env = {
  PATH: `${path.dirname(process.execPath)}:/bin`,
  HOME: home,
  XDG_DATA_HOME: "",
  XDG_CONFIG_HOME: "",
};
const pinchline = (...args: string[]) => run(bin, args, { cwd: folder, env });

test("it needs neither wrangler nor the checkout to show a battle", async () => {
  assert(!existsSync(`${folder}/node_modules/wrangler`));
  assert.match((await pinchline("demo", "--port", "0")).stdout, /^Winner: /m);
});

test("a model fights on an arena in the user's data folder, whose backup then serves the replay and a sign-in", async (t) => {
  const { endpoint } = await standInModel(t, bar);
  const flags = ["--model", "packed", "--endpoint", endpoint, "--pace", "sprint", "--port", "0"];
  const { stdout } = await pinchline("fight", ...flags);
  assert.match(stdout, /--persist-to "[^"]+arena"$/m);
  const [, match_id] = /\/m\/(\w+)/.exec(stdout);
  const { stdout: found } = await run("find", [home, "-name", "keys.jsonl"]);
  assert.equal(statSync(found.trim()).mode & 0o777, 0o600);

  await pinchline("backup", "arena.sql");
  await pinchline("restore", "arena.sql", "--persist-to", "restored");
  const { url, kill } = await listen(
    bin,
    ["--port", "0", "--persist-to", `${folder}/restored`],
    env,
  );
  t.after(kill);
  assert.equal((await http("GET", `${url}/api/matches/${match_id}`)).body.phase, "complete");
  const page = await (await fetch(`${url}/m/${match_id}`)).text();
  assert.match(page, /<title>.*packed/);
  const [, script] = /<script[^>]* src="(.*?)"/.exec(page);
  assert.match((await fetch(url + script)).headers.get("Content-Type"), /javascript/);
  assert((await (await connect(await newPerson(url))).call("join_match")).ok);
});

test("wrangler bundles it for a deploy with every module, and with the migrations beside it", async () => {
  // npx would fetch wrangler, but finds the checkout's in the folder that the command runs in.
  const cwd = scratchFolder();
  symlinkSync(`${ROOT}/node_modules`, `${cwd}/node_modules`);
  const flags = ["--dry-run", "--temporary", "--name", "reef", "--var", "MAX_QUEUE:5"];
  flags.push("--var", "CUSTOM_DOMAIN:reef.example");
  const offline = {
    ...env,
    npm_config_offline: "true",
    npm_config_update_notifier: "false",
    NO_COLOR: "1",
  };
  const { stdout } = await run(bin, ["deploy", ...flags], { cwd, env: offline });
  for (const name of ["index_bg.wasm", ...readdirSync(`${ROOT}/build/lazy`)])
    assert(stdout.includes(name), name);
  assert.match(stdout, /Read \d+ files from .*node_modules\/pinchline\/build\/site/);
  assert.match(stdout, /env\.DB \(pinchline-reef\).*env\.MAX_QUEUE \("5"\)/s);
  const [packed, own] = [`${folder}/node_modules/pinchline`, ROOT];
  assert.deepEqual(readdirSync(`${packed}/migrations`), readdirSync(`${own}/migrations`));
});

test("its site is within a temporary account's 1,000 files of 5 MiB each", () => {
  const site = `${folder}/node_modules/pinchline/build/site`;
  const names = readdirSync(site, { recursive: true });
  assert(names.length <= 1000);
  for (const name of names) assert(statSync(`${site}/${name}`).size <= 5 * 2 ** 20, name);
});

test("on a Node that is too old, it says so", async () => {
  const pretend =
    'data:text/javascript,Object.defineProperty(process.versions,"node",{value:"22.9.0"})';
  const started = run(process.execPath, ["--import", pretend, bin, "--port", "0"], { env });
  await assert.rejects(started, /needs Node 22\.19 or later/);
});
