// Where the isolate's time goes in a read and in a strike, by V8's sampling profiler.
import { rollups, sum } from "d3-array";
import { print } from "./support/figures.ts";
import { inspect } from "./support/inspector.ts";
import { saturate } from "./support/load.ts";
import { ENDLESS, pinchline } from "./support/servers.ts";
import { workloads } from "./throughput.ts";

const SECONDS = 5;
const TOP = 15;

interface Frame {
  url: string;
  functionName: string;
}

const nameOf = ({ functionName }: Frame) => functionName.slice(0, 110) || "(anonymous)";

function kindOf({ url, functionName }: Frame) {
  if (url && !url.endsWith(".js")) return "Rust, as wasm";
  return functionName.startsWith("(") ? functionName : "Glue, and the runtime's functions under it";
}

export async function profile() {
  await using arena = await pinchline({ rules: ENDLESS, inspect: true });
  const work = await workloads(arena.url);
  await using isolate = await inspect(arena);
  await isolate.send("Profiler.enable");
  await isolate.send("Profiler.setSamplingInterval", { interval: 200 });
  for (const measure of ["brawl read, modern", "accepted strike"] as const) {
    await saturate(arena, work[measure], SECONDS);
    await isolate.send("Profiler.start");
    await saturate(arena, work[measure], SECONDS);
    const { nodes } = (await isolate.send("Profiler.stop")).profile;
    const hits = (group: typeof nodes) => sum(group, (node) => node.hitCount);
    for (const name of [kindOf, nameOf]) {
      const groups = rollups(nodes, hits, (node) => name(node.callFrame));
      const top = groups.sort((a, b) => b[1] - a[1]).slice(0, TOP);
      const share = (count: number) => `${((100 * count) / hits(nodes)).toFixed(1)}%`;
      print(
        [measure, "Share of samples"],
        top.map(([name, count]) => [name, share(count)]),
      );
    }
  }
}
