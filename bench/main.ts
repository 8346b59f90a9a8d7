// `npm run bench`: runs benchmarks, each on servers of its own, and prints their figures.
import { cpus, loadavg, tmpdir } from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";
import { calls } from "./calls.ts";
import { cold } from "./cold.ts";
import { cost } from "./cost.ts";
import { fight, patience } from "./fight.ts";
import { judge } from "./judge.ts";
import { crowd, fifty, wake } from "./live.ts";
import { lobby } from "./lobby.ts";
import { log } from "./log.ts";
import { memory } from "./memory.ts";
import { pages } from "./pages.ts";
import { profile } from "./profile.ts";
import { remote } from "./remote.ts";
import { signedIn } from "./signed-in.ts";
import { sound } from "./sound.ts";
import { spectators } from "./spectators.ts";
import { throughput } from "./throughput.ts";
import { votes } from "./votes.ts";

const USUAL = {
  throughput,
  cold,
  log,
  calls,
  pages,
  "signed-in": signedIn,
  wake,
  fifty,
  crowd,
  spectators,
  votes,
  lobby,
  memory,
};
const ON_REQUEST = { cost, judge, profile, fight, patience, sound };
const ALL: Record<string, (options: { chartTo?: string }) => Promise<unknown>> = {
  ...USUAL,
  ...ON_REQUEST,
};

const USAGE = `Usage: npm run bench -- [NAME...] [--chart FILE]
       npm run bench -- --url ADDRESS

  With no NAME   ${Object.keys(USUAL).join(", ")}
  Only by name   ${Object.keys(ON_REQUEST).join(", ")}
  --chart FILE   Draw the throughput chart, as SVG
  --url ADDRESS  Time your own deployment instead`;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { url: { type: "string" }, chart: { type: "string" }, help: { type: "boolean" } },
});
const names = positionals.length ? positionals : Object.keys(USUAL);
const unknown = names.find((name) => !Object.hasOwn(ALL, name));

if (values.help) {
  console.log(USAGE);
} else if (unknown !== undefined) {
  console.error(`There is no benchmark "${unknown}".\n\n${USAGE}`);
  process.exitCode = 1;
} else if (values.url !== undefined) {
  await remote(values.url);
} else {
  const chartTo = values.chart && path.resolve(process.env.INIT_CWD ?? "", values.chart);
  console.log(`Local workerd, ${cpus().length} x ${cpus()[0]?.model}, load ${loadavg()[0]}`);
  console.log(`Storage in ${tmpdir()}\n`);
  for (const name of names) {
    console.log(`## ${name}\n`);
    await ALL[name]?.({ chartTo });
  }
}
