// `pinchline check` on real arenas, and each of its checks failing.
import assert from "node:assert/strict";
import { after, describe, test } from "node:test";
import { launch } from "../../cli/launch.ts";
import { originOf } from "../../cli/settings.ts";
import { http, run } from "../support/clients.ts";
import { inFrontOf } from "../support/front.ts";
import { ROOT, scratchFolder, startServer } from "../support/server.ts";
import { standInModel } from "../support/stand-in-model.ts";

const arena = await startServer({
  bare: false,
  vars: { REGISTRATION: "invite", RATE_LIMITS: "on" },
});
after(arena.kill);

/** The command's exit status and output, and the names of the checks that did not pass. */
async function check(address: string) {
  const ran = await run(process.execPath, [`${ROOT}/cli/main.ts`, "check", address]).catch(
    (error) => error,
  );
  const named = (status: string) =>
    [...ran.stdout.matchAll(new RegExp(`^  ${status} +(.+?)  `, "gm"))].map(([, name]) => name);
  const output: string = ran.stdout + ran.stderr;
  return { code: ran.code ?? 0, output, failed: named("FAIL"), skipped: named("skip") };
}

describe("pinchline check", { concurrency: true }, () => {
  test("a closed arena passes, and shows no trace of it", async () => {
    const { code, output, skipped } = await check(` ${new URL(arena.url).host}/mcp/ `);
    assert.deepEqual([code, skipped], [0, []], output);
    assert.match(output, /The embedded judge agrees with \d of 8/);
    const { live_total, live, recent } = (await http("GET", `${arena.url}/api/matches`)).body;
    assert.deepEqual([live_total, live, recent], [0, [], []]);
    assert.deepEqual(arena.d1("SELECT 1 FROM fighters UNION SELECT 1 FROM matches"), []);
  });

  test("what a firewall or a proxy breaks is named, with what to do, and a rate limit is no failure", async (t) => {
    const front = await inFrontOf(t, arena.url, ({ url, headers }) => {
      const agent = headers["user-agent"];
      if (agent === "Claude-User") return { status: 403, body: "error code: 1010" };
      if (agent.startsWith("openai"))
        return { status: 200, headers: { "cf-mitigated": "challenge" }, body: "Just a moment" };
      if (url === "/api/check/judge")
        return { status: 429, body: '{"error":"rate_limited","hint":"Too often."}' };
      const isLost = headers.upgrade || /site\.js|oauth-authorization-server/.test(url);
      return isLost && { status: 404, body: "" };
    });
    const { code, output, failed, skipped } = await check(front);
    assert.deepEqual(
      [code, failed, skipped],
      [1, ["Site", "Clients", "Sign-in", "Socket"], ["Judge", "Alarm"]],
      output,
    );
    assert.match(output, /For Claude and ChatGPT, .*1010.*\n.*Bot Fight Mode/);
  });

  test("alarms that never fire and a judge that cannot tell bars apart both fail", async (t) => {
    const scores = JSON.stringify({ bars: 2, flow: 2, burn: 2, callback: 2 });
    const { endpoint, requests } = await standInModel(t, () => scores);
    const { url, stop } = await launch({
      port: 0,
      persistTo: scratchFolder(),
      vars: { JUDGE: "openai", JUDGE_URL: endpoint, JUDGE_MODEL: "stand-in" },
      wrapper: "tests/support/no-alarms.js",
      quiet: true,
    });
    t.after(stop);
    const { output, failed, skipped } = await check(url);
    assert.deepEqual([failed, skipped], [["Judge", "Alarm"], ["Sign-in"]], output);
    assert.match(output, /stand-in agrees with \d of 8.*\n.*no better than chance/);
    assert.equal(requests.length, 16);
  });

  test("an arena that cannot hold a match, or whose judge is down, fails those checks", async (t) => {
    const { endpoint } = await standInModel(t, () => 401);
    const judge = { JUDGE: "openai", JUDGE_URL: endpoint, JUDGE_MODEL: "stand-in" };
    const { url, kill } = await startServer({
      bare: false,
      vars: { ...judge, MAX_LIVE_MATCHES: "0", PUBLIC_URL: "https://localhost" },
    });
    t.after(kill);
    const { output, failed } = await check(url);
    assert.deepEqual(failed, ["Sign-in", "Judge", "Combat", "Brawl", "Rap battle"], output);
    assert.match(output, /sent to https:\/\/localhost to sign in.*scored only 0 of 8.*is full/s);
  });

  test("whatever is not a healthy arena fails at once", async (t) => {
    const unmigrated = { ok: false, error: "not_migrated", hint: "It lacks a migration." };
    for (const [answer, why] of [
      [{ status: 200, body: "<h1>Hello</h1>" }, /not an arena's answer/],
      [{ status: 302, headers: { Location: "/login" }, body: "" }, /redirects to \/login/],
      [{ status: 503, body: "error code: 1102" }, /CPU time/],
      [{ status: 503, body: JSON.stringify(unmigrated) }, /lacks a migration.*\n.*Deploying again/],
    ] as const) {
      const { code, output, failed } = await check(await inFrontOf(t, arena.url, () => answer));
      assert.deepEqual([code, failed], [1, ["Health"]]);
      assert.match(output, why);
    }
  });
});

test("an arena's address may be typed in any usual way", () => {
  for (const typed of ["Arena.example", " https://arena.example/ ", "arena.example/mcp/me"])
    assert.equal(originOf(typed), "https://arena.example");
  assert.equal(originOf("127.0.0.1:8787"), "http://127.0.0.1:8787");
  assert.equal(originOf("1.arena.example"), "https://1.arena.example");
  assert.throws(() => originOf("ftp://arena.example"), /not an arena's address/);
});
