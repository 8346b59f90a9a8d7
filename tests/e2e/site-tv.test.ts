// The big screen, which nobody tends, in real Chromium.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { inOpenings, lands, newFighter, QUICK, until } from "../support/battle.ts";
import { startBrowser } from "../support/browser.ts";
import { startServer } from "../support/server.ts";
import { button, hasten, STILL, stage } from "../support/stage.ts";

const server = await startServer({ rules: QUICK, bare: false });
const browser = await startBrowser();
after(() => Promise.all([browser.close(), server.kill()]));

const named = (...names: string[]) =>
  Promise.all(names.map((display_name) => newFighter(server.url, { display_name })));

test("it follows a live match, replays it, breaks off for the next, and leaves one that stalls", async () => {
  const viewport = { width: 1920, height: 1080 };
  const { page, faults } = await browser.open(`${server.url}/tv`, { ...STILL, viewport });
  const says = (status: string) => page.getByRole("status").getByText(status).waitFor();
  await page.getByText("The stage is free").waitFor();
  assert.deepEqual(await page.locator("canvas").boundingBox(), { x: 0, y: 0, ...viewport });
  await page.setViewportSize({ width: 480, height: 270 });
  await button(page, "Sound").waitFor();
  await hasten(page);

  const { a, b } = await inOpenings(server.url, await named("First", "Foe"));
  await says("Live");
  await lands(a);
  await lands(b);
  await until(b, (state) => state.phase === "closers");
  await lands(b);
  await lands(a);
  await stage(page, /^Final.*First/);
  await stage(page, /^Openings.*First/);
  await says("Replay");

  await inOpenings(server.url, await named("Second", "Rival"));
  await stage(page, /Second/);
  await says("Live");
  await stage(page, /First/);
  assert.deepEqual(faults, []);
});
