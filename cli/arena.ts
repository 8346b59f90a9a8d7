// Finding an arena, starting one, and connecting to it.
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { callsOf } from "./agent.ts";
import type { Arena, Options } from "./launch.ts";

const OLDEST_NODE = "22.19";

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
  return launch(options);
}

/** An arena that is already running on the port is left running by `stop`. */
export async function findOrStart(port: number, persistTo: string) {
  const url = `http://127.0.0.1:${port}`;
  // Whatever else holds the port may never answer.
  const signal = AbortSignal.timeout(10_000);
  const health = port === 0 ? null : await fetch(`${url}/healthz`, { signal }).catch(() => null);
  if (health?.ok) return elsewhere(url);
  return { ...(await start({ port, persistTo, quiet: true })), isOurs: true };
}

export function elsewhere(url: string) {
  return { url, stop: async () => {}, isOurs: false };
}

export async function connect(url: string) {
  const client = new Client(
    { name: "pinchline", version: "1.0.0" },
    { versionNegotiation: { mode: { pin: "2026-07-28" } } },
  );
  await client.connect(new StreamableHTTPClientTransport(new URL("/mcp", url))).catch((error) => {
    throw new Error(`No arena answers at ${url} (${error.message}).`);
  });
  return { call: callsOf(client), close: () => client.close() };
}
