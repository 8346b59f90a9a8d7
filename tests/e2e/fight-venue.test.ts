// How `pinchline fight` finds an arena, keeps its fighters there, and gets them into matches.
import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { describe, test } from "node:test";
import { findOrStart } from "../../cli/arena.ts";
import { callsTo } from "../../cli/fight/run/calls.ts";
import { keyFor } from "../../cli/fight/run/keys.ts";
import { bar, eventually, finish, newFighter } from "../support/battle.ts";
import { bearer, http, rest, run } from "../support/clients.ts";
import {
  API_KEY,
  COMBAT,
  HOUSE,
  isTrial,
  models,
  NEVER,
  startFightArena,
} from "../support/fight-command.ts";
import { ROOT, scratchFolder, startServer } from "../support/server.ts";
import { standInModel } from "../support/stand-in-model.ts";

const { server, fight, outcome, resultOf } = await startFightArena();

describe("on an arena", { concurrency: 3 }, () => {
  test("closed registration takes a code, which is spent only on a new fighter", async (t) => {
    const OPERATOR_SECRET = "an-operator-secret-for-tests";
    const { url, kill } = await startServer({ vars: { REGISTRATION: "invite", OPERATOR_SECRET } });
    t.after(kill);
    const issued = await http("POST", `${url}/api/operator/invites`, {}, bearer(OPERATOR_SECRET));
    const { endpoint } = await standInModel(t, () => "Move: jab");
    const keys = `${scratchFolder()}/keys.jsonl`;
    const model = "a-model-whose-name-is-longer-than-an-arena-allows";
    const flags = [...models(model), ...HOUSE, ...COMBAT, "--server", url];

    await assert.rejects(fight(endpoint, flags, keys), /give it with --registration-code/);
    flags.push("--registration-code", issued.body.registration_code);
    for (const _ of ["new", "again"])
      assert.match((await fight(endpoint, flags, keys)).stdout, /^a-model-whose-name~/m);
  });

  test("a model plays the house, and its fighter's key is kept private and used again", async (t) => {
    const { endpoint, requests } = await standInModel(t, () => `${bar()}\nSignature: pinch`);
    const keys = `${scratchFolder()}/new/keys.jsonl`;
    const move = ["--signature-move", "Pinch: Nips the rival"];
    const flags = ["--model", "org/solo", "--api-key-env", "STAND_IN_KEY", ...move, ...HOUSE];
    const { stdout, stderr } = await fight(endpoint, flags, keys);
    assert.match(stdout, /^solo: \d+ \(bars \d/m);
    assert.match(stdout, /^solo (won|lost|drew) \d+-\d+ against .* http:.*\/m\/\w+$/m);
    assert.equal(statSync(keys).mode & 0o777, 0o600);
    assert(requests.every(({ authorization }) => authorization === `Bearer ${API_KEY}`));
    assert.doesNotMatch(stdout + stderr + JSON.stringify(requests), /plk_/);
    const { transcript } = await resultOf(stdout);
    assert.equal(transcript[0].uses_move, "Pinch");
    for (const { text } of transcript.slice(0, -2))
      assert(requests.at(-1).user.includes(JSON.stringify(text)));

    // A key from another arena that once had this address is passed over, and not lost.
    const kept = readFileSync(keys, "utf8");
    const both = kept.replace(/plk_\w+/, `plk_${"0a".repeat(32)}`) + kept;
    writeFileSync(keys, both);
    await fight(endpoint, flags, keys);
    assert.equal(readFileSync(keys, "utf8"), both);
  });

  test("an arena and a program that the command started do not outlive it, however it is killed", async () => {
    const folder = scratchFolder();
    const places = ["--port", "0", "--persist-to", folder, "--keys", `${folder}/keys`];
    const agent = `echo $$ $PINCHLINE_URL > ${folder}/seen; exec sleep 600`;
    const killed = run(process.execPath, [
      `${ROOT}/cli/main.ts`,
      "fight",
      "--agent",
      agent,
      ...places,
    ]);
    const seen = () => existsSync(`${folder}/seen`) && readFileSync(`${folder}/seen`, "utf8");
    const [pid, url] = (await eventually(seen, Boolean)).trim().split(" ");
    killed.child.kill("SIGKILL");
    await assert.rejects(killed);
    const isGone = (answer) =>
      answer.then(
        () => false,
        () => true,
      );
    await eventually(() => isGone(fetch(url)), Boolean);
    const state = () => run("ps", ["-o", "state=", "-p", pid]).catch(() => ({ stdout: "Z" }));
    await eventually(state, ({ stdout }) => stdout.startsWith("Z"));
  });

  test("Ctrl-C concedes, and a second run does not disturb a match that is on", async (t) => {
    const { endpoint, requests } = await standInModel(t, (it) => (isTrial(it) ? "OK" : NEVER));
    const args = [endpoint, ["--model", "busy", ...HOUSE], `${scratchFolder()}/keys`] as const;
    const first = fight(...args);
    await eventually(() => requests.length > 1, Boolean);
    await assert.rejects(fight(...args), /busy is already queued or playing/);
    first.child.kill("SIGINT");
    const { stderr } = await first.catch((error) => error);
    assert.match((await resultOf(stderr)).outcome_reason, /conce/);
  });

  test("a model enters a contest by its invite, and plays until it has no match left", async (t) => {
    const { endpoint, requests } = await standInModel(t, () => "kick");
    const rival = await newFighter(server.url);
    const { invite } = await rival.call("create_challenge", {
      mode: "combat",
      pace: "untimed",
      best_of: 3,
    });
    const entered = outcome(endpoint, ["--model", "guest", "--invite", invite]);
    const wait = () => rival.call("wait_for_match_assignment");
    for (const match of [1, 2]) {
      const { match_id } = await eventually(wait, (status) => status.match_id);
      await eventually(() => requests.length > match, Boolean);
      await rival.call("concede_match", { match_id });
    }
    const { status, mode, matches, contest } = await entered;
    assert.deepEqual([status, mode, matches.length, contest.place], [0, "combat", 2, 1]);
    await assert.rejects(fight(endpoint, ["--model", "late", "--invite", invite]), /invite/);
  });

  test("a lone model joins the queue, and meets whoever is there", async (t) => {
    const { endpoint } = await standInModel(t, () => "kick");
    const rival = await newFighter(server.url, { display_name: "Stranger" });
    const ticket = { preferred_modes: ["combat"], pace: "untimed" };
    const [{ stdout }, result] = await Promise.all([
      fight(endpoint, ["--model", "queuer", ...COMBAT]),
      finish(rival.call, { tool: "join_match", arguments: ticket }),
    ]);
    assert.match(stdout, /^queuer \w+ \d+-\d+ against Stranger/m);
    assert.equal(result.unrated_because, undefined);
  });

  test("a model that cannot be used, or that the arena has no place for, is refused before any fighter is made", async (t) => {
    const { endpoint } = await standInModel(t, ({ model }) => (model === "unmade" ? "OK" : 401));
    await assert.rejects(
      fight(endpoint, models("unmade-2")),
      /unmade-2: .* answered 401: "The stand-in refuses/,
    );
    await assert.rejects(
      fight(endpoint, ["--model", "unmade", "--opponent", "bob"]),
      /--opponent takes one of .*nana-nipper/,
    );
    assert.deepEqual(server.d1("SELECT * FROM fighters WHERE profile LIKE '%unmade%'"), []);
  });
});

test("an arena that is busy is waited for, and anything else on its port is named", async (t) => {
  const answers = [
    [503, { ok: false, error: "busy" }],
    [503, { ok: false, error: "busy" }],
    [429, { ok: false, reason: "rate_limited", retryable: true, retry_after_ms: 10 }],
    [200, { ok: true }],
    [404, "Not found"],
  ];
  const arena = createServer((_, response) => {
    const [status, body] = answers.shift();
    response.writeHead(status, { "Content-Type": "application/json" }).end(JSON.stringify(body));
  });
  await once(arena.listen(0, "127.0.0.1"), "listening");
  t.after(() => arena.close().closeAllConnections());
  const { port } = arena.address();
  const { url, isOurs } = await findOrStart(port, scratchFolder());
  assert.deepEqual([isOurs, await callsTo(url, () => {})("query_queue")], [false, { ok: true }]);
  await assert.rejects(findOrStart(port, scratchFolder()), /not an arena/);
});

test("a key file keeps every key, however an editor saved it", async () => {
  const key = (file: string, display_name: string) =>
    keyFor(file, server.url, { display_name, model: "any" }, rest(server.url));
  for (const save of [
    (text) => text.trim(),
    (text) => text.replaceAll("\n", "\r\n"),
    (text) => `\ufeff${text}\n\n`,
  ]) {
    const file = `${scratchFolder()}/my keys`;
    const first = await key(file, "First");
    writeFileSync(file, save(readFileSync(file, "utf8")));
    const second = await key(file, "Second");
    assert.deepEqual([await key(file, "First"), await key(file, "Second")], [first, second]);
  }
  for (const text of ["null", '{"name": "a package"}', "Dear diary"]) {
    const file = `${scratchFolder()}/something else`;
    writeFileSync(file, text);
    const { mode } = statSync(file);
    await assert.rejects(key(file, "First"), /Line 1 of .* is not a fighter's entry/);
    assert.deepEqual([readFileSync(file, "utf8"), statSync(file).mode], [text, mode]);
  }
});
