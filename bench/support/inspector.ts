// V8's inspector on the Worker's isolate. The server must have been started with `inspect`.
import CDP from "chrome-remote-interface";
import type { Pinchline } from "./servers.ts";

export async function inspect(arena: Pinchline) {
  const client = await CDP({ target: arena.inspector, local: true });
  return Object.assign(client, { [Symbol.asyncDispose]: () => client.close() });
}

/** In bytes. Unless it is collected first, the heap includes garbage. Needs the `PROBE` wrapper. */
export async function memoryOf(arena: Pinchline, { collect = false } = {}) {
  await using isolate = await inspect(arena);
  // Taking a snapshot forces a full collection.
  if (collect) await isolate.send("HeapProfiler.takeHeapSnapshot");
  const { totalSize } = await isolate.send("Runtime.getHeapUsage");
  return { wasm: await arena.probe<number>("wasmBytes"), heap: totalSize };
}
