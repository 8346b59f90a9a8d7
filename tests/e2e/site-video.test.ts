// Saving a match as a video, in real Chromium.
import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { test } from "node:test";
import { MEASURE_MS } from "../../web/match/measures.ts";
import { loudness } from "../../web/sound/clip.ts";
import { allScored, inOpenings, lands, QUICK } from "../support/battle.ts";
import { run } from "../support/clients.ts";
import { startSite } from "../support/site.ts";
import { replayOf, STILL } from "../support/stage.ts";
import { excerpt, lateness, listen, saveVideo } from "../support/video.ts";

const { server, browser } = await startSite({ rules: QUICK });

test("a finished match is saved as a vertical video as long as its replay, with its bars on the beat", async () => {
  const { match_id, a } = await inOpenings(server.url);
  await lands(a, {
    text: "You scuttle to the side when I walk into the room / I came to sweep the floor and I forgot to bring a broom",
  });
  await allScored(a);
  await a.play("concede_match");
  const { page, faults } = await browser.open(`${server.url}/m/${match_id}`, STILL);
  const file = await saveVideo(page);
  const probe = await run("ffprobe", [
    ..."-v error -show_streams -count_frames -of json".split(" "),
    file,
  ]);
  const [picture, sound] = JSON.parse(probe.stdout).streams;
  const { show } = await replayOf(server.url, match_id);
  assert.deepEqual([picture.width, picture.height], [1080, 1920]);
  for (const { duration } of [picture, sound]) {
    assert(Math.abs(duration * 1000 - show.length) < 100, `${duration} s for ${show.length} ms`);
  }
  assert.equal(Number(picture.nb_read_frames), Math.round(picture.duration * 30));
  const bytesAMinute = (statSync(file).size * 60) / picture.duration;
  assert(bytesAMinute < 15e6, `${bytesAMinute} bytes a minute`);

  const { all, voices, peak } = await listen(file);
  const { since } = show.beats.find(({ event }) => event.type === "bar");
  assert(loudness(excerpt(all, 0, since)) > 0.02, "The beat is heard before the bar.");
  assert(loudness(excerpt(voices, 0, since - 50)) < 0.005, "No voice is heard before the bar.");
  for (const beat of [since, since + MEASURE_MS]) {
    const level = loudness(excerpt(voices, beat, beat + MEASURE_MS));
    assert(
      level > 0.03 && loudness(excerpt(all, beat, beat + MEASURE_MS)) > 0.08,
      `A line is at ${level}.`,
    );
    const late = lateness(voices, beat, level);
    assert(late > -30 && late < 50, `A line is ${late} ms late.`);
  }
  assert(peak < 0.95, `The sound peaks at ${peak}.`);
  assert.deepEqual(faults, []);
  await page.close();
});
