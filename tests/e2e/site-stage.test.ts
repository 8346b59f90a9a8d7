// Watching a match in real Chromium: live, through a crash, and as a replay.
import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { test } from "node:test";
import { barTime } from "../../web/match/pacing.ts";
import { clockLeft } from "../../web/match/scene.ts";
import {
  allScored,
  eventually,
  FOREVER,
  finish,
  inOpenings,
  JOIN,
  lands,
  newFighter,
  paired,
  QUICK,
  until,
} from "../support/battle.ts";
import { http } from "../support/clients.ts";
import { startSite } from "../support/site.ts";
import { bars, button, hasten, picture, replayOf, STILL, stage } from "../support/stage.ts";

const { server, browser, watch } = await startSite({ rules: QUICK });

const LINES = ["Crab, drab", "Shell, smell", "Claw, flaw", "Tide, hide"];
let battle: string;

test("a rap battle is watched to its end, through a crash, and a late arrival sees the same", async () => {
  const { match_id, a, b } = await inOpenings(server.url);
  battle = match_id;
  const { page, faults } = await watch(match_id);
  await stage(page, /^Openings/);
  await hasten(page);
  await lands(a, { text: LINES[0] });
  await page.getByRole("log").getByText(LINES[0]).waitFor();

  await server.kill();
  await page.getByText("Reconnecting…").waitFor();
  await server.restart();
  await lands(b, { text: LINES[1] });
  await allScored(b);
  const { crowd } = await until(b, (state) => state.phase === "closers");
  const standing = new RegExp(
    `^Closers. \\(1\\) Crab: ${crowd.totals.opponent} points.* ${crowd.totals.you} points`,
  );
  const late = await watch(match_id, STILL);
  for (const viewer of [page, late.page]) {
    await stage(viewer, standing);
    assert.deepEqual(await bars(viewer), LINES.slice(0, 2));
  }
  await late.page.close();

  await lands(b, { text: LINES[2] });
  await lands(a, { text: LINES[3] });
  await button(page, "Save video").waitFor();
  const { totals, transcript } = await a.play("query_last_match_result");
  await stage(
    page,
    new RegExp(`^Result. \\(1\\) Crab: ${totals.you} points.* ${totals.opponent} points`),
  );
  assert.deepEqual(await bars(page), LINES);
  const reasons = await page.getByRole("log").locator("dd").allTextContents();
  assert.deepEqual(
    reasons,
    transcript.flatMap((line) => Object.values(line.reasons)),
  );
  assert.deepEqual(faults, []);
  await page.close();
});

test("a replay is scrubbed by keyboard, and a link opens the same picture", async () => {
  const { page, faults } = await watch(battle, {
    ...STILL,
    permissions: ["clipboard-read", "clipboard-write"],
  });
  const position = page.getByRole("slider", { name: "Position" });

  await position.press("End");
  await stage(page, /^Result/);
  const ending = await picture(page);
  await position.press("Home");
  await eventually(
    () => bars(page),
    (shown) => shown.length === 0,
  );
  await position.press("ArrowRight");
  await eventually(
    () => bars(page),
    (shown) => shown.length > 0,
  );
  const moment = await picture(page);
  assert(moment !== ending);

  await button(page, "Copy link to this moment").click();
  const link = await eventually(() => page.evaluate(() => navigator.clipboard.readText()), Boolean);
  assert.equal(link, `${server.url}/m/${battle}?t=5.0`);
  await page.goto(link);
  await button(page, "Play").waitFor();
  assert((await picture(page)) === moment);

  await button(page, "Read ahead").click();
  assert.deepEqual(await page.locator(".transcript blockquote").allTextContents(), LINES);
  assert((await bars(page)).length < LINES.length);

  await page.getByLabel("Speed").selectOption("4");
  await hasten(page);
  await button(page, "Play").press("Enter");
  await button(page, "Replay").waitFor();
  assert.deepEqual(await bars(page), LINES);
  assert.deepEqual(faults, []);
  await page.close();
});

test("with reduced motion nothing moves unasked", async () => {
  const { page } = await watch(battle, STILL);
  await button(page, "Play").waitFor();
  await page.goto(server.url);
  const still = await picture(page);
  assert((await picture(page)) === still);
  await page.emulateMedia({ reducedMotion: "no-preference" });
  assert((await picture(page)) !== still);
  await page.close();
});

test("with reduced motion a cheering crowd does not sink back", async () => {
  const { match_id, a } = await paired(server.url);
  await a.play("concede_match");
  const { since } = (await replayOf(server.url, match_id)).show.beats.at(-1);
  const { page } = await watch(`${match_id}?t=${(since + 1_900) / 1000}`, STILL);
  await stage(page, /^Result/);
  const cheering = await picture(page);
  await page.getByRole("slider").press("End");
  assert((await picture(page)) === cheering);
  await page.close();
});

test("a pause takes nothing back out of the transcript", async () => {
  const { match_id, a } = await inOpenings(server.url);
  // From a blank page, so that the only socket is the routed one.
  const { page } = await browser.open("about:blank", STILL);
  const socket = Promise.withResolvers();
  await page.routeWebSocket(/events/, (route) => {
    route.connectToServer();
    socket.resolve(route);
  });
  await page.goto(`${server.url}/m/${match_id}`);
  const route = await socket.promise;
  await lands(a, { text: LINES[0] });
  const score = await page.getByRole("log").locator("details").elementHandle();

  // A real pause on these clocks would need an outage of minutes.
  const frame = (await http("GET", `${server.url}/api/matches/${match_id}/events`)).body;
  const now_ms = frame.events.at(-1).at_ms + FOREVER;
  const paused = { type: "paused", seq: frame.next_seq, at_ms: now_ms, duration_ms: FOREVER };
  route.send(JSON.stringify({ ...frame, events: [paused], next_seq: paused.seq + 1, now_ms }));
  await page.getByText("The arena was away").waitFor();
  assert(await score.evaluate((card) => card.isConnected));
  await page.close();
});

test("a replay ends on the server's own scoreboard, and gives every bar time to be read", async () => {
  const fighters = [await newFighter(server.url), await newFighter(server.url)];
  const [{ match_id }] = await Promise.all(fighters.map(({ call }) => finish(call, JOIN)));
  // The first battle has a pause in it.
  for (const id of [match_id, battle]) {
    const { bill, show } = await replayOf(server.url, id);
    const { scene, at } = show.at(show.length);
    for (const slot of ["a", "b"]) {
      const { clocks, karma, totals } = bill.rap;
      const side = scene[slot];
      assert.deepEqual(
        [clockLeft(side, at), side.karma, side.total],
        [clocks[slot].remaining_ms, karma[slot], totals[slot]],
      );
    }
    for (const { event, since } of show.beats.filter(({ event }) => event.type === "bar")) {
      assert.equal(show.at(since + barTime(event.text) - 1).scene.speech.since, since);
    }
  }
});

test("a match that is only in the archive sends one frame on its socket, and closes", async () => {
  await eventually(
    () => server.d1("SELECT n FROM matches WHERE match_id = ?", battle),
    (rows) => rows.length,
  );
  await server.kill();
  rmSync(`${server.data}/v3/do`, { recursive: true });
  await server.restart();
  const socket = new WebSocket(
    `${server.url.replace("http", "ws")}/api/matches/${battle}/events?since_seq=2`,
  );
  const frames = [];
  socket.onmessage = ({ data }) => frames.push(JSON.parse(data));
  await new Promise((closed) => socket.addEventListener("close", closed));
  const ends = frames.map(({ events }) => [events[0].seq, events.at(-1).type]);
  assert.deepEqual(ends, [[2, "match_complete"]]);
});
