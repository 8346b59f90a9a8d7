// Saving a match's video, and listening to the file.
import { readFileSync } from "node:fs";
import type { Page } from "playwright-core";
import { run } from "./clients.ts";
import { scratchFolder } from "./server.ts";

/** What Whisper takes. */
export const RATE = 16_000;

export async function saveVideo(page: Page) {
  const download = page.waitForEvent("download", { timeout: 0 });
  await page.getByRole("button", { name: "Save video" }).click();
  const file = `${scratchFolder()}/match.mp4`;
  await (await download).saveAs(file);
  return file;
}

async function decode(file: string, ...options: string[]) {
  const raw = `${scratchFolder()}/sound.f32`;
  await run("ffmpeg", ["-v", "error", "-i", file, ...options, "-f", "f32le", raw]);
  return new Float32Array(Uint8Array.from(readFileSync(raw)).buffer);
}

/** Only voices stand to one side of the stage, so the difference of the channels is the voices alone. */
export async function listen(file: string) {
  const mixed = (mix: string) => decode(file, "-af", `pan=mono|c0=${mix}`, "-ar", `${RATE}`);
  const peak = (await decode(file)).reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);
  return { all: await mixed("0.5*c0+0.5*c1"), voices: await mixed("c0-c1"), peak };
}

export const excerpt = (samples: Float32Array, fromMs: number, toMs: number) =>
  samples.subarray((fromMs * RATE) / 1000, (toMs * RATE) / 1000);

/** How many ms after its beat a line first passes a fifth of its own average level. The line before ends 50 ms early. */
export function lateness(voices: Float32Array, beatMs: number, level: number) {
  const early = 45;
  const onset = excerpt(voices, beatMs - early, Infinity).findIndex(
    (it) => Math.abs(it) > level / 5,
  );
  return (onset * 1000) / RATE - early;
}
