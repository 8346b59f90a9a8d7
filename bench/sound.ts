// Saves battles as videos in Chromium, and has Whisper write down their bars.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { globSync, readFileSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";
import type { Page } from "playwright-core";
import { startBrowser } from "../tests/support/browser.ts";
import { scratchFolder, startServer } from "../tests/support/server.ts";
import { replayOf, STILL } from "../tests/support/stage.ts";
import { excerpt, lateness, listen, RATE, saveVideo } from "../tests/support/video.ts";
import { MEASURE_MS, measuresOf, rapTime } from "../web/match/measures.ts";
import { loudness } from "../web/sound/clip.ts";
import { challenge, newPair } from "./support/fighters.ts";
import { eachInTurn, ms, print, spread, whole } from "./support/figures.ts";

const MODEL = "openai/whisper-small";
const BARS_A_MATCH = 8;
const WINDOW_SAMPLES = 30 * RATE;

const rows = (file: string) => readFileSync(file, "utf8").trim().split("\n");
const replies = (file: string, count: number) =>
  rows(file)
    .slice(0, count)
    .map((row, i): string => {
      const { replies } = JSON.parse(row);
      return replies[i % replies.length].text;
    });

/** The voices were tuned on none of these. 28 imitate language models, and 12 are the house's. */
const BARS = [
  ...replies("training/bars/models.jsonl", 14),
  ...replies("training/bars/assistants.jsonl", 14),
  ...globSync("data/house/*-*.txt")
    .sort()
    .flatMap((file) =>
      rows(file)
        .filter((row) => /^[^#{]* \/ [^{]*$/.test(row))
        .slice(100, 102),
    ),
];

async function battle(url: string, bars: string[]) {
  const seats = await challenge(await newPair(url), {
    mode: "rap-battle",
    pace: "untimed",
    slot: "a",
  });
  for (const seat of seats) await seat.play("prepare_for_match");
  for (const [i, text] of bars.entries()) {
    const seat = i % 2 ? seats[1] : seats[0];
    while (!(await seat.play("wait_for_match_event")).your_turn);
    assert.equal((await seat.play("speak", { text })).status, "spoken");
  }
  while ((await seats[0].play("wait_for_match_event")).phase !== "complete");
  return seats[0].match_id;
}

async function filmed(page: Page, url: string, bars: string[]) {
  const id = await battle(url, bars);
  await page.goto(`${url}/m/${id}`);
  const start = performance.now();
  const file = await saveVideo(page);
  const took = performance.now() - start;
  const [{ show }, { all, voices, peak }] = [await replayOf(url, id), await listen(file)];
  const heard = show.beats.flatMap(({ event, since }) => {
    if (event.type !== "bar") return [];
    const late = measuresOf(event.text).map((_, measure) => {
      const beat = since + measure * MEASURE_MS;
      return lateness(voices, beat, loudness(excerpt(voices, beat, beat + MEASURE_MS)));
    });
    return {
      text: event.text,
      late,
      samples: excerpt(all, since - 200, since + rapTime(event.text) + 200),
    };
  });
  return {
    heard,
    peak,
    pace: took / show.length,
    size: (statSync(file).size * 60) / show.length / 1000,
  };
}

/** How long the site's worker takes over each bar, in ms. */
function speakingTimes(page: Page) {
  const voice = { speaker: "rms", hertz: 100, throat: 0, melody: 1 };
  const [file = ""] = globSync("hashed/rms*", { cwd: "build/site" });
  const bars = BARS.map((bar) => measuresOf(bar).map((line) => line.map(({ text }) => text)));
  return page.evaluate(
    async ({ voice, address, bars }) => {
      const worker = new Worker("/sound-worker.js", { type: "module" });
      const file = await (await fetch(address)).blob();
      const times = [];
      for (const lines of bars) {
        const start = performance.now();
        for (const words of lines) {
          worker.postMessage({ kind: "line", voice, words, speed: 1, file });
          await new Promise((made) => worker.addEventListener("message", made, { once: true }));
        }
        times.push(performance.now() - start);
      }
      return times;
    },
    { voice, address: `/${file}`, bars },
  );
}

/** Whisper takes as long over a short passage as a full one, so bars share its windows. */
function transcribe(bars: { text: string; samples: Float32Array }[]) {
  const passages: { text: string; samples: number[] }[] = [];
  for (const { text, samples } of bars) {
    const last = passages.at(-1);
    const before =
      last && last.samples.length + samples.length <= WINDOW_SAMPLES ? passages.pop() : undefined;
    passages.push({
      text: `${before?.text ?? ""} ${text}`,
      samples: [...(before?.samples ?? []), ...samples],
    });
  }
  const folder = scratchFolder();
  const jobs = passages.map(({ text, samples }, i) => {
    const file = path.join(folder, `${i}.f32`);
    writeFileSync(file, Float32Array.from(samples));
    return { file, text };
  });
  const script = `source scripts/setup.sh >&2 && use_torch >&2 && "$TORCH_PYTHON" bench/support/transcribe.py ${MODEL}`;
  const output = execFileSync("bash", ["-c", script], {
    input: JSON.stringify(jobs),
    encoding: "utf8",
  });
  const results: { heard: string; words: number; errors: number }[] = JSON.parse(output);
  for (const [i, { heard }] of results.entries())
    console.log(`Said:${jobs[i]?.text}\nHeard:${heard}\n`);
  const sum = (key: "words" | "errors") =>
    results.reduce((total, result) => total + result[key], 0);
  return { words: sum("words"), errors: sum("errors") };
}

export async function sound() {
  const server = await startServer({ bare: false });
  const browser = await startBrowser();
  const { page } = await browser.open(server.url, STILL);
  const times = await speakingTimes(page);
  const matches = Array.from({ length: BARS.length / BARS_A_MATCH }, (_, i) =>
    BARS.filter((_, place) => place % (BARS.length / BARS_A_MATCH) === i),
  );
  const videos = await eachInTurn(matches, (bars) => filmed(page, server.url, bars));
  await Promise.all([browser.close(), server.kill()]);

  const bars = videos.flatMap(({ heard }) => heard);
  const late = bars.flatMap((bar) => bar.late);
  const { words, errors } = transcribe(bars);
  const over = (key: "pace" | "size" | "peak") =>
    spread(
      videos.map((video) => video[key]),
      ms,
    );
  print(
    ["Measure", "Result, or median (least–most)"],
    [
      [`Word error rate, ${bars.length} bars`, `${ms((100 * errors) / words)}% of ${words} words`],
      [`From its beat to a line's start, ${late.length} lines, ms`, spread(late)],
      ["Highest sample, where 1 clips", over("peak")],
      ["Making a bar's speech, ms", spread(times)],
      ["Saying a bar, ms", spread(BARS.map(rapTime), whole)],
      ["Time to film, as a share of the video's length", over("pace")],
      ["MB a minute", over("size")],
    ],
  );
}
