// Saturates a server, and checks every response.
import assert from "node:assert/strict";
import autocannon from "autocannon";
import type { Call } from "./calls.ts";

export const CONNECTIONS = 32;

export interface Server {
  url: string;
  cpuMs(): Promise<number>;
}

export interface Work {
  /** Shared out among the connections. */
  calls: Call[];
  /** Text that only a successful response holds. */
  proof: string;
}

export async function saturate(server: Server, { calls, proof }: Work, seconds: number) {
  let connections = 0;
  const cpuBefore = await server.cpuMs();
  const run = await autocannon({
    url: server.url,
    connections: CONNECTIONS,
    duration: seconds,
    sampleInt: 50,
    setupClient: (client) => client.setRequests([{ ...calls[connections++ % calls.length] }]),
    verifyBody: (body) => body?.includes(proof) === true,
  });
  const cpuMs = (await server.cpuMs()) - cpuBefore;
  const { errors, non2xx, mismatches } = run;
  assert.deepEqual({ errors, non2xx, mismatches }, { errors: 0, non2xx: 0, mismatches: 0 });
  return { perSecond: run["2xx"] / run.duration, cpuMicros: (1000 * cpuMs) / run["2xx"] };
}
