// The `pinchline` command: its flags, and the demo.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { test } from "node:test";
import { lanAddress } from "../../cli/lan.ts";
import { newFighter, QUICK } from "../support/battle.ts";
import { rest, run } from "../support/clients.ts";
import { listen, ROOT, scratchFolder, startServer } from "../support/server.ts";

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

test("a demo that is interrupted leaves no data behind", async () => {
  const TMPDIR = scratchFolder();
  const demo = run(process.execPath, [`${ROOT}/cli/main.ts`, "demo", "--port", "0"], {
    env: { ...process.env, TMPDIR },
  });
  const left = () => readdirSync(TMPDIR).filter((name) => name.startsWith("pinchline"));
  await once(demo.child.stdout, "data");
  assert.equal(left().length, 1);
  demo.child.kill("SIGINT");
  await assert.rejects(demo);
  assert.deepEqual(left(), []);
});

test("a data folder takes one arena at a time, and a crash frees it", async (t) => {
  const server = await startServer({ data: `${scratchFolder()}/my arena` });
  t.after(server.kill);
  await assert.rejects(startServer({ data: server.data }), /already running on .*my arena/);
  await server.kill();
  await server.restart();
});

test("the site's address is printed only when there is a site", async (t) => {
  for (const bare of [true, false]) {
    const server = await startServer({ bare });
    t.after(server.kill);
    assert.equal(server.output().includes(`Site  ${server.url}/`), !bare);
  }
});

test("a bad setting stops the server, and is named", async () => {
  await assert.rejects(startServer({ rules: { clok_ms: 1 } }), /RULES.*clok_ms/);
});

test("a misspelt or unknown setting stops the server, and is named", async () => {
  for (const name of ["REGISTRATON", "INVITE_ONLY"]) {
    const started = startServer({ vars: { [name]: "invite" } });
    await assert.rejects(started, new RegExp(`--var has ${name}, .* REGISTRATION`));
  }
});

test("a bad flag is refused by name", async () => {
  await assert.rejects(pinchline("--port", "high"), /--port takes a number/);
  await assert.rejects(pinchline("--var", "RULES"), /--var takes NAME:VALUE/);
  await assert.rejects(pinchline("--prot", "1"), /Unknown option '--prot'/);
  await assert.rejects(pinchline("figth"), /'figth'.*--help/s);
});

test("--host prefers a home network's address, and never takes the loopback", () => {
  const at = (address: string, internal = false) => ({ address, internal, family: "IPv4" });
  const [lo, docker] = [[at("127.0.0.1", true)], [at("172.17.0.1")]];
  assert.equal(lanAddress({ lo, docker, wifi: [at("192.168.1.20")] } as any), "192.168.1.20");
  assert.equal(lanAddress({ lo, docker } as any), "172.17.0.1");
  assert.throws(() => lanAddress({ lo } as any), /no network/);
});

// Only Linux has a second loopback address to stand in for the network's.
test("--host takes writes at the network's address, and gives that out", {
  skip: process.platform !== "linux",
}, async (t) => {
  const flags = [
    "--host",
    "--var",
    "LAN_HOST:127.0.0.2",
    "--port",
    "0",
    "--persist-to",
    scratchFolder(),
  ];
  const { url, kill, output } = await listen(process.execPath, ["cli/main.ts", ...flags]);
  t.after(kill);
  const room = `http://127.0.0.2:${new URL(url).port}`;
  assert(output().includes(`Room  ${room}/`));
  const { key } = await newFighter(room);
  const made = await rest(url)("create_tournament", { start: "host", fighter_key: key });
  assert.equal(made.join_url, `${room}/j/${made.invite.slice(4)}`);
  assert.equal((await fetch(made.join_url)).status, 200);
});
