// The size of each bundle, and the time from starting workerd with it to its first tool list.
// Miniflare is left out: passing it a bundle takes longer than the start itself.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { globSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { gzipSync } from "node:zlib";
import { sum } from "d3-array";
import { ROOT, scratchFolder } from "../tests/support/server.ts";
import { json, mcp } from "./support/calls.ts";
import { interleaved, megabytes, print, spread } from "./support/figures.ts";
import { takeSample } from "./support/sample.ts";
import { bundle, COMPATIBILITY_DATE } from "./support/servers.ts";

const ROUNDS = 25;
const WORKERD: string = createRequire(import.meta.url)("workerd").default;

/** Writes the modules to a folder, with workerd's configuration for them. */
function laidOut(files: Record<string, string | Buffer>, sample: unknown) {
  const folder = scratchFolder();
  mkdirSync(`${folder}/lazy`);
  const modules = Object.keys(files).map(
    (name) => `(name = "${name}", ${name.endsWith(".js") ? "esModule" : "wasm"} = embed "${name}")`,
  );
  const config = `using Workerd = import "/workerd/workerd.capnp";
    const config :Workerd.Config = (
      services = [(name = "main", worker = (
        modules = [${modules}],
        compatibilityDate = "${COMPATIBILITY_DATE}",
        bindings = [(name = "SAMPLE", json = embed "sample.json")]))],
      sockets = [(name = "http", address = "127.0.0.1:0", http = (), service = "main")]);`;
  const all = { ...files, "sample.json": JSON.stringify(sample), "config.capnp": config };
  for (const [name, contents] of Object.entries(all)) writeFileSync(`${folder}/${name}`, contents);
  // Compiling the configuration takes 6 ms for each MB in it, and is no part of a real start.
  const compile = ["compile", "--config-only", `${folder}/config.capnp`];
  writeFileSync(`${folder}/config.bin`, execFileSync(WORKERD, compile, { maxBuffer: Infinity }));
  return `${folder}/config.bin`;
}

async function firstAnswer(config: string) {
  const start = performance.now();
  const child = spawn(WORKERD, ["serve", "--binary", config, "--control-fd=3"], {
    stdio: ["ignore", "ignore", "ignore", "pipe"],
  });
  try {
    const control = child.stdio[3];
    assert(control);
    const [listening] = await once(control, "data", { signal: AbortSignal.timeout(30_000) });
    const url = `http://127.0.0.1:${JSON.parse(listening).port}`;
    assert((await json(url, mcp("modern", "tools/list"))).result.tools.length);
    return performance.now() - start;
  } finally {
    child.kill("SIGKILL");
    await once(child, "close");
  }
}

export async function cold() {
  const sample = await takeSample();
  const modules = ["worker.js", ...globSync(["*.wasm", "lazy/*"], { cwd: `${ROOT}/build` })];
  const built = (name: string) => [name, readFileSync(`${ROOT}/build/${name}`)];
  const bundles = Object.entries<Record<string, string | Buffer>>({
    Pinchline: Object.fromEntries(modules.map(built)),
    Peer: { "worker.js": await bundle("peer") },
    Floor: { "worker.js": await bundle("floor") },
  });
  const servers = bundles.map(([name, files]) => ({ name, files, config: laidOut(files, sample) }));
  const starts = await interleaved(ROUNDS, servers, ({ config }) => firstAnswer(config));
  print(
    ["", "Start to first answer, ms", "Bundle, MB", "Gzipped, MB"],
    starts.map(({ name, files, samples }) => [
      name,
      spread(samples),
      megabytes(sum(Object.values(files), (contents) => Buffer.byteLength(contents))),
      megabytes(sum(Object.values(files), (contents) => gzipSync(contents).length)),
    ]),
  );
}
