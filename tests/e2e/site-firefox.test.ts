// A smoke test of watching in Firefox. The other tests of the site run in Chromium.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { FROZEN, inOpenings, lands } from "../support/battle.ts";
import { startBrowser } from "../support/browser.ts";
import { startServer } from "../support/server.ts";
import { bars, button, hasten, picture, stage } from "../support/stage.ts";

const [server, browser] = await Promise.all([
  startServer({ rules: FROZEN, bare: false }),
  startBrowser("firefox"),
]);
after(() => Promise.all([browser.close(), server.kill()]));

/** How many colours the stage has. A canvas that failed part of the way has few. */
const colours = (page) =>
  page.locator(".stage").evaluate((canvas) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return new Set(new Uint32Array(data.buffer)).size;
  });

test("a match is found on the front page, watched to its end, and replayed", async () => {
  const { a, b } = await inOpenings(server.url);
  const { page, faults } = await browser.open(server.url);
  assert.match(await page.evaluate(() => navigator.userAgent), /Firefox/);
  await button(page, "Watch a battle").click();
  await stage(page, /^Openings/);
  await hasten(page);
  await lands(a, { text: "Crab, drab" });
  await page.getByRole("log").getByText("Crab, drab").waitFor();
  await b.play("concede_match");
  await stage(page, /^Final/);
  assert.deepEqual(await bars(page), ["Crab, drab"]);
  const ending = await picture(page);
  assert((await colours(page)) > 1_000);

  await button(page, "Replay").click();
  await stage(page, /^(Warming up|Openings)/);
  assert((await picture(page)) !== ending);
  assert.deepEqual(faults, []);
});
