// The size of each bundle, and the time from launching workerd with it to its first tool list.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { sum } from "d3-array";
import { ROOT } from "../tests/support/server.ts";
import { json, mcp } from "./support/calls.ts";
import { inTurn, megabytes, print, spread } from "./support/figures.ts";
import { takeSample } from "./support/sample.ts";
import { bundle, serve } from "./support/servers.ts";

const ROUNDS = 15;

export async function cold() {
  const sample = await takeSample();
  const built = (type: string, path: string) => ({
    type,
    path,
    contents: readFileSync(`${ROOT}/build/${path}`),
  });
  const bundles = Object.entries({
    Pinchline: [built("ESModule", "worker.js"), built("CompiledWasm", "index_bg.wasm")],
    Peer: await bundle("peer"),
    Floor: await bundle("floor"),
  });
  const rounds = await inTurn(ROUNDS, () =>
    inTurn(bundles.length, async (index) => {
      const start = performance.now();
      const server = await serve(bundles[index][1], sample);
      const { result } = await json(server.url, mcp("modern", "tools/list"));
      const took = performance.now() - start;
      await server.stop();
      assert.equal(result.tools.length, sample.tools.length);
      return took;
    }),
  );
  print(
    ["", "Launch to first answer, ms", "Bundle, MB", "Gzipped, MB"],
    bundles.map(([name, modules], index) => [
      name,
      spread(rounds.map((round) => round[index])),
      megabytes(sum(modules, ({ contents }) => Buffer.byteLength(contents))),
      megabytes(sum(modules, ({ contents }) => gzipSync(contents).length)),
    ]),
  );
}
