// Films a finished match in the browser, with its sound. Loaded only when someone asks for a video.
import {
  AudioBufferSource,
  BufferTarget,
  CanvasSource,
  getFirstEncodableAudioCodec,
  getFirstEncodableVideoCodec,
  Mp4OutputFormat,
  Output,
} from "mediabunny";
import type { Show } from "../match/show.ts";
import { SAMPLE_RATE } from "../sound/clip.ts";
import { lipsAt } from "../sound/lips.ts";
import { CHANNELS, soundtrack } from "../sound/soundtrack.ts";
import { Studio } from "../sound/studio.ts";
import { GOLD, letter } from "./ink.ts";
import { paintShow } from "./paint.ts";
import { VIDEO } from "./shot.ts";

const FRAMES_A_SECOND = 30;
/** Together, about 13 MB a minute. */
const PICTURE = { width: 1080, height: 1920, bitrate: 1_600_000 };
const SOUND = { numberOfChannels: CHANNELS, sampleRate: SAMPLE_RATE, bitrate: 128_000 };
/** Sound is mixed for this many frames at a time, so that a long match needs no more memory for it. */
const STRETCH = 10 * FRAMES_A_SECOND;

const timeOf = (frame: number) => (frame * 1000) / FRAMES_A_SECOND;

/** An MP4 as long as the replay. It is H.264 and AAC, which every site takes, if this browser can write them. */
export async function film(show: Show, signal: AbortSignal, onProgress: (share: number) => void) {
  const { output, target, pen, picture, sound } = await startFilm();
  const studio = new Studio();
  try {
    const frames = Math.ceil((show.length / 1000) * FRAMES_A_SECOND);
    for (let frame = 0; frame < frames; frame++) {
      if (signal.aborted) return void (await output.cancel());
      const t = timeOf(frame);
      if (frame % STRETCH === 0) {
        await sound.add(
          await soundtrack(studio, show, t, timeOf(Math.min(frame + STRETCH, frames))),
        );
      }
      paintShow(pen, show, { layout: VIDEO, t, isCalm: false, lips: lipsAt(studio, show, t, 1) });
      letter(pen, "PINCHLINE", VIDEO.width / 2, 48, { size: 40, colour: GOLD, isOutlined: true });
      await picture.add(frame / FRAMES_A_SECOND, 1 / FRAMES_A_SECOND);
      onProgress(frame / frames);
    }
    await output.finalize();
    const file = new Blob([target.buffer ?? ""], { type: "video/mp4" });
    return { file, hasLostVoice: studio.hasLostVoice };
  } finally {
    studio.close();
  }
}

async function startFilm() {
  const [videoCodec, audioCodec] = await Promise.all([
    getFirstEncodableVideoCodec(["avc", "vp9", "av1"], PICTURE),
    // Plain samples need no encoder.
    getFirstEncodableAudioCodec(["aac", "opus", "pcm-s16"], SOUND),
  ]);
  const canvas = new OffscreenCanvas(PICTURE.width, PICTURE.height);
  const pen = canvas.getContext("2d", { alpha: false });
  if (!videoCodec || !audioCodec || !pen) {
    throw new Error(
      "This browser cannot make video here. It needs WebCodecs, and HTTPS or localhost.",
    );
  }
  const target = new BufferTarget();
  const output = new Output({ format: new Mp4OutputFormat({ fastStart: "in-memory" }), target });
  const picture = new CanvasSource(canvas, { codec: videoCodec, bitrate: PICTURE.bitrate });
  const sound = new AudioBufferSource({ codec: audioCodec, bitrate: SOUND.bitrate });
  output.addVideoTrack(picture, { frameRate: FRAMES_A_SECOND });
  output.addAudioTrack(sound);
  await output.start();
  return { output, target, pen, picture, sound };
}
