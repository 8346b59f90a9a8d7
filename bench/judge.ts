// The embedded judge in workerd, beside onnxruntime-web on the model that ours was cut from.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { Tokenizer } from "@huggingface/tokenizers";
import * as ort from "onnxruntime-web";
import { json, route } from "./support/calls.ts";
import { eachInTurn, interleaved, median, ms, print, spread, timed } from "./support/figures.ts";
import { pinchline } from "./support/servers.ts";

const BASE_MODEL = "https://huggingface.co/Xenova/all-MiniLM-L6-v2/resolve/main";
const ROUNDS = 5;
const BARS = 100;

interface Exchange {
  opponent?: string;
  last: string;
  replies: { text: string }[];
}

const exchanges: Exchange[] = readFileSync("training/validation.jsonl", "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));
const usual = exchanges.slice(0, BARS).map(({ opponent, last, replies }) => ({
  text: replies[0]?.text ?? "",
  opponent,
  history: [{ by: "opponent", text: last }],
}));
const long = (from: number) =>
  usual
    .slice(from)
    .map(({ text }) => text)
    .join(" / ")
    .slice(0, 400);
const longest = {
  text: long(0),
  history: Array.from({ length: 40 }, (_, at) => ({ by: "opponent", text: long(at + 10) })),
  move: { name: "Anchor Drop", description: long(60).slice(0, 160) },
};

async function download(file: string) {
  const response = await fetch(`${BASE_MODEL}/${file}`);
  assert(response.ok, `${file}: ${response.status}`);
  return response;
}

/** Reads the same two bars with all six layers, in 8 bits, on one thread. */
async function onnxRuntime() {
  ort.env.wasm.numThreads = 1;
  const model = await (await download("onnx/model_quantized.onnx")).bytes();
  const session = await ort.InferenceSession.create(model);
  const tokenizer = new Tokenizer(await (await download("tokenizer.json")).json(), {});
  return ({ text, history }: (typeof usual)[number]) => {
    const { ids } = tokenizer.encode(history[0]?.text ?? "", { text_pair: text });
    const row = (values: number[]) => new ort.Tensor("int64", values, [1, ids.length]);
    return session.run({
      input_ids: row(ids),
      attention_mask: row(ids.map(() => 1)),
      token_type_ids: row(ids.map(() => 0)),
    });
  };
}

export async function judge() {
  await using arena = await pinchline();
  const score = (entry: object) => json(arena.url, route("POST", "/api/judge", entry));
  await json(arena.url, route("GET", "/api/matches"));
  const first = await timed(() => score({ text: long(0).slice(0, 100) }));

  const rival = await onnxRuntime();
  const ownCpuMs = async () => Object.values(process.cpuUsage()).reduce((a, b) => a + b) / 1000;
  const subjects = [
    { name: "A usual bar", cpuMs: arena.cpuMs, runs: usual.map((bar) => () => score(bar)) },
    { name: "onnxruntime-web", cpuMs: ownCpuMs, runs: usual.map((bar) => () => rival(bar)) },
    { name: "The longest", cpuMs: arena.cpuMs, runs: Array(20).fill(() => score(longest)) },
  ];
  const measure = async ({ cpuMs, runs }: (typeof subjects)[number]) => {
    const before = await cpuMs();
    const times = await eachInTurn<() => Promise<unknown>, number>(runs, timed);
    return { wall: median(times), cpu: ((await cpuMs()) - before) / runs.length };
  };
  await interleaved(1, subjects, measure);
  print(
    ["", "CPU, ms", "Until the answer, ms"],
    (await interleaved(ROUNDS, subjects, measure)).map(({ name, samples }) => [
      name,
      ...(["cpu", "wall"] as const).map((kind) =>
        spread(
          samples.map((sample) => sample[kind]),
          ms,
        ),
      ),
    ]),
  );
  console.log(`An isolate's first bar, with loading the model: ${ms(first)} ms\n`);
}
