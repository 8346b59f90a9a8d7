// Looking at a match's page.
import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { eventsOf } from "../../web/match/scene.ts";
import { Show } from "../../web/match/show.ts";
import { FOREVER, QUICK } from "./battle.ts";
import { http } from "./clients.ts";

/** A fight that a few strikes end, and in which nobody can be late. */
export const SHORT_FIGHTS = {
  ...QUICK,
  fight_ms: FOREVER,
  round_ms: FOREVER,
  verdict_ms: FOREVER,
  cadence_ms: 0,
  hp_start: 50,
  stamina_start: 200,
};

/** A still stage is painted five times a second, which spares the machine. */
export const STILL = { reducedMotion: "reduce" } as const;

export const stage = (page: Page, name: RegExp) => page.getByRole("img", { name }).waitFor();
export const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
export const bars = (page: Page) => page.getByRole("log").locator("blockquote").allTextContents();

/** The first canvas, once it shows the present. */
export const picture = (page: Page) =>
  page
    .locator("canvas")
    .first()
    .evaluate(async (canvas: HTMLCanvasElement) => {
      while (!canvas.hasAttribute("width")) await new Promise(requestAnimationFrame);
      // Frames are at most 200 ms apart, so the second one after this wait is of the present.
      await new Promise((done) => setTimeout(done, 250));
      for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
      return canvas.toDataURL();
    });

/** Runs the page's show this many times as fast as life, so that a test does not wait for bars to be read. */
export const hasten = (page: Page, speed = 10) =>
  page.evaluate((speed) => {
    const real = () => Performance.prototype.now.call(performance);
    const [shown, start] = [performance.now(), real()];
    performance.now = () => shown + (real() - start) * speed;
  }, speed);

export async function replayOf(url: string, id: string) {
  const get = async (path: string) => (await http("GET", `${url}/api/matches/${id}${path}`)).body;
  const [bill, frame] = [await get(""), await get("/events")];
  return { bill, show: Show.replay(bill, eventsOf(frame)) };
}

/** Options for a browser in which this fighter was made. */
export function as(url: string, { id, key }: { id: string; key: string }) {
  const value = JSON.stringify({ agent_id: id, fighter_key: key });
  const origins = [{ origin: url, localStorage: [{ name: "pinchline.fighter", value }] }];
  return { storageState: { cookies: [], origins } };
}

const SCREENS = [
  [390, 664],
  [667, 375],
  [1280, 800],
  [1366, 657],
  [1920, 1080],
] as const;

/** On a phone, a short laptop and a large screen, all of these fit in the window together. */
export async function assertInView(page: Page, selectors: string[]) {
  for (const [width, height] of SCREENS) {
    await page.setViewportSize({ width, height });
    const boxes = await Promise.all(
      selectors.map(
        async (it) => (await page.locator(it).boundingBox()) ?? assert.fail(`${it} is hidden.`),
      ),
    );
    const top = Math.min(...boxes.map(({ y }) => y));
    const bottom = Math.max(...boxes.map((box) => box.y + box.height));
    assert(bottom - top <= height, `${selectors} take ${bottom - top} px of ${width}x${height}`);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
  }
}
