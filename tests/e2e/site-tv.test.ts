// The big screen, which nobody tends, in real Chromium.
import assert from "node:assert/strict";
import { test } from "node:test";
import { inOpenings, lands, newFighter, QUICK, until } from "../support/battle.ts";
import { startSite } from "../support/site.ts";
import { button, hasten, STILL, stage } from "../support/stage.ts";

const { server, browser } = await startSite({ rules: QUICK });

/** The screen leaves a live match after a quiet minute, which must not pass while the test plays. */
const WHILE_LIVE = 2;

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
  await hasten(page, WHILE_LIVE);

  const { a, b } = await inOpenings(server.url, await named("First", "Foe"));
  await says("Live");
  await lands(a);
  await lands(b);
  await until(b, (state) => state.phase === "closers");
  await lands(b);
  await lands(a);
  await hasten(page);
  await stage(page, /^Result.*First/);
  await stage(page, /^Openings.*First/);
  await says("Replay");

  await hasten(page, WHILE_LIVE);
  await inOpenings(server.url, await named("Second", "Rival"));
  await stage(page, /Second/);
  await says("Live");
  await hasten(page, 30);
  await stage(page, /First/);
  assert.deepEqual(faults, []);
});
