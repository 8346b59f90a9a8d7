// Who takes part.
import { hash } from "node:crypto";
import path from "node:path";
import type { SignatureMove } from "../../../web/wire.ts";
import { userPath } from "../../settings.ts";
import type { ModelSettings } from "../model/client.ts";
import { keepSecret, keepSecretsIn, withoutSecrets } from "../secrets.ts";
import { type EntrantSettings, MODEL_FLAGS } from "./flags.ts";
import { address, textIn } from "./values.ts";

export interface ModelEntrant {
  kind: "model";
  name: string;
  model: ModelSettings;
  /** The user's own system prompt. */
  prompt?: string;
  /** It makes the tool calls itself. */
  usesTools: boolean;
  signatureMoves: SignatureMove[];
}

export interface AgentEntrant {
  kind: "agent";
  name: string;
  command: string;
  folder: string;
  signatureMoves: SignatureMove[];
}

/** With no slug, each pair of games is against a house fighter that is drawn by lot. */
export interface HouseEntrant {
  kind: "house";
  name: string;
  slug?: string;
}

/** Whoever an arena's queue, or an invite, brings. */
export interface Strangers {
  kind: "strangers";
  name: string;
}

/** One whose fighter this command plays. */
export type OwnEntrant = ModelEntrant | AgentEntrant;
export type Entrant = OwnEntrant | HouseEntrant | Strangers;

export function isOwn(entrant: Entrant): entrant is OwnEntrant {
  return entrant.kind === "model" || entrant.kind === "agent";
}

const OLLAMA = "http://localhost:11434/v1";
/** The arena allows 40 characters, and a number may be added. */
const LONGEST_NAME = 37;

export function parseEntrants(all: EntrantSettings[], shared: EntrantSettings): Entrant[] {
  const entrants = all.map((own) => parseEntrant(own, shared));
  // Namesakes are told apart by their prompts' files if that is enough, and otherwise by number.
  const files = all.map(({ prompt, name }) => (prompt && !name ? path.parse(prompt).name : ""));
  const names = entrants.map(({ name }, index) => {
    const namesakes = [...entrants.keys()].filter((it) => isSame(name, entrants[it]?.name));
    if (namesakes.length === 1) return name;
    const labels = new Set(namesakes.map((it) => labelled(name, files[it]).toLowerCase()));
    if (labels.size === namesakes.length) return labelled(name, files[index]);
    return `${shortened(name, LONGEST_NAME)} ${namesakes.indexOf(index) + 1}`;
  });
  const twice = names.find((name, index) => names.findIndex((it) => isSame(name, it)) < index);
  if (twice) throw new Error(`Two entrants are called ${twice}. Give each a --name of its own.`);
  return entrants.map((entrant, index) => ({ ...entrant, name: names[index] ?? "" }));
}

function isSame(name: string, other = "") {
  return name.toLowerCase() === other.toLowerCase();
}

function labelled(name: string, label = "") {
  const suffix = label && ` (${shortened(label, 16)})`;
  return shortened(name, LONGEST_NAME - suffix.length) + suffix;
}

function shortened(name: string, length: number) {
  return [...name].slice(0, length).join("").trim();
}

function parseEntrant(own: EntrantSettings, shared: EntrantSettings): Entrant {
  const { agent, opponent } = own;
  const isModel = Object.keys(MODEL_FLAGS).some((flag) => flag in own);
  if ([isModel, agent !== undefined, opponent !== undefined].filter(Boolean).length > 1)
    throw new Error("An entrant is a model, an agent or a house opponent, and only one of those.");
  if (opponent !== undefined) {
    const slug = opponent.trim();
    return { kind: "house", name: own.name?.trim() || slug, slug };
  }

  const settings = { ...shared, ...own };
  const name = settings.name?.trim();
  const signatureMoves = (settings["signature-move"] ?? []).map(parseSignatureMove);
  if (agent !== undefined) {
    if (!agent.trim()) throw new Error("--agent takes a command.");
    keepSecretsIn(agent);
    const folder = settings.folder ?? userPath(".");
    return { kind: "agent", name: name || nameIn(agent), command: agent, folder, signatureMoves };
  }

  const { endpoint = OLLAMA, params, prompt } = settings;
  const model = settings.model?.trim();
  if (!model) throw new Error("Name a model: pinchline fight --model NAME");
  keepSecretsIn(`${endpoint} ${params}`);
  return {
    kind: "model",
    name: name || nameOfModel(model),
    model: {
      name: model,
      endpoint: address("--endpoint", endpoint),
      apiKey: apiKey(settings["api-key-env"]),
      params: parseParams(params || "{}"),
    },
    prompt: prompt ? textIn("prompt", userPath(prompt)) : undefined,
    usesTools: settings.tools ?? false,
    signatureMoves,
  };
}

/**
 * A name finds its fighter again in later runs, so two long ones must not be cut to the same. The
 * ends tell a reader most models apart, and the digest tells the rest.
 */
function nameOfModel(model: string): string {
  const name = path.basename(model);
  const characters = [...name];
  if (characters.length <= LONGEST_NAME + 1) return name;
  const digest = hash("sha256", name).slice(0, 4);
  return `${characters.slice(0, 18).join("")}~${characters.slice(-13).join("")} ${digest}`;
}

/** The script that a command runs, as "v2" for `python agents/v2.py --fast`. */
function nameIn(command: string): string {
  const script = /([\p{L}\d_-]+)\.(?:py|[cm]?[jt]s|sh|rb|jar)\b/u.exec(withoutSecrets(command));
  return shortened(script?.[1] ?? "agent", LONGEST_NAME);
}

/** The key is named, not given: arguments show in the process list and the shell's history. */
function apiKey(variable?: string) {
  if (!variable) return undefined;
  const key = process.env[variable.trim()]?.trim();
  if (!key) throw new Error("--api-key-env takes the name of an environment variable that is set.");
  // The error that `fetch` would throw quotes the key.
  if (/[^ -~]/.test(key)) throw new Error(`The key in ${variable} must be one line of ASCII.`);
  keepSecret(key);
  return key;
}

function parseParams(text: string): ModelSettings["params"] {
  try {
    if (text.trim().startsWith("{")) return JSON.parse(text);
  } catch {}
  throw new Error(`--params takes a JSON object, such as {"temperature":1}, not ${text}.`);
}

function parseSignatureMove(text: string): SignatureMove {
  const [, name, description] = /^\s*([^:]*[^:\s])\s*:\s*(\S.*)/s.exec(text) ?? [];
  if (name && description) return { name, description: description.trim() };
  throw new Error(`--signature-move takes "NAME: what it does", not "${text}".`);
}
