// Sound on a match's page, in real Chromium.
import assert from "node:assert/strict";
import { test } from "node:test";
import { MEASURE_MS } from "../../web/match/measures.ts";
import { cuesOf } from "../../web/sound/cues.ts";
import {
  allScored,
  eventually,
  FOREVER,
  inOpenings,
  lands,
  paired,
  QUICK,
  until,
} from "../support/battle.ts";
import { startSite } from "../support/site.ts";
import { bars, button, replayOf, STILL } from "../support/stage.ts";

const { server, browser } = await startSite({
  rules: { ...QUICK, fight_ms: FOREVER, cadence_ms: 0 },
});

const BAR =
  "You scuttle to the side when I walk into the room / I came to sweep the floor and I forgot to bring a broom";
const battle = await inOpenings(server.url);
await lands(battle.a, { text: BAR });
await lands(battle.b, { text: BAR });
await allScored(battle.a);
await battle.a.play("concede_match");
const { show } = await replayOf(server.url, battle.match_id);
const { since } = show.beats.find(({ event }) => event.type === "bar");

/** Keeps every clip that the page starts. The show's clock stands still, so a slow machine misses none. */
async function watch(id: string, query = "") {
  const { page, faults } = await browser.open("about:blank", STILL);
  const fetched: string[] = [];
  page.on("request", (request) => fetched.push(request.url()));
  await page.addInitScript(() => {
    const { start, stop } = AudioBufferSourceNode.prototype;
    const { connect } = GainNode.prototype;
    let pan = 0;
    GainNode.prototype.connect = function (next) {
      pan = next.pan?.value ?? 0;
      return connect.call(this, next);
    };
    globalThis.clips = [];
    AudioBufferSourceNode.prototype.start = function (when, offset) {
      const { duration } = this.buffer;
      this.clip = { duration, offset, pan };
      globalThis.clips.push(this.clip);
      start.call(this, when, offset);
    };
    AudioBufferSourceNode.prototype.stop = function (when) {
      this.clip.isSilenced = when < this.context.currentTime + 0.1;
      stop.call(this, when);
    };
    globalThis.clock = 0;
    performance.now = () => globalThis.clock;
  });
  await page.goto(`${server.url}/m/${id}${query}`);
  const heard = (isIt) =>
    eventually(
      () => page.evaluate(() => globalThis.clips.splice(0)),
      (clips) => clips.some(isIt),
    );
  return { page, fetched, heard, faults: () => faults.filter((it) => !it.startsWith(server.url)) };
}

/** Only a voice stands to one side. A line ends within its measure, and a measure of the beat rings on past it. */
const isLine =
  (speed = 1) =>
  ({ duration, pan }) =>
    pan !== 0 && duration > 1.9 / speed && duration < 2.56 / speed;
const isBeat = ({ duration }) => Math.abs(duration - 2.96) < 0.001;
const isJoinedAt = (seconds: number) => (clip) => Math.abs(clip.offset - seconds) < 0.25;

test("sound loads only when asked for, follows the controls, and is remembered", async () => {
  const { page, fetched, heard, faults } = await watch(
    battle.match_id,
    `?t=${(since + 1_000) / 1000}`,
  );
  await button(page, "Play").waitFor();
  assert.deepEqual(
    fetched.filter((url) => /playback|worker|\.gz/.test(url)),
    [],
  );

  const download = Promise.withResolvers();
  await page.route(/\.gz$/, async (route) => download.promise.then(() => route.continue()));
  await button(page, "Sound").click();
  await page.getByRole("progressbar", { name: "Fetching the voices" }).waitFor();
  await button(page, "Play").click();
  await heard(isBeat);
  const response = page.waitForResponse(/\.gz$/);
  download.resolve();
  assert.match((await response).headers()["cache-control"], /immutable/);
  await heard((clip) => isLine()(clip) && isJoinedAt(1)(clip));

  await page.getByRole("slider").fill(`${Math.round((since + MEASURE_MS + 1_700) / 100) * 100}`);
  await heard((clip) => isLine()(clip) && isJoinedAt(1.7)(clip));
  await page.getByLabel("Speed").selectOption("2");
  await heard((clip) => isLine(2)(clip) && isJoinedAt(0.85)(clip));

  await eventually(() => page.evaluate(() => globalThis.clips.length), Boolean);
  await button(page, "Pause").click();
  await page.waitForFunction(() => globalThis.clips.every((clip) => clip.isSilenced));

  await page.reload();
  await button(page, "Play").click();
  await heard(isLine());
  await button(page, "Sound").click();
  await page.reload();
  await page.getByRole("button", { name: "Sound", pressed: false }).waitFor();
  assert.deepEqual(faults(), []);
  await page.close();
});

test("a live bar is spoken", async () => {
  const { match_id, a } = await inOpenings(server.url);
  const { page, heard, faults } = await watch(match_id);
  await button(page, "Sound").click();
  await heard(isBeat);
  await lands(a, { text: BAR });
  while (!(await bars(page)).length) {
    await page.evaluate("clock += 200");
    await page.waitForTimeout(200);
  }
  await heard(isLine());
  assert.deepEqual(faults(), []);
  await page.close();
});

test("without its voices, a match goes on with the beat", async () => {
  const { page, heard, faults } = await watch(battle.match_id, `?t=${since / 1000}`);
  await page.route(/\.gz$/, (route) => route.abort());
  await button(page, "Sound").click();
  await page.getByRole("alert").getByText("No voices").waitFor();
  await button(page, "Play").click();
  await heard(isBeat);
  assert.deepEqual(faults(), []);
  await page.close();
});

test("a battle's cues put each line on a downbeat, and the crowd answers each score", () => {
  const cues = cuesOf(show, 0, show.length);
  const of = (kind) => cues.filter(({ recipe }) => recipe.kind === kind);
  assert.deepEqual(
    of("line").map(({ slot }) => slot),
    ["a", "a", "b", "b"],
  );
  for (const line of of("line")) assert(of("beat").some((it) => it.since === line.since));
  const scores = show.beats.flatMap(({ event }) =>
    event.type === "bar_scored" ? event.crowd : [],
  );
  assert.deepEqual(
    of("crowd").map(({ recipe }) => recipe.mood),
    [...scores, "pop"],
  );
  assert.deepEqual(cuesOf(show, show.length + 3_000, show.length + 60_000), []);
});

test("a brawl's cues have its bell, and each blow as it landed", async () => {
  const { match_id, a, b } = await paired(server.url, undefined, { preferred_modes: ["brawl"] });
  for (const fighter of [a, b]) await fighter.play("expression", { name: "Ready" });
  await until(a, (state) => state.may_strike);
  for (const [fighter, name] of [
    [a, "jab"],
    [a, "hook"],
    [b, "block"],
    [a, "jab"],
  ])
    await fighter.play("gesture", { name });
  await b.play("concede_match");
  const { show } = await replayOf(server.url, match_id);
  const effects = cuesOf(show, 0, show.length).flatMap(({ recipe }) => recipe.effect ?? []);
  assert.deepEqual(effects, [
    "bell",
    "swing",
    "light blow",
    "swing",
    "heavy blow",
    "swing",
    "block",
    "final bell",
  ]);
});
