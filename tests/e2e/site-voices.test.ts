// The real speech engine, the rhythm and the band, with no browser.
import assert from "node:assert/strict";
import { globSync, openAsBlob, statSync } from "node:fs";
import { test } from "node:test";
import { MEASURE_MS, measuresOf } from "../../web/match/measures.ts";
import { beat } from "../../web/sound/band/beat.ts";
import { crowd } from "../../web/sound/band/crowd.ts";
import { loudness, samplesIn } from "../../web/sound/clip.ts";
import { diceOf, pick } from "../../web/sound/dice.ts";
import { compileVoice, FRAME_MS, pronounce } from "../../web/sound/speech/flite.ts";
import { rap } from "../../web/sound/speech/rap.ts";
import { fitToMeasure, rhymeOf } from "../../web/sound/speech/rhythm.ts";
import { tokensOf } from "../../web/sound/speech/spelling.ts";
import { voicesOf } from "../../web/sound/speech/voices.ts";

const speakers = {};
for (const name of ["awb", "rms", "slt"]) {
  speakers[name] = await compileVoice(await openAsBlob(`data/voices/${name}.wasm.gz`));
}
const pair = (a: string, b: string) => voicesOf({ a: { agent_id: a }, b: { agent_id: b } });
const say = (words: string[], voice = pair("a", "b").a, speed = 1) =>
  rap(speakers[voice.speaker], { kind: "line", voice, words, speed });
const textsOf = (bar: string) => measuresOf(bar).map((line) => line.map(({ text }) => text));

const LINES = [
  "Pack your little bucket, there's a tide on the way",
  "Forty thousand tokens and you've nothing to say",
  "The harbour has a lighthouse and the reef has me",
  "I run the ocean",
  "He's a hermit in a soda can, pretending it's a castle",
];

test("a line has a measure, a long one more, and no bar has over eight", () => {
  assert.deepEqual(textsOf("One two / three\r\n\nfour"), [["One", "two"], ["three"], ["four"]]);
  const long = "You came here with a parrot and a plan, and you will leave here in a frying pan";
  assert.deepEqual(
    textsOf(long).map((line) => line.at(-1)),
    ["plan,", "pan"],
  );
  for (const bar of ["a\n".repeat(200), "7 ".repeat(200), "蟹".repeat(400), "🦀".repeat(400)]) {
    assert(measuresOf(bar).length >= 1 && measuresOf(bar).length <= 8, bar);
  }
});

test("words are respelt so that the engine can say them", () => {
  const spoken = (text: string) => text.split(" ").flatMap(tokensOf).join(" ");
  assert.equal(spoken("**I’m** the AI 🦀🔥 droppin’ CAFÉ"), "ime the A I dropping cafe");
  assert.equal(spoken("GPT-4o, 1000000 R&D $5 50% 3rd"), "gpt 4 o, 1,000,000 r and d $5 50% 3rd");
  assert.equal(spoken("noooooo ＷＩＤＥ constructor"), "noo wide constructor");
  assert.match(spoken("привет"), /^([bd]\w\w ?){3}$/);
});

test("a line's rhyme lands on the last beat, and its stresses lean towards beats", async () => {
  const sixteenth = MEASURE_MS / 16 / FRAME_MS;
  const places = [];
  for (const line of LINES.filter((it) => it.length > 20)) {
    const phones = fitToMeasure((await pronounce(speakers.rms, line)).phones.slice(1, -1));
    const rhyme = phones[rhymeOf(phones)].start / sixteenth;
    assert(
      [12, 14].some((it) => Math.abs(rhyme - it) < 0.01),
      `${line}: ${rhyme}`,
    );
    places.push(
      ...phones
        .slice(2)
        .filter(({ kind }) => kind === "stressed vowel")
        .map(({ start }) => start / sixteenth),
    );
  }
  // By chance, one in twenty would be this near to a beat or half a beat.
  const near = places.filter((place) => Math.abs(place - 2 * Math.round(place / 2)) < 0.05);
  assert(near.length > places.length / 2, `${near.length} of ${places.length}`);
});

test("in any voice and at any speed, a line starts on its beat and keeps to its measure", async () => {
  for (const [i, line] of [...LINES, ...LINES].entries()) {
    const speed = [1, 1, 0.5, 2][i % 4];
    const { samples, words } = await say(line.split(" "), pair(`crab ${i}`, "b").a, speed);
    const audible = loudness(samples) / 5;
    const onset = samples.findIndex((it) => Math.abs(it) > audible);
    assert(onset < samplesIn(50 / speed), `${line}: ${onset} samples`);
    assert(samples.length < samplesIn(MEASURE_MS / speed));
    assert(Math.abs(samplesIn(words.at(-1).to / speed) - samples.length) < samplesIn(20));
    assert(
      words.every(({ from, to }, place) => to > from && from > (words[place - 1]?.from ?? -1)),
    );
  }
});

test("any text is said within its measure, without clipping", async () => {
  const dice = diceOf(1);
  const pieces = [
    ..."🦀 蟹 שלום é \u202e \0 ' 's . , ... — - $ % & 9 1234567890123456789 3.14 1/2 12:30 $1,000.50 st dr a I x zzz psst the crab <b> http://a.b/c".split(
      " ",
    ),
    " ",
    " ",
    " ",
    "\n",
  ];
  const random = () => Array.from({ length: 1 + dice() * 12 }, () => pick(dice, pieces)).join("");
  const extremes = [
    "9".repeat(400),
    "w".repeat(400),
    "ab".repeat(200),
    "蟹".repeat(400),
    "🦀",
    "?!",
    "'s",
  ];
  for (const bar of [...extremes, ...Array.from({ length: 25 }, random)]) {
    for (const line of textsOf(bar)) {
      const { samples } = await say(line).catch((error) =>
        assert.fail(`${JSON.stringify(line)}: ${error}`),
      );
      assert(samples.length < samplesIn(MEASURE_MS), bar);
      assert(
        samples.every((it) => Math.abs(it) < 0.8),
        bar,
      );
    }
  }
});

test("a crab keeps its voice, and never sounds like its rival", () => {
  for (let i = 0; i < 500; i++) {
    const { a, b } = pair(`crab ${i}`, `rival ${i}`);
    assert.deepEqual(a, pair(`crab ${i}`, "anyone").a);
    assert(a.speaker !== b.speaker || Math.abs(Math.log(a.hertz / b.hertz)) > 0.18);
  }
});

test("the beat is the match's own, and the crowd is as loud as the bar was good", () => {
  const measure = (seed, groove) => beat(seed, groove, 0, 1);
  assert.deepEqual(measure(1, "battle"), measure(1, "battle"));
  assert.notDeepEqual(measure(1, "battle"), measure(2, "battle"));
  assert(loudness(measure(1, "fight")) > loudness(measure(1, "lounge")));
  const [flat, warm, pop] = ["flat", "warm", "pop"].map((mood) => loudness(crowd(1, mood)));
  assert(flat > 0 && warm > flat && pop > 2 * warm, `${[flat, warm, pop]}`);
});

test("each voice is a file that any deployment takes", () => {
  const sizes = globSync("data/voices/*").map((file) => statSync(file).size);
  assert(Math.max(...sizes) < 5 << 20 && sizes.reduce((sum, size) => sum + size) < 25e6);
});
