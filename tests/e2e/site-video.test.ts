// Saving a match as a video, in real Chromium.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { paired, QUICK } from "../support/battle.ts";
import { startBrowser } from "../support/browser.ts";
import { run } from "../support/clients.ts";
import { scratchFolder, startServer } from "../support/server.ts";
import { button, replayOf, STILL } from "../support/stage.ts";

const server = await startServer({ rules: QUICK, bare: false });
const browser = await startBrowser();
after(() => Promise.all([browser.close(), server.kill()]));

const watch = (id: string, options?: object) => browser.open(`${server.url}/m/${id}`, options);

test("a finished match is saved as a vertical video as long as its replay", async () => {
  const { match_id, a } = await paired(server.url);
  await a.play("concede_match");
  const { page, faults } = await watch(match_id, STILL);
  const download = page.waitForEvent("download");
  await button(page, "Save video").click();
  const file = `${scratchFolder()}/match.mp4`;
  await (await download).saveAs(file);
  const probe = await run("ffprobe", [
    "-v",
    "error",
    "-show_streams",
    "-count_frames",
    "-of",
    "json",
    file,
  ]);
  const [{ width, height, duration, nb_read_frames }] = JSON.parse(probe.stdout).streams;
  const { show } = await replayOf(server.url, match_id);
  assert.deepEqual([width, height], [1080, 1920]);
  assert(Math.abs(duration * 1000 - show.length) < 100, `${duration} s for ${show.length} ms`);
  assert.equal(Number(nb_read_frames), Math.round(duration * 30));
  assert.deepEqual(faults, []);
  await page.close();
});
