// The speech engine, as flite.c offers it.

export const FRAME_MS = 5;
export const FLITE_RATE = 16_000;
export const FRAME_SAMPLES = (FRAME_MS * FLITE_RATE) / 1000;
/** More than fits a measure, and less than flite.c has room for. */
const MOST_LETTERS = 200;
const KINDS = ["pause", "consonant", "weak vowel", "stressed vowel"] as const;

export interface Phone {
  /** Which of the text's tokens, the runs between its spaces, it belongs to. */
  token: number;
  kind: (typeof KINDS)[number];
  /** Its first frame in the natural speech, and the one after its last. */
  from: number;
  to: number;
}

export const isVowel = ({ kind }: Phone) => kind.endsWith("vowel");

export interface Frame {
  /** Which frame of the natural speech to take. */
  source: number;
  hertz: number;
  gain: number;
}

interface Exports {
  memory: WebAssembly.Memory;
  text(): number;
  pronounce(): void;
  pitchOf(frame: number): number;
  choose(frame: number, hertz: number, gain: number): void;
  say(throat: number): number;
}

/** `file` is one of data/voices/. */
export async function compileVoice(file: Blob) {
  const unpacked = file.stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(unpacked).arrayBuffer());
}

/** How a speaker would say ASCII text at its own pace. */
export async function pronounce(speaker: WebAssembly.Module, text: string) {
  const phones: Phone[] = [];
  const onPhone = (token: number, kind: 0 | 1 | 2 | 3, to: number) =>
    phones.push({ token, kind: KINDS[kind], from: phones.at(-1)?.to ?? 0, to });
  // Flite calls the system only to report an error.
  const system = new Proxy({}, { get: () => failed });
  const imports = { env: { onPhone }, wasi_snapshot_preview1: system };
  const flite = (await WebAssembly.instantiate(speaker, imports)).exports as unknown as Exports;
  const room = new Uint8Array(flite.memory.buffer, flite.text(), MOST_LETTERS);
  new TextEncoder().encodeInto(text, room);
  flite.pronounce();

  function say(frames: Frame[], throat: number) {
    for (const { source, hertz, gain } of frames) flite.choose(source, hertz, gain);
    const start = flite.say(throat);
    const length = (frames.length - 1) * FRAME_SAMPLES;
    return Float32Array.from(new Int16Array(flite.memory.buffer, start, length));
  }
  return { phones, pitchOf: flite.pitchOf, say };
}

function failed(): never {
  throw new Error("The speech engine failed.");
}
