// All that a run has done. With `--out` it is written as it happens, and read again to resume.
import { createHash, randomInt } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { requireNode } from "../../arena.ts";
import { linesOf } from "../../lines.ts";
import type { Exchange } from "../model/client.ts";
import type { Entrant } from "../options/entrants.ts";
import type { Options } from "../options/index.ts";
import { safeJson, withoutSecrets } from "../secrets.ts";
import type { Played } from "./played.ts";

interface Source {
  entrant: number;
  name: string;
  match_id: string;
}

export interface Usage {
  requests: number;
  input_tokens: number;
  output_tokens: number;
  estimated: boolean;
  /** Of all the requests together. */
  latency_ms: number;
}

const FORMAT = 1;
const LOCK = "run.lock";

export class Store {
  readonly folder: string | undefined;
  seed: number;
  isResumed = false;
  /** Those of earlier runs of this command too, and the spoilt ones. */
  readonly matches: Played[] = [];
  /** By entrant. */
  readonly usage: Usage[];
  tokens = 0;
  /** Called after each request to a model. */
  onSpending = () => {};

  private constructor({ out, seed, entrants }: Options) {
    this.folder = out;
    this.seed = seed ?? randomInt(1_000_000);
    const none = { requests: 0, input_tokens: 0, output_tokens: 0, latency_ms: 0 };
    this.usage = entrants.map(() => ({ ...none, estimated: false }));
  }

  static async open(options: Options): Promise<Store> {
    const store = new Store(options);
    const { out } = options;
    if (out === undefined) return store;
    const file = path.join(out, "run.json");
    store.isResumed = fs.existsSync(file);
    const isOwn = (name: string) => name === LOCK || name.startsWith("run.json");
    if (!store.isResumed && fs.existsSync(out) && !fs.readdirSync(out).every(isOwn))
      throw new Error(`${out} holds other files. Give --out a new or an empty folder.`);
    requireNode();
    const { lockFile } = await import("../../lock.ts");
    lockFile(path.join(out, LOCK), `Another run is using ${out}.`);
    if (!store.isResumed) return store;

    const before = readRun(file);
    store.seed = options.seed ?? before.seed;
    checkSame(before, JSON.parse(safeJson(identity(options, store.seed))), out);
    await eachLine<Played>(path.join(out, "matches.jsonl"), (it) => store.matches.push(it));
    await eachLine<Source & Exchange>(path.join(out, "calls.jsonl"), (it) => store.#count(it));
    return store;
  }

  /** Until this, a run that could not start has left nothing that binds the next one. */
  begin(options: Options) {
    this.write("run.json", safeJson(identity(options, this.seed), 2));
  }

  keepMatch(played: Played) {
    this.matches.push(played);
    this.#append("matches.jsonl", played);
  }

  keepCall(call: Source & Exchange) {
    this.#count(call);
    this.#append("calls.jsonl", call);
    this.onSpending();
  }

  keepOutput(printed: Source & { output: string }) {
    this.#append("agents.jsonl", printed);
  }

  keepExport(matchId: string, json: string) {
    this.write(`exports/${path.basename(matchId)}.json`, json);
  }

  /** The file is never seen half written. */
  write(name: string, text: string) {
    if (!this.folder) return;
    const file = path.join(this.folder, name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(`${file}.part`, withoutSecrets(text));
    fs.renameSync(`${file}.part`, file);
  }

  #append(name: string, value: object) {
    if (this.folder) fs.appendFileSync(path.join(this.folder, name), `${safeJson(value)}\n`);
  }

  #count(call: Source & Exchange) {
    const usage = this.usage[call.entrant] as Usage;
    usage.requests++;
    usage.input_tokens += call.input_tokens;
    usage.output_tokens += call.output_tokens;
    usage.latency_ms += call.latency_ms;
    usage.estimated ||= call.estimated ?? false;
    this.tokens += call.input_tokens + call.output_tokens;
  }
}

type Identity = ReturnType<typeof identity>;

/** What must stay the same for two runs' matches to be one series. An API may move, and a key change. */
function identity({ mode, pace, entrants, invite }: Options, seed: number) {
  return {
    format: FORMAT,
    mode,
    pace,
    seed,
    invite: digest(invite),
    entrants: entrants.map(described),
  };
}

function described(entrant: Entrant): Record<string, unknown> {
  if (entrant.kind === "house" || entrant.kind === "strangers") return { name: entrant.name };
  const { name, signatureMoves: signature_moves } = entrant;
  // A command may hold a secret in any form, so only its digest is kept.
  if (entrant.kind === "agent") return { name, command: digest(entrant.command), signature_moves };
  const { model, prompt, usesTools: tools } = entrant;
  return { name, model: model.name, params: model.params, prompt, tools, signature_moves };
}

function digest(text?: string) {
  return text && createHash("sha256").update(withoutSecrets(text)).digest("hex").slice(0, 16);
}

function readRun(file: string): Identity {
  try {
    const run = JSON.parse(fs.readFileSync(file, "utf8"));
    if (run.format === FORMAT) return run;
  } catch {}
  throw new Error(`${file} was not written by this version of the command. Choose another --out.`);
}

function checkSame(before: Identity, now: Identity, folder: string) {
  const changed = (one: Record<string, unknown>, other: Record<string, unknown> = {}) =>
    Object.keys({ ...one, ...other }).find(
      (field) => JSON.stringify(one[field]) !== JSON.stringify(other[field]),
    );
  let what = changed(before, now);
  if (!what) return;
  if (what === "entrants" && before.entrants.length === now.entrants.length) {
    const index = before.entrants.findIndex((it, at) => changed(it, now.entrants[at]));
    what = `${changed(before.entrants[index] ?? {}, now.entrants[index])} of entrant ${index + 1}`;
  }
  throw new Error(`${folder} holds a run that differs in the ${what}. Choose another --out.`);
}

/** Cuts off a last line that a crash left half written. */
async function eachLine<T>(file: string, take: (value: T) => void) {
  if (!fs.existsSync(file)) return;
  const { size } = fs.statSync(file);
  let [bytes, number] = [0, 0];
  for await (const line of linesOf(file)) {
    const end = bytes + Buffer.byteLength(line) + 1;
    if (end > size) return fs.truncateSync(file, bytes);
    [bytes, number] = [end, number + 1];
    try {
      if (line.trim()) take(JSON.parse(line));
    } catch {
      throw new Error(`Line ${number} of ${file} is damaged. Delete that line, and run again.`);
    }
  }
}
