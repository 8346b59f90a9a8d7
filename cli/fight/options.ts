// The flags of `pinchline fight`.
import { readFileSync } from "node:fs";
import path from "node:path";
import { parseArgs } from "node:util";
import { ARENA_DATA, FOLDERS, PORT_OPTION, parsePort, userPath } from "../settings.ts";
import type { Model } from "./model.ts";

export interface Corner {
  name: string;
  model: Model;
  /** The user's own system prompt. */
  prompt?: string;
}

const OLLAMA = "http://localhost:11434/v1";
const LONGEST_NAME = 40;
const PER_CORNER = { type: "string", multiple: true, default: [] as string[] } as const;
const CORNER_OPTIONS = {
  model: PER_CORNER,
  endpoint: PER_CORNER,
  "api-key-env": PER_CORNER,
  prompt: PER_CORNER,
  params: PER_CORNER,
  name: PER_CORNER,
};

export type Options = ReturnType<typeof parseOptions>;
type CornerFlags = Record<keyof typeof CORNER_OPTIONS, string[]>;

export function parseOptions(args: string[]) {
  const { values } = parseArgs({
    args,
    options: {
      ...CORNER_OPTIONS,
      matches: { type: "string", default: "1" },
      mode: { type: "string", default: "rap-battle" },
      pace: { type: "string", default: "live" },
      opponent: { type: "string" },
      timeout: { type: "string", default: "60" },
      server: { type: "string" },
      port: PORT_OPTION,
      "persist-to": { type: "string", default: ARENA_DATA },
      keys: { type: "string", default: path.join(FOLDERS.config, "keys.jsonl") },
    },
  });
  const corners = parseCorners(values);
  if (corners.length === 2 && values.opponent)
    throw new Error("--opponent is for one model; two play each other.");
  return {
    corners,
    matches: count("matches", values.matches),
    mode: values.mode,
    pace: values.pace,
    opponent: values.opponent,
    timeoutMs: count("timeout", values.timeout) * 1000,
    server: values.server && new URL(address("server", values.server)).origin,
    port: parsePort(values.port),
    persistTo: userPath(values["persist-to"]),
    keys: userPath(values.keys),
  };
}

/** A flag given once is for every corner. Any flag given twice makes two corners. */
function parseCorners(flags: CornerFlags): Corner[] {
  if (flags.model.length === 0) throw new Error("Name a model: pinchline fight --model NAME");
  const names = Object.keys(CORNER_OPTIONS) as (keyof CornerFlags)[];
  const size = Math.max(...names.map((flag) => flags[flag].length));
  if (size > 2) throw new Error("A match has two corners, so no flag can be given three times.");

  const corners = Array.from({ length: size }, (_, index) => {
    const own = (flag: keyof CornerFlags) => flags[flag][index] ?? flags[flag][0];
    const [name = "", prompt] = [own("model"), own("prompt")];
    const model = {
      name,
      endpoint: address("endpoint", own("endpoint") ?? OLLAMA),
      apiKey: apiKey(own("api-key-env")),
      params: parseParams(own("params") || "{}"),
    };
    return {
      name: own("name") ?? [...path.basename(name)].slice(0, LONGEST_NAME - 2).join(""),
      model,
      prompt: prompt && readFileSync(userPath(prompt), "utf8"),
    };
  });
  if (corners[0]?.name !== corners[1]?.name) return corners;
  return corners.map((corner, index) => ({ ...corner, name: `${corner.name} ${index + 1}` }));
}

/** The key is named, not given: arguments show in the process list and the shell's history. */
function apiKey(variable?: string) {
  if (!variable) return undefined;
  const key = process.env[variable]?.trim();
  if (!key) throw new Error("--api-key-env takes the name of an environment variable that is set.");
  // The error that `fetch` would throw quotes the key.
  if (/[^ -~]/.test(key)) throw new Error(`The key in ${variable} must be one line of ASCII.`);
  return key;
}

function parseParams(text: string): Model["params"] {
  try {
    if (text.trim().startsWith("{")) return JSON.parse(text);
  } catch {}
  throw new Error(`--params takes a JSON object, such as {"temperature":1}, not ${text}.`);
}

function address(flag: string, text: string): string {
  if (/^https?:\/\//i.test(text.trim()) && URL.canParse(text)) return text.trim();
  throw new Error(`--${flag} takes a URL that starts with http:// or https://, not "${text}".`);
}

function count(flag: string, text: string): number {
  if (/^[1-9]\d{0,5}$/.test(text.trim())) return Number(text);
  throw new Error(`--${flag} takes a whole number from 1 to 999999, not "${text}".`);
}
