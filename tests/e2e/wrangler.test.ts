// Wrangler works on the project as it stands, with none of our scripts in front.
import assert from "node:assert/strict";
import { test } from "node:test";
import { unstable_readConfig } from "wrangler";
import { assertJudged, finish, JOIN, QUICK } from "../support/battle.ts";
import { http, rest } from "../support/clients.ts";
import { connect, newPerson } from "../support/people.ts";
import { listen, ROOT, scratchFolder } from "../support/server.ts";
import { OFFLINE, WRANGLER, wrangler } from "../support/wrangler.ts";

test("wrangler deploy --dry-run makes a bundle within Cloudflare's 64 MiB", async (t) => {
  const { stdout } = await wrangler("deploy", "--dry-run", "--outdir", scratchFolder());
  const kibibytes = Number(/Total Upload: ([\d.]+) KiB/.exec(stdout)[1]);
  t.diagnostic(`${kibibytes} KiB`);
  assert(kibibytes < 64 * 1024);
});

test("a deploy keeps the arena's log, and no line for each request", () => {
  const { observability } = unstable_readConfig({ config: `${ROOT}/wrangler.toml` });
  assert.deepEqual([observability.enabled, observability.logs.invocation_logs], [true, false]);
});

test("wrangler dev names the command that migrates D1, and then serves a battle and a sign-in", async (t) => {
  const data = ["--persist-to", scratchFolder()];
  const flags = ["--port", "0", "--inspector-port", "0", "--var", `RULES:${JSON.stringify(QUICK)}`];
  const { url, kill } = await listen(WRANGLER, ["dev", ...data, ...flags], OFFLINE);
  t.after(kill);

  const early = await http("POST", `${url}/api/fighters`, { display_name: "Early" });
  assert.match(early.body.hint, /migrations apply/);

  await wrangler("d1", "migrations", "apply", "DB", "--local", ...data);
  const results = await Promise.all([finish(rest(url), JOIN), finish(rest(url), JOIN)]);
  results.forEach(assertJudged);
  assert((await (await connect(await newPerson(url))).call("join_match")).ok);
});
