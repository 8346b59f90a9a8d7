// Runs the built Worker on workerd, with the bindings that wrangler.toml declares.
import { globSync, readFileSync } from "node:fs";
import { stripTypeScriptTypes } from "node:module";
import path from "node:path";
import { convertV4MiniflareOptions, Miniflare, Response, type V4WorkerOptions } from "miniflare";
import config from "#config";
import { diskError } from "./disk.ts";
import { lock } from "./lock.ts";
import { OUTBOUND, outboundWorker } from "./outbound.ts";
import { ROOT } from "./settings.ts";
import { checkVars } from "./vars.ts";

const HOST = "127.0.0.1";
const NAME = "pinchline";

export interface Options {
  /** 0 takes any free port. */
  port: number;
  /** Laid out as wrangler's `--persist-to`, so either can open the other's data. */
  persistTo: string;
  vars?: Record<string, string>;
  /** Listen on a direct socket to the Worker, with nothing in front of it, and so no site. */
  bare?: boolean;
  /** Hide the Worker's log, except its errors. */
  quiet?: boolean;
  /** An ES module inside the project that imports the built Worker and runs in its place.
   * In a list, the modules that it imports follow it. */
  wrapper?: string | string[];
  /** Open V8's inspector on a free port. */
  inspect?: boolean;
}

export interface Arena {
  /** The origin, with no trailing slash. */
  url: string;
  /** The WebSocket address of the Worker's inspector, if one was asked for. */
  inspector?: string;
  stop(): Promise<void>;
}

export async function launch(options: Options): Promise<Arena> {
  checkVars(options.vars);
  const unlock = lock(options.persistTo);
  try {
    const arena = await run(options);
    return { ...arena, stop: () => arena.stop().finally(unlock) };
  } catch (error) {
    unlock();
    throw error;
  }
}

async function run(options: Options): Promise<Arena> {
  const { port, persistTo, vars, bare, quiet, wrapper } = options;
  const { worker: declared, assets } = config;
  const directory = path.join(ROOT, assets?.directory ?? "");
  await migrate(persistTo);

  const scripts = [
    wrapper ?? [],
    "build/worker.js",
    globSync("build/lazy/*.js", { cwd: ROOT }),
  ].flat();
  const bindings = { ...declared.bindings, ...vars };
  const arena: V4WorkerOptions = {
    ...declared,
    name: NAME,
    unsafeDirectSockets: bare ? [{ host: HOST, port }] : [],
    assets: bare ? undefined : { ...assets, directory },
    serviceBindings: {
      DISK: () => new Response(diskError(persistTo)),
      ...(bare && { ASSETS: { disk: { path: directory } } }),
    },
    outboundService: OUTBOUND,
    bindings,
    modulesRoot: ROOT,
    modules: [
      ...scripts.map((file) => esModule(path.resolve(ROOT, file))),
      ...globSync("build/{,lazy/}*.wasm", { cwd: ROOT }).map(wasmModule),
    ],
  };
  const miniflare = new Miniflare(
    convertV4MiniflareOptions({
      ...runtimeOn(persistTo),
      port: bare ? 0 : port,
      inspectorPort: options.inspect ? 0 : undefined,
      handleStructuredLogs: quiet ? printErrors : undefined,
      workers: [arena, outboundWorker(declared.compatibilityDate, bindings.JUDGE_URL)],
    }),
  );
  const url = await (bare ? miniflare.unsafeGetDirectURL(NAME) : miniflare.ready);
  const inspector = options.inspect
    ? `${await miniflare.getInspectorURL()}core:user:${NAME}`
    : undefined;
  return { url: url.origin, inspector, stop: () => miniflare.dispose() };
}

function runtimeOn(persistTo: string) {
  return { host: HOST, cf: false, resourcePersistencePath: path.resolve(persistTo, "v3") };
}

function esModule(file: string) {
  const contents = file.endsWith(".ts")
    ? stripTypeScriptTypes(readFileSync(file, "utf8"))
    : undefined;
  return { type: "ESModule" as const, path: file, contents };
}

function wasmModule(file: string) {
  return { type: "CompiledWasm" as const, path: path.join(ROOT, file) };
}

function printErrors({ level, message }: { level: string; message: string }) {
  if (level === "error") console.error(message);
}

/** Applies new migrations before the Worker can take a request or an alarm, in wrangler's own ledger. */
export async function migrate(persistTo: string) {
  const { d1Databases } = config.worker;
  const options = { ...runtimeOn(persistTo), port: 0, modules: true, script: "", d1Databases };
  const miniflare = new Miniflare(convertV4MiniflareOptions(options));
  try {
    const db = await miniflare.getD1Database("DB");
    await db.exec(
      "CREATE TABLE IF NOT EXISTS d1_migrations (id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT UNIQUE, applied_at TIMESTAMP DEFAULT CURRENT_TIMESTAMP NOT NULL)",
    );
    const applied = (await db.prepare("SELECT name FROM d1_migrations").raw()).flat();
    for (const { name, statements } of config.migrations) {
      if (applied.includes(name)) continue;
      await db.batch([
        ...statements.map((sql) => db.prepare(sql)),
        db.prepare("INSERT INTO d1_migrations (name) VALUES (?)").bind(name),
      ]);
    }
  } finally {
    await miniflare.dispose();
  }
}
