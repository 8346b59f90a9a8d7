// A real server in a process group of its own, so that a test can kill it outright.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { type AddressInfo, connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import path from "node:path";
import { DatabaseSync } from "node:sqlite";

export const ROOT = path.resolve(import.meta.dirname, "../..");

// The tests start Node some hundreds of times, and this spares each one compiling the same modules.
process.env.NODE_COMPILE_CACHE = `${ROOT}/node_modules/.cache/node`;

// Each folder and each server is cleared away by a listener of its own.
process.setMaxListeners(0);

export function scratchFolder() {
  const folder = mkdtempSync(path.join(tmpdir(), "pinchline-"));
  process.on("exit", () => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  return folder;
}

/** Runs a command, and kills its whole process group when descriptor 3 closes. */
const TETHERED = '(read _ <&3; kill -9 0) >&- 2>&- & exec "$@" 3<&-';

/** Runs a command until it prints its address. It is killed, at the latest, when this process ends or crashes. */
export async function listen(command: string, args: string[], env = {}) {
  const child = spawn("sh", ["-c", TETHERED, "sh", command, ...args], {
    cwd: ROOT,
    detached: true,
    env: { ...process.env, ...env },
    stdio: ["ignore", "pipe", "pipe", "pipe"],
  });
  const closed = once(child, "close");
  const kill = () => {
    child.stdio[3]?.destroy();
    return closed;
  };
  child.on("exit", kill);

  let output = "";
  const url = await new Promise<string>((resolve, reject) => {
    for (const stream of [child.stdout, child.stderr]) {
      stream?.on("data", (chunk) => {
        output += chunk;
        const address = /(?:MCP|Ready on) +(http:\/\/[\w.]+:\d+)\D/.exec(output)?.[1];
        if (address) resolve(address);
      });
    }
    closed.then(() => reject(new Error(`The server stopped:\n${output}`)));
  });
  return { url, kill, output: () => output };
}

for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => process.exit(1));

/**
 * A port that stays free while its server is down. The system gives no other program a port that a
 * connection still uses, yet lets a server that names it listen there.
 */
async function reservePort() {
  const listener = createServer().listen(0, "127.0.0.1");
  await once(listener, "listening");
  const { port } = listener.address() as AddressInfo;
  connect(port, "127.0.0.1").unref();
  const [accepted] = await once(listener, "connection");
  accepted.unref();
  listener.close();
  return port;
}

export interface Settings {
  rules?: Record<string, number>;
  vars?: Record<string, string>;
  bare?: boolean;
  data?: string;
}

export async function startServer({
  rules = {},
  vars = {},
  bare = true,
  data = scratchFolder(),
}: Settings = {}) {
  const settings = { RATE_LIMITS: "off", RULES: JSON.stringify(rules), ...vars };
  const flags = Object.entries(settings).flatMap(([name, value]) => ["--var", `${name}:${value}`]);
  if (bare) flags.push("--bare");
  const places = ["--port", `${await reservePort()}`, "--persist-to", data];
  const start = () => listen(process.execPath, ["cli/main.ts", ...places, ...flags]);

  let running = await start();
  const { url } = running;
  return {
    url,
    mcp: `${url}/mcp`,
    data,
    output: () => running.output(),
    /** As `kill -9`. */
    kill: () => running.kill(),
    /** After `kill`: the same data and the same port. */
    async restart() {
      running = await start();
    },
    d1: d1In(data),
    /** Whether D1 or any object has written this text. */
    hasOnDisk: (text: string) => logsFirst(files(data)).some((file) => holds(file, text)),
  };
}

/** Runs SQL on the D1 file in a server's data folder, behind its back. */
export function d1In(data: string) {
  return (sql: string, ...parameters: (string | number)[]): any[] => {
    const file = files(`${data}/v3/d1`).find((name) => /[0-9a-f]{64}\.sqlite$/.test(name));
    assert(file, `There is no D1 file in ${data}.`);
    const db = new DatabaseSync(file, { timeout: 10_000 });
    try {
      return db
        .prepare(sql)
        .all(...parameters)
        .map((row) => ({ ...row }));
    } finally {
      db.close();
    }
  };
}

/** SQLite moves rows from `x-wal` to `x` at any moment. In this order, a row is met in one of them. */
const logsFirst = (files: string[]) => files.toSorted().reverse();

/** SQLite deletes a database's side files when its object is evicted. */
function holds(file: string, text: string) {
  try {
    return readFileSync(file).includes(text);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return false;
    throw error;
  }
}

function files(folder: string) {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => path.join(entry.parentPath, entry.name));
}
