// A full or read-only disk. The arena gets a small one of its own, in a mount namespace.
import assert from "node:assert/strict";
import { rmSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { bar, eventually, FROZEN, inFreeform, lands } from "../support/battle.ts";
import { http, run } from "../support/clients.ts";
import { listen, scratchFolder } from "../support/server.ts";

const DISK_BYTES = 8_000_000;

const data = scratchFolder();
const onDisk = (options: string, ...command: string[]) => [
  ...["--user", "--map-root-user", "--mount", "sh", "-c"],
  `mount -t tmpfs -o ${options} none "$0" && echo "Process $$" && exec "$@"`,
  ...[data, ...command],
];
const arena = [process.execPath, "cli/main.ts", "--bare", "--port", "0", "--persist-to", data];
const skip = await run("unshare", onDisk("ro", "true")).then(
  () => false,
  () => "this needs Linux's user namespaces",
);

test("a full disk is named to monitors and agents, and play goes on after it", {
  skip,
}, async (t) => {
  const rules = ["--var", `RULES:${JSON.stringify(FROZEN)}`];
  const { url, kill, output } = await listen(
    "unshare",
    onDisk(`size=${DISK_BYTES}`, ...arena, ...rules),
  );
  t.after(kill);
  const { match_id, a } = await inFreeform(url);
  const filler = `/proc/${/Process (\d+)/.exec(output())[1]}/root${data}/filler`;
  assert.throws(() => writeFileSync(filler, Buffer.alloc(DISK_BYTES)), /ENOSPC/);

  const health = () => http("GET", `${url}/healthz`);
  for (const { status, body, headers } of [
    await eventually(health, ({ status }) => status !== 200),
    await http("POST", `${url}/api/tools/join_match`, {}),
    await http("POST", `${url}/api/tools/speak`, { match_id, fighter_key: a.key, text: bar() }),
  ]) {
    assert.deepEqual(
      [status, body.error, headers.get("Retry-After")],
      [503, "storage_failed", "5"],
    );
    assert.match(body.hint, /is full/);
  }

  rmSync(filler);
  assert.equal((await health()).status, 200);
  await lands(a);
});

test("an arena does not start on a read-only disk, and says why", { skip }, async () => {
  await assert.rejects(listen("unshare", onDisk("ro", ...arena)), /cannot be written.*read-only/);
});
