// `pinchline fight`: plays models, programs and house fighters against each other, and says who is better.
import { setMaxListeners } from "node:events";
import path from "node:path";
import { elsewhere, findOrStart } from "../arena.ts";
import { type Options, parseOptions } from "./options/index.ts";
import { Progress } from "./output/progress.ts";
import { report } from "./output/report.ts";
import { type Ending, record, type Summary, summarise } from "./output/summary.ts";
import { printMatches, printSummary } from "./output/terminal.ts";
import { recordOf } from "./output/words.ts";
import { checkedModels, playersOf } from "./players/index.ts";
import { callsTo } from "./run/calls.ts";
import { Series } from "./run/series.ts";
import { Store } from "./run/store.ts";
import { Venue } from "./run/venue.ts";
import { keepSecretsOf, safeJson, withoutSecrets } from "./secrets.ts";

const PASS_STATUS = { passed: 0, failed: 2, undecided: 3 };
const INTERRUPTED = new Error("Interrupted.");
const BUDGET_SPENT = new Error("The token budget is spent.");
const LONGEST_FAREWELL_MS = 10_000;

export async function fight(args: string[]) {
  keepSecretsOf(process.env);
  // Each job listens for the run's end.
  setMaxListeners(0);
  await compare(parseOptions(args)).catch((error) => {
    throw new Error(withoutSecrets(error.message));
  });
}

async function compare(options: Options) {
  const { server, port, persistTo, tokenBudget = Infinity } = options;
  const store = await Store.open(options);
  const series = new Series(options, store.matches);
  const progress = new Progress(series.progress()[0]);
  const warn = (message: string) => progress.say(message);
  const stopping = new AbortController();
  const { signal } = stopping;
  const stop = (reason: Error) => stopping.abort(reason);

  const models = await checkedModels(options, signal, warn);
  const arena = await (server
    ? elsewhere(server)
    : findOrStart(port, persistTo, { RATE_LIMITS: "off" }));
  const { url, isOurs } = arena;
  const ownsLeftovers = isOurs || store.isResumed;
  const venue = new Venue({ url, call: callsTo(url, warn), ownsLeftovers }, options, signal);
  await venue.check();
  const players = await playersOf(options, models, url);
  store.begin(options);
  if (store.isResumed) warn(`Resuming after ${series.progress()[0]} matches.`);

  store.onSpending = () => store.tokens >= tokenBudget && stop(BUDGET_SPENT);
  store.onSpending();
  for (const name of ["SIGINT", "SIGTERM"]) process.once(name, () => stop(INTERRUPTED));
  const conclude = (ending: Ending) => {
    progress.clear();
    series.results.close();
    const summary = {
      ending,
      contest: venue.contest,
      ...summarise(options, series.results, store),
    };
    present(summary, series, store, options);
    if (isOurs && summary.matches.length > 0 && !options.isJson)
      console.log(
        `The replays open while an arena runs with --port ${new URL(url).port} --persist-to "${persistTo}"`,
      );
    return summary;
  };
  // An arena that we started ends the process on Ctrl-C, and what was played must still be shown.
  const onExit = () => conclude("interrupted");
  process.once("exit", onExit);

  const started = (watchUrl: string) => {
    const [done, total] = series.progress();
    const [only, another] = series.results.pairings;
    const own =
      only && !another
        ? recordOf(record([...only.played.values()].map(({ score }) => score)))
        : undefined;
    progress.matchStarted({ done, total, tokens: store.tokens, record: own }, watchUrl);
  };
  await series.play(
    { entrants: options.entrants, players, venue, store, signal, started, warn },
    stop,
  );
  if (signal.aborted) await venue.withdrawAll(AbortSignal.timeout(LONGEST_FAREWELL_MS));
  await arena.stop();

  process.off("exit", onExit);
  const { pass } = conclude(endingOf(signal.reason, series));
  if (signal.aborted && signal.reason !== BUDGET_SPENT) throw signal.reason;
  if (series.outages.length > 0) throw new Error(series.outages[0]);
  if (pass) process.exitCode = PASS_STATUS[pass.result];
}

function endingOf(reason: unknown, { outages, results }: Series): Ending {
  if (reason === INTERRUPTED) return "interrupted";
  if (outages.length > 0 || (reason && reason !== BUDGET_SPENT)) return "error";
  if (reason) return "token_budget";
  return results.pairings.every(({ state }) => state === "settled") ? "decided" : "complete";
}

function present(
  summary: Summary,
  { results: { pairings } }: Series,
  store: Store,
  { isJson }: Options,
) {
  const json = safeJson(summary, 2);
  const { folder } = store;
  store.write("summary.json", json);
  if (folder) store.write("report.html", report(summary, pairings));
  if (isJson) return console.log(json);
  if (!folder) printMatches(pairings.flatMap(({ games }) => games));
  printSummary(summary);
  if (folder) console.log(`The report is ${path.join(folder, "report.html")}`);
}
