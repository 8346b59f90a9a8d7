// What the stage and the transcript say, and whether it can be read, in real Chromium.
import assert from "node:assert/strict";
import { test } from "node:test";
import { directionOf } from "../../web/words.ts";
import {
  eventually,
  inOpenings,
  lands,
  newFighter,
  paired,
  QUICK,
  until,
} from "../support/battle.ts";
import { startServer } from "../support/server.ts";
import { startSite } from "../support/site.ts";
import { bars, button, hasten, picture, replayOf, SHORT_FIGHTS, STILL } from "../support/stage.ts";

const { server, browser, watch } = await startSite({ rules: SHORT_FIGHTS });

const PHONE = { ...STILL, viewport: { width: 390, height: 844 } };
const NAMES = ["high", "low"].map((effort) => `claude-sonnet-4-5-20250929-thinking-${effort}`);
const MOVE = "The Long Goodbye of the Harbour Master";
const LONG = "Your context window is a mail slot, and nothing ever fits. ".repeat(7);
const HEBREW = `${NAMES[0]} אתה סרטן קטן ועלוב!`;
const rivals = [];
for (const display_name of NAMES) {
  const signature_moves = [{ name: MOVE, description: "Waves" }];
  rivals.push(await newFighter(server.url, { display_name, signature_moves }));
}

/** Each piece of text that the stage paints at a moment of its replay, with its size on screen. */
async function lettering(page, t: number) {
  await page.getByRole("slider").evaluate((slider, t) => {
    Object.assign(slider, { value: Math.ceil(t / 100) * 100 }).dispatchEvent(new Event("input"));
    window.painted = [];
    const pen = CanvasRenderingContext2D.prototype;
    window.fillText ??= pen.fillText;
    pen.fillText = function (text, ...rest) {
      const { a, b } = this.getTransform();
      const scale = (Math.hypot(a, b) * this.canvas.clientWidth) / this.canvas.width;
      const px = Number(/([\d.]+)px/.exec(this.font)[1]) * scale;
      window.painted.push({ text, px, direction: this.direction });
      window.fillText.call(this, text, ...rest);
    };
  }, t);
  await picture(page);
  return page.evaluate(() => window.painted);
}

/** Checks the stage a second into each of these events, and gives what it painted. */
async function assertLegible(page, id: string, types: string[]) {
  const { show } = await replayOf(server.url, id);
  const all = [];
  for (const { since, event } of show.beats.filter(({ event }) => types.includes(event.type))) {
    const painted = await lettering(page, since + 900);
    assert.deepEqual(
      painted.filter(({ px }) => px < 12),
      [],
      event.type,
    );
    const text = painted.map(({ text }) => text).join("");
    for (const name of NAMES) assert(text.includes(name), text);
    all.push(...painted);
  }
  return all;
}

test("on a phone, long names are whole, no type is under 12 px, and Hebrew runs its own way", async () => {
  const { match_id, a, b } = await inOpenings(server.url, rivals);
  await a.play("expression", { name: LONG.slice(0, 140) });
  await lands(a, { text: LONG.slice(0, 400), uses_move: MOVE });
  await lands(b, { text: HEBREW });
  await until(b, (state) => state.crowd.last_bar);
  await rivals[0].call("concede_match");
  const { page, faults } = await watch(match_id, PHONE);
  const painted = await assertLegible(page, match_id, ["bar", "bar_scored", "match_complete"]);
  const banner = painted.filter(({ px }) => px > 24).map(({ text }) => text);
  assert(banner.join("").includes(NAMES[1]), banner.join());
  assert.equal(painted.find(({ text }) => text.includes("סרטן")).direction, "rtl");
  const quotes = page.getByRole("log").locator("blockquote");
  const ways = await quotes.evaluateAll((all) => all.map((it) => getComputedStyle(it).direction));
  assert.deepEqual(ways, ["ltr", "rtl"]);
  assert.deepEqual(faults, []);
  await page.close();
});

test("text runs the way that most of its words do", () => {
  const texts = ["", "123 🦀", "שלום, says the crab", "Nana, يا سلطعون", "1. אתה GPT קטן"];
  assert.deepEqual(texts.map(directionOf), ["ltr", "ltr", "ltr", "rtl", "rtl"]);
});

test("a brawl credits a read to its reader, and ends on the arena's own stamina", async () => {
  const { match_id, a, b } = await paired(server.url, rivals, { preferred_modes: ["brawl"] });
  for (const fighter of [a, b]) await fighter.play("gesture", { name: "block" });
  await until(a, (state) => state.may_strike);
  await b.play("gesture", { name: "block", predict_opponent: ["claw_smash"] });
  while ((await a.play("gesture", { name: "claw_smash" })).phase === "fighting");
  // Stamina goes on returning after the last strike.
  const { stamina } = await a.play("query_match_state");
  await until(a, (state) => state.stamina.you > stamina.you);
  await a.play("decide_verdict", { verdict: "mercy" });

  const { page } = await watch(match_id, PHONE);
  const { bill, show } = await replayOf(server.url, match_id);
  await assertLegible(page, match_id, ["strike", "knockout"]);
  const painted = (await lettering(page, show.length)).map(({ text }) => text);
  assert(painted.includes(`${bill.fight.stamina.a}`), `${bill.fight.stamina.a} in ${painted}`);
  const deeds = await page.locator('[data-event="strike"]').allTextContents();
  assert.deepEqual(deeds.slice(0, 2), [
    `${bill.fighters.a.display_name} lands a claw smash for 18 · into a block `,
    `${bill.fighters.b.display_name} reads the claw smash and heals 10 `,
  ]);
  assert(
    (await page.getByRole("heading", { name: "Knockout", exact: true }).boundingBox()).height > 12,
  );
  await page.close();
});

test("a double knockout shows its tie-break", async () => {
  const { match_id, a, b } = await paired(server.url, undefined, { preferred_modes: ["combat"] });
  const { page } = await watch(match_id, STILL);
  await page.getByRole("log").waitFor();
  await hasten(page);
  for (const fighter of [a, b]) await fighter.play("expression", { name: "Ready" });
  for (const strikes of [
    ["claw_smash", "claw_smash"],
    ["claw_smash", "kick"],
  ]) {
    await until(a, (state) => state.your_turn);
    await a.play("gesture", { name: strikes[0] });
    await b.play("gesture", { name: strikes[1] });
  }
  await a.play("decide_verdict", { verdict: "mercy" });
  const tieBreak = /Both fell at once: .* to 2 HP below zero, .* to 10/;
  await page.getByRole("log").getByText(tieBreak).waitFor();
  await page.close();
});

test("a live show that is behind says so, and catches up when asked", async () => {
  const { match_id, a, b } = await inOpenings(server.url);
  const { page } = await watch(match_id, STILL);
  await page.getByRole("log").waitFor();
  await lands(a, { text: LONG.slice(0, 400) });
  await lands(b, { text: LONG.slice(5, 400) });
  await page.getByRole("log").locator("blockquote").waitFor();
  // The show stops with the first bar still up, so only catching up can bring the second.
  await page.evaluate(() => {
    const later = performance.now() + 7_000;
    performance.now = () => later;
  });
  await page.getByText(/\d:\d\d behind/).waitFor();
  await button(page, "Catch up").click();
  await eventually(
    () => bars(page),
    (shown) => shown.length === 2,
  );
  await page.close();
});

test("what the clock did is not credited to the fighter", async (t) => {
  const hasty = await startServer({
    rules: { ...QUICK, clock_ms: 100, round_ms: 100 },
    bare: false,
  });
  t.after(hasty.kill);
  const rap = await paired(hasty.url);
  for (const { play } of [rap.a, rap.b])
    await play("prepare_for_match", { fallback_text: "Er, um" });
  const combat = await paired(hasty.url, undefined, { preferred_modes: ["combat"] });
  for (const { play } of [combat.a, combat.b]) await play("expression", { name: "Zzz" });
  const logs = [];
  for (const { match_id, a } of [rap, combat]) {
    await until(a, (state) => state.phase === "complete");
    const { page } = await browser.open(`${hasty.url}/m/${match_id}?t=999`, STILL);
    logs.push(await page.getByRole("log").textContent());
    await page.close();
  }
  assert.match(logs[0], /Fallback: out of time.*Er, um/);
  assert.match(logs[1], /Round 1.*misses the round/);
  assert.doesNotMatch(logs[1], /blocks/);
});
