// A config file, in YAML or JSON: the flags by name, and a list of `entrants`.
import path from "node:path";
import { parse, YAMLParseError } from "yaml";
import {
  ENTRANT_FLAGS,
  type EntrantSettings,
  PATH_FLAGS,
  RUN_FLAGS,
  type RunSettings,
} from "./flags.ts";
import { oneOf, textIn } from "./values.ts";

export interface Config {
  /** What it says of entrants holds for each one that does not say otherwise. */
  settings: RunSettings & EntrantSettings;
  entrants: EntrantSettings[];
}

type Flags = Record<string, { type: string }>;

export function readConfig(file: string): Config {
  const { entrants = [], ...settings } = fieldsOf(parsed(file), file);
  if (!Array.isArray(entrants)) throw new Error(`In ${file}, entrants must be a list.`);
  const folder = path.dirname(file);
  const { agent, opponent, name, ...shared } = ENTRANT_FLAGS;
  return {
    settings: read(settings, { ...RUN_FLAGS, ...shared }, file, folder),
    entrants: entrants.map((entrant, index) => {
      const place = `entrant ${index + 1} of ${file}`;
      return { ...read(fieldsOf(entrant, place), ENTRANT_FLAGS, place, folder), folder };
    }),
  };
}

function parsed(file: string): unknown {
  try {
    return parse(textIn("config", file), { logLevel: "error", merge: true });
  } catch (error) {
    if (!(error instanceof YAMLParseError)) throw error;
    // The rest of the message quotes the line, which may hold a key.
    throw new Error(`${file} is not YAML or JSON: ${error.message.split(":\n")[0]}.`);
  }
}

function fieldsOf(value: unknown, place: string): Record<string, unknown> {
  if (typeof value !== "object" || !value || Array.isArray(value))
    throw new Error(`Expected settings such as "model: NAME" in ${place}.`);
  const fields = Object.entries(value).filter(([, it]) => it !== null);
  return Object.fromEntries(fields.map(([key, it]) => [key.toLowerCase(), it]));
}

/** Gives each value as its flag would. */
function read(fields: Record<string, unknown>, flags: Flags, place: string, folder: string) {
  const entries = Object.entries(fields).map(([key, value]) => {
    const flag = oneOf(`A setting's name in ${place}`, key, Object.keys(flags));
    const name = `${flag} in ${place}`;
    const text = (it: unknown) => {
      if (typeof it !== "object") return String(it);
      throw new Error(`${name} takes one value.`);
    };
    if (flags[flag]?.type === "boolean")
      return [flag, /true|yes/.test(oneOf(name, text(value), ["true", "false", "yes", "no"]))];
    if (flag === "signature-move") return [flag, [value].flat().flatMap(signatureMoves)];
    if (flag === "params" && typeof value === "object") return [flag, JSON.stringify(value)];
    return [flag, PATH_FLAGS.includes(flag) ? path.resolve(folder, text(value)) : text(value)];
  });
  return Object.fromEntries(entries);
}

/** YAML reads an unquoted `Name: what it does` as a mapping. */
function signatureMoves(value: unknown): string[] {
  if (typeof value !== "object" || !value) return [String(value)];
  return Object.entries(value).map(([name, description]) => `${name}: ${description}`);
}
