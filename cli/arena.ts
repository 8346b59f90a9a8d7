// Finding an arena, starting one, and connecting to it.
import type { ChildProcess } from "node:child_process";
import { subscribe } from "node:diagnostics_channel";
import { once } from "node:events";
import { createConnection } from "node:net";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { callsOf } from "./agent.ts";
import type { Arena, Options } from "./launch.ts";
import { tether } from "./tether.ts";

const OLDEST_NODE = "22.19";
const SLOWEST_HEALTH_MS = 120_000;

/** On an older Node, Miniflare and SQLite fail as they load. So import what needs them after this. */
export function requireNode() {
  if (process.versions.node.localeCompare(OLDEST_NODE, "en", { numeric: true }) < 0) {
    throw new Error(
      `An arena needs Node ${OLDEST_NODE} or later, and this is ${process.version}. Install it from ` +
        "https://nodejs.org, or borrow it for one command: npx -p node@24 -p pinchline pinchline",
    );
  }
}

export async function start(options: Options): Promise<Arena> {
  requireNode();
  const { launch } = await import("./launch.ts");
  // Miniflare does not give out its workerd, which would outlive a crash and go on using the data.
  subscribe("child_process", (message) => {
    const { process: child } = message as { process: ChildProcess };
    child.once("spawn", () => /workerd$/.test(child.spawnfile) && tether(child));
  });
  return launch(options);
}

/** An arena that is already running on the port is left running by `stop`. */
export async function findOrStart(port: number, persistTo: string, vars?: Options["vars"]) {
  if (await isTaken(port)) return elsewhere(`http://127.0.0.1:${port}`);
  return { ...(await start({ port, persistTo, vars, quiet: true })), isOurs: true };
}

async function isTaken(port: number) {
  if (port === 0) return false;
  const socket = createConnection(port, "127.0.0.1");
  return once(socket, "connect")
    .then(
      () => true,
      () => false,
    )
    .finally(() => socket.destroy());
}

/** An arena that is slow, or that says it is busy, is still an arena. */
export async function elsewhere(url: string) {
  const signal = AbortSignal.timeout(SLOWEST_HEALTH_MS);
  const health = await fetch(`${url}/healthz`, { signal }).catch((error) => {
    throw new Error(`No arena answers at ${url} (${error.cause?.code ?? error.message}).`);
  });
  const { ok } = ((await health.json().catch(() => null)) ?? {}) as { ok?: unknown };
  if (typeof ok !== "boolean" && health.status < 500)
    throw new Error(`${url} is in use by something that is not an arena.`);
  return { url, stop: async () => {}, isOurs: false };
}

export async function connect(url: string, path = "/mcp") {
  const client = new Client(
    { name: "pinchline", version: "1.0.0" },
    { versionNegotiation: { mode: { pin: "2026-07-28" } } },
  );
  await client.connect(new StreamableHTTPClientTransport(new URL(path, url))).catch((error) => {
    throw new Error(`No arena answers at ${url} (${error.message}).`);
  });
  return {
    call: callsOf(client),
    listTools: () => client.listTools(),
    close: () => client.close(),
  };
}

/** As they are printed when an arena starts. */
export function mcpAddresses(url: string) {
  return `  MCP   ${url}/mcp\n  Lean  ${url}/mcp/lean (for models: fewer tools and shorter results)`;
}
