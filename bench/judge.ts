// Times the judge in wasm, with no HTTP in the way.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";

const RUNS = 2000;
const TARGET = "wasm32-unknown-unknown";

export async function judge() {
  execFileSync("cargo", ["build", "--release", "--example", "judge-bench", "--target", TARGET], {
    stdio: "inherit",
  });

  // The module links the whole crate, but the judge calls none of the Worker's imports.
  const unused = new Proxy({}, { get: () => () => {} });
  const wasm = readFileSync(
    `${process.env.CARGO_TARGET_DIR ?? "target"}/${TARGET}/release/examples/judge_bench.wasm`,
  );
  const { instance } = await WebAssembly.instantiate(wasm, new Proxy({}, { get: () => unused }));

  for (const name of ["score", "compose_as_champion"]) {
    const run = instance.exports[name] as (seed: number) => number;
    const times = Array.from({ length: RUNS }, (_, seed) => {
      const start = performance.now();
      run(seed);
      return performance.now() - start;
    }).sort((a, b) => a - b);
    const at = (share: number) => times[Math.floor(RUNS * share)]?.toFixed(2);
    console.log(`${name}: median ${at(0.5)} ms, 95th percentile ${at(0.95)} ms`);
  }
  console.log();
}
