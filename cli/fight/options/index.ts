// What a run is asked to do, from its flags and its config file.
import path from "node:path";
import { parseArgs } from "node:util";
import type { Mode, Pace } from "../../../web/wire.ts";
import { ARENA_DATA, FOLDERS, PORT_OPTION, parsePort, userPath } from "../../settings.ts";
import { type Config, readConfig } from "./config.ts";
import { type Entrant, isOwn, parseEntrants } from "./entrants.ts";
import {
  ENTRANT_FLAGS,
  type EntrantSettings,
  MODEL_FLAGS,
  RUN_FLAGS,
  type RunSettings,
} from "./flags.ts";
import { address, count, oneOf, share } from "./values.ts";

const MODES = ["rap-battle", "brawl", "combat"] satisfies Mode[];
const PACES = ["untimed", "live", "relaxed", "sprint"] satisfies Pace[];
const MOST_ENTRANTS = 64;
const MOST_JOBS = 64;
/** Node's `fetch` waits no longer for an answer to begin. */
const UNTIMED_TIMEOUT = "300";
const MATCHES_TO_DECIDE = "400";

const FLAGS = { ...RUN_FLAGS, ...ENTRANT_FLAGS, config: { type: "string" } } as const;
type Flags = ReturnType<typeof parseArgs<{ options: typeof FLAGS }>>["values"];

export type Options = ReturnType<typeof parseOptions>;

export function parseOptions(args: string[]) {
  const { values: flags, tokens } = parseArgs({ args, options: FLAGS, tokens: true });
  const config: Config = flags.config
    ? readConfig(userPath(flags.config))
    : { settings: {}, entrants: [] };
  const order = tokens.map((token) => (token.kind === "option" ? token.name : ""));
  const { entrants: flagged, shared } = entrantsIn(flags, order, config);
  const settings: RunSettings = { ...config.settings, ...flags };
  const listed = parseEntrants([...config.entrants, ...flagged], { ...config.settings, ...shared });
  const entrants = withOpponent(listed, settings);

  const mode = oneOf(
    "--mode",
    settings.mode?.replace(/^rap$/i, "rap-battle") ?? "rap-battle",
    MODES,
  );
  const pace = oneOf("--pace", settings.pace ?? (mode === "brawl" ? "live" : "untimed"), PACES);
  if (mode === "brawl" && pace === "untimed")
    throw new Error("A brawl is in real time. Choose another --pace, or --mode combat.");
  const optional = <T>(flag: "seed" | "pass" | "token-budget", read: (text: string) => T) =>
    settings[flag] === undefined ? undefined : read(settings[flag]);
  const stopsEarly = settings["stop-early"] ?? false;
  const isAlone = entrants.length === 2 && !entrants.every(isOwn);
  const usualMatches = stopsEarly ? MATCHES_TO_DECIDE : isAlone ? "1" : "2";

  return {
    entrants,
    mode,
    pace,
    isPaceChosen: settings.pace !== undefined,
    /** For each pairing. */
    matches: settings.invite ? Infinity : count("--matches", settings.matches ?? usualMatches),
    jobs: count("--jobs", settings.jobs ?? "1", 1, MOST_JOBS),
    seed: optional("seed", (text) => count("--seed", text, 0, Number.MAX_SAFE_INTEGER)),
    stopsEarly,
    pass: optional("pass", (text) => share("--pass", text)),
    tokenBudget: optional("token-budget", (text) => count("--token-budget", text, 1, 1e12)),
    limits: {
      timeoutMs:
        1000 *
        count("--timeout", settings.timeout ?? (pace === "untimed" ? UNTIMED_TIMEOUT : "60")),
      patienceMs: 1000 * count("--patience", settings.patience ?? "120", 0),
    },
    out: settings.out === undefined ? undefined : userPath(settings.out),
    isJson: settings.json ?? false,
    invite: settings.invite?.trim(),
    server: settings.server && new URL(address("--server", settings.server)).origin,
    registrationCode: settings["registration-code"],
    port: parsePort(settings.port ?? PORT_OPTION.default),
    persistTo: userPath(settings["persist-to"] ?? ARENA_DATA),
    keys: userPath(settings.keys ?? path.join(FOLDERS.config, "keys.jsonl")),
  };
}

/**
 * A model's flag that is given once holds for every model, also those of the config file. Given
 * several times, it makes as many entrants. Entrants keep the `order` in which they were named.
 */
function entrantsIn(flags: Flags, order: string[], config: Config) {
  const { agent = [], opponent = [], name: names = [] } = flags;
  const given = (Object.keys(MODEL_FLAGS) as (keyof typeof MODEL_FLAGS)[]).flatMap((flag) =>
    flags[flag] ? [[flag, flags[flag]] as const] : [],
  );
  const once = given.filter(([, values]) => values.length === 1);
  const several = given.filter(([, values]) => values.length > 1);
  const shared: EntrantSettings = Object.fromEntries([
    ...once.map(([flag, [value]]) => [flag, value]),
    ...Object.entries(flags).filter(([flag]) => flag === "tools" || flag === "signature-move"),
  ]);

  const hasModel = flags.model || (config.settings.model && config.entrants.length === 0);
  const size = Math.max(
    hasModel ? Math.max(1, agent.length === 0 ? names.length : 1) : 0,
    ...several.map(([, values]) => values.length),
  );
  const models = Array.from({ length: size }, (_, index) =>
    Object.fromEntries(several.map(([flag, values]) => [flag, values[index]])),
  );
  const agents = agent.map((command) => ({ agent: command }));
  const own =
    order.find((flag) => flag === "agent" || flag === "model") === "agent"
      ? [...agents, ...models]
      : [...models, ...agents];

  for (const [flag, { length }, wanted] of [
    ...several.map((entry) => [...entry, size] as const),
    ["name", names, own.length] as const,
  ]) {
    if (length > 1 && length !== wanted)
      throw new Error(`--${flag} is given ${length} times. Give it once, or ${wanted} times.`);
  }
  const entrants: EntrantSettings[] = [
    ...own.map((entrant, index) => ({ ...entrant, name: names[index] ?? names[0] })),
    ...opponent.map((slug) => ({ opponent: slug })),
  ];
  return { entrants, shared };
}

/** An entrant that is alone meets strangers, or else the house. */
function withOpponent(entrants: Entrant[], settings: RunSettings): Entrant[] {
  const { invite, server, seed, jobs = "1" } = settings;
  if (!entrants.some(isOwn))
    throw new Error("Name a model, an --agent or a --config file: pinchline fight --model NAME");
  if (entrants.length > MOST_ENTRANTS)
    throw new Error(`A run takes at most ${MOST_ENTRANTS} entrants, not ${entrants.length}.`);
  if (invite?.trim() === "") throw new Error("--invite takes an invite, and this one is empty.");
  if (entrants.length > 1) {
    if (invite) throw new Error("--invite enters one model or agent, with no --opponent.");
    return entrants;
  }
  if (!invite && !server) return [...entrants, { kind: "house", name: "the house" }];
  const place = invite ? "An invite's match" : "A match from an arena's queue";
  if (seed !== undefined) throw new Error(`${place} takes no --seed. Name an --opponent instead.`);
  if (count("--jobs", jobs) > 1) throw new Error(`${place} is played alone, so --jobs must be 1.`);
  return [...entrants, { kind: "strangers", name: "all comers" }];
}
