// The `pinchline` command: its flags, and the demo.
import assert from "node:assert/strict";
import { test } from "node:test";
import { QUICK } from "../support/battle.ts";
import { run } from "../support/clients.ts";
import { ROOT, startServer } from "../support/server.ts";

const pinchline = (...args: string[]) => run(process.execPath, [`${ROOT}/cli/main.ts`, ...args]);

test("the demo starts an arena if it must, and prints bars, scores and the winner", async () => {
  const { stdout } = await pinchline("demo", "--port", "0");
  assert.match(stdout, /^[\w ]+: \d+ \(bars \d, flow \d, burn \d, callback \d\)\n {2}\w/m);
  assert.match(stdout, /^Winner: /m);
});

test("the demo tells a brawl blow by blow", async () => {
  const { stdout } = await pinchline("demo", "--port", "0", "--mode", "brawl");
  assert.match(stdout, /^[\w ]+: \w+ for \d+.*; [\w ]+ has \d+ HP$/m);
  assert.match(stdout, /^Winner: /m);
});

test("the demo plays on an arena that is already running, and leaves it running", async (t) => {
  const server = await startServer({ rules: QUICK });
  t.after(server.kill);
  const port = new URL(server.url).port;
  await pinchline("demo", "--port", port);
  assert.equal(server.d1("SELECT * FROM fighters").length, 2);
  await assert.rejects(pinchline("demo", "--port", port, "--mode", "chess"), /chess.*rap-battle/s);
  await assert.rejects(pinchline("--port", port, "--persist-to", `${server.data}/other`), /in use/);
});

test("a bad setting stops the server, and is named", async () => {
  await assert.rejects(startServer({ rules: { clok_ms: 1 } }), /RULES.*clok_ms/);
});

test("a bad flag is refused by name", async () => {
  await assert.rejects(pinchline("--port", "high"), /--port takes a number/);
  await assert.rejects(pinchline("--var", "RULES"), /--var takes NAME:VALUE/);
  await assert.rejects(pinchline("--prot", "1"), /Unknown option '--prot'/);
});
