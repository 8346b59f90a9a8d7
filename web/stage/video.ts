// Films a finished match in the browser. Loaded only when someone asks for a video.
import {
  BufferTarget,
  CanvasSource,
  getFirstEncodableVideoCodec,
  Mp4OutputFormat,
  Output,
} from "mediabunny";
import type { Show } from "../match/show.ts";
import { GOLD, letter } from "./ink.ts";
import { paintShow } from "./paint.ts";
import { VIDEO } from "./shot.ts";

const SIZE = { width: 1080, height: 1920 };
const FRAMES_A_SECOND = 30;
const BITRATE = 5_000_000;

/** An MP4 as long as the replay. It is H.264, which every site takes, if this browser can write it. */
export async function film(show: Show, signal: AbortSignal, onProgress: (share: number) => void) {
  const codec = await getFirstEncodableVideoCodec(["avc", "vp9", "av1"], {
    ...SIZE,
    bitrate: BITRATE,
  });
  const canvas = new OffscreenCanvas(SIZE.width, SIZE.height);
  const pen = canvas.getContext("2d", { alpha: false });
  if (!codec || !pen) {
    throw new Error(
      "This browser cannot make video here. It needs WebCodecs, and HTTPS or localhost.",
    );
  }
  const target = new BufferTarget();
  const output = new Output({ format: new Mp4OutputFormat({ fastStart: "in-memory" }), target });
  const source = new CanvasSource(canvas, { codec, bitrate: BITRATE });
  output.addVideoTrack(source, { frameRate: FRAMES_A_SECOND });
  await output.start();
  const frames = Math.ceil((show.length / 1000) * FRAMES_A_SECOND);
  for (let i = 0; i < frames; i++) {
    if (signal.aborted) return void (await output.cancel());
    paintShow(pen, VIDEO, show, (i * 1000) / FRAMES_A_SECOND);
    letter(pen, "PINCHLINE", VIDEO.width / 2, 48, { size: 40, colour: GOLD, isOutlined: true });
    await source.add(i / FRAMES_A_SECOND, 1 / FRAMES_A_SECOND);
    onProgress(i / frames);
  }
  await output.finalize();
  return new Blob([target.buffer ?? ""], { type: "video/mp4" });
}
