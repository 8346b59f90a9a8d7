// A smoke test of watching in Firefox: the one in $FIREFOX, or else firefox-esr on PATH.
// Playwright needs a patched or a nightly Firefox, so this uses Puppeteer, over WebDriver BiDi.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import puppeteer from "puppeteer-core";
import { eventually, FROZEN, inOpenings, lands } from "../support/battle.ts";
import { onPath, PATIENCE_MS } from "../support/browser.ts";
import { startServer } from "../support/server.ts";
import { hasten } from "../support/stage.ts";

const executablePath = process.env.FIREFOX ?? onPath("firefox-esr");
const [server, browser] = await Promise.all([
  startServer({ rules: FROZEN, bare: false }),
  puppeteer.launch({ browser: "firefox", executablePath, timeout: PATIENCE_MS }),
]);
after(() => Promise.all([browser.close(), server.kill()]));

/** Runs in the page. A frame that failed part of the way has few colours. */
function colours(canvas) {
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  return new Set(new Uint32Array(data.buffer)).size;
}

test("a match is found on the front page, watched to its end, and replayed", async () => {
  const { a, b } = await inOpenings(server.url);
  const page = await browser.newPage();
  page.setDefaultTimeout(PATIENCE_MS);
  const faults: string[] = [];
  page.on("pageerror", (error) => faults.push(`${error}`));
  const click = (name: string) => page.locator(`button::-p-text(${name})`).click();
  async function painted(phase: string) {
    const stage = await page.waitForSelector(`.stage[width][aria-label^="${phase}"]`);
    await eventually(
      () => stage.evaluate(colours),
      (count) => count > 1_000,
    );
  }

  await page.goto(`${server.url}/`);
  await Promise.all([page.waitForNavigation(), click("Watch a battle")]);
  await painted("Openings");
  await hasten(page);
  await lands(a, { text: "Crab, drab" });
  await page.waitForSelector('[role="log"] ::-p-text(Crab, drab)');
  await b.play("concede_match");
  await painted("Result");

  await click("Replay");
  await page.waitForSelector("button::-p-text(Pause)");
  await page.waitForSelector("button::-p-text(Replay)");
  await painted("Result");
  assert.deepEqual(faults, []);
});
