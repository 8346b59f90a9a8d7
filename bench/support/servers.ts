// The servers under test. Each is a workerd process of its own, on a direct socket.
import assert from "node:assert/strict";
import path from "node:path";
import { build } from "esbuild";
import { convertV4MiniflareOptions, type Json, Miniflare } from "miniflare";
import pidtree from "pidtree";
import pidusage from "pidusage";
import config from "../../cli/config.ts";
import { launch, type Options } from "../../cli/launch.ts";
import { FOREVER } from "../../tests/support/battle.ts";
import { ROOT, scratchFolder } from "../../tests/support/server.ts";

export const COMPATIBILITY_DATE = config.worker.compatibilityDate;

/** Matches that never end, and brawls in which every strike is accepted. */
export const ENDLESS = {
  bell_after_ready_ms: 0,
  cadence_ms: 0,
  hp_start: 1_000_000_000,
  fight_ms: FOREVER,
  round_ms: FOREVER,
  clock_ms: FOREVER,
  freeform_ms: FOREVER,
};

/** Adds `cpuMs`: the processor time that the new workerd has used, on all its threads. */
async function watched<T>(start: () => Promise<T>) {
  const before = await pidtree(process.pid);
  const server = await start();
  const pid = (await pidtree(process.pid)).find((pid) => !before.includes(pid));
  assert(pid, "No workerd was started.");
  return { ...server, cpuMs: async () => (await pidusage(pid)).ctime };
}

export const PROBE = "bench/workers/probe.ts";

interface Settings extends Pick<Options, "vars" | "wrapper" | "inspect" | "bare"> {
  rules?: Record<string, number>;
}

export async function pinchline({
  rules = {},
  vars,
  wrapper,
  inspect,
  bare = true,
}: Settings = {}) {
  const data = scratchFolder();
  const arena = await watched(() =>
    launch({
      port: 0,
      bare,
      quiet: true,
      persistTo: data,
      vars: { RULES: JSON.stringify(rules), RATE_LIMITS: "off", ...vars },
      wrapper,
      inspect,
    }),
  );
  const probe = async <T>(name: string, body?: string): Promise<T> =>
    (await fetch(`${arena.url}/probe/${name}`, { method: "POST", body })).json();
  return { ...arena, data, probe, [Symbol.asyncDispose]: arena.stop };
}

export type Pinchline = Awaited<ReturnType<typeof pinchline>>;

/** Bundled as `wrangler deploy --minify` would. */
export async function bundle(name: "peer" | "floor") {
  const {
    outputFiles: [bundled],
  } = await build({
    entryPoints: [path.join(ROOT, `bench/workers/${name}.ts`)],
    bundle: true,
    minify: true,
    format: "esm",
    conditions: ["workerd", "worker", "browser"],
    external: ["cloudflare:*", "node:*"],
    write: false,
  });
  assert(bundled);
  return bundled.text;
}

/** Its objects are stored as Pinchline's are. */
async function serve(script: string, sample: object) {
  const miniflare = new Miniflare(
    convertV4MiniflareOptions({
      host: "127.0.0.1",
      cf: false,
      resourcePersistencePath: scratchFolder(),
      unsafeDirectSockets: [{ host: "127.0.0.1", port: 0 }],
      compatibilityDate: COMPATIBILITY_DATE,
      // A server that fails shows it in its responses, which are all checked.
      handleStructuredLogs: () => {},
      modules: true,
      script,
      bindings: { SAMPLE: sample as Json },
      durableObjects: { MATCH: { className: "Match", useSQLite: true } },
    }),
  );
  return { url: (await miniflare.unsafeGetDirectURL()).origin, stop: () => miniflare.dispose() };
}

export async function rival(name: "peer" | "floor", sample: object) {
  const script = await bundle(name);
  const server = await watched(() => serve(script, sample));
  return { ...server, [Symbol.asyncDispose]: server.stop };
}
