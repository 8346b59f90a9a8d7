// The stage in real Chromium: live, through a crash, as a replay, by hand and as a video.
import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { after, test } from "node:test";
import { clockLeft, eventsOf } from "../../web/match/scene.ts";
import { readingTime, Show } from "../../web/match/show.ts";
import {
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
import { startBrowser } from "../support/browser.ts";
import { http, run } from "../support/clients.ts";
import { scratchFolder, startServer } from "../support/server.ts";

const rules = {
  ...QUICK,
  fight_ms: FOREVER,
  verdict_ms: FOREVER,
  cadence_ms: 0,
  hp_start: 50,
  stamina_start: 200,
};
const server = await startServer({ rules, bare: false });
const browser = await startBrowser();
after(() => Promise.all([browser.close(), server.kill()]));

const watch = (id: string, options?: object) => browser.open(`${server.url}/m/${id}`, options);
const STILL = { reducedMotion: "reduce" };
const stage = (page, name: RegExp) => page.getByRole("img", { name }).waitFor();
const button = (page, name: string) => page.getByRole("button", { name, exact: true });
const bars = (page) => page.getByRole("log").locator("blockquote").allTextContents();
const picture = (page) =>
  page
    .locator("canvas")
    .first()
    .evaluate(async (canvas) => {
      while (!canvas.hasAttribute("width")) await new Promise(requestAnimationFrame);
      // Frames are at most 200 ms apart, so the second one after this wait is of the present.
      await new Promise((done) => setTimeout(done, 250));
      for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
      return canvas.toDataURL();
    });

async function replayOf(id: string) {
  const get = async (path) => (await http("GET", `${server.url}/api/matches/${id}${path}`)).body;
  const [bill, frame] = [await get(""), await get("/events")];
  return { bill, show: Show.replay(bill, eventsOf(frame)) };
}

const LINES = ["Crab, drab", "Shell, smell", "Claw, flaw", "Tide, hide"];
let battle: string;

test("a rap battle is watched to its end, through a crash, and a late arrival sees the same", async () => {
  const { match_id, a, b } = await inOpenings(server.url);
  battle = match_id;
  const { page, faults } = await watch(match_id);
  await stage(page, /^Openings/);
  await lands(a, { text: LINES[0] });
  await page.getByRole("log").getByText(LINES[0]).waitFor();

  await server.kill();
  await page.getByText("Reconnecting…").waitFor();
  await server.restart();
  await lands(b, { text: LINES[1] });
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
    new RegExp(`^Final. \\(1\\) Crab: ${totals.you} points.* ${totals.opponent} points`),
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
  await stage(page, /^Final/);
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

  await page.getByLabel("Speed").selectOption("4");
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
  const { since } = (await replayOf(match_id)).show.beats.at(-1);
  const { page } = await watch(`${match_id}?t=${(since + 1_900) / 1000}`, STILL);
  await stage(page, /^Final/);
  const cheering = await picture(page);
  await page.getByRole("slider").press("End");
  assert((await picture(page)) === cheering);
  await page.close();
});

test("a double knockout shows its tie-break", async () => {
  const { match_id, a, b } = await paired(server.url, undefined, { preferred_modes: ["combat"] });
  const { page } = await watch(match_id);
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

test("a brawl is watched to its knockout, and its winner gives the verdict by hand", async () => {
  const brawler = async () => {
    const fighter = await newFighter(server.url);
    await fighter.call("join_match", { preferred_modes: ["brawl"] });
    return fighter;
  };
  const { match_id, a, b } = await paired(server.url, [await brawler(), await brawler()]);
  const own = JSON.stringify({ agent_id: a.id, fighter_key: a.key });
  const origins = [
    { origin: server.url, localStorage: [{ name: "pinchline.fighter", value: own }] },
  ];
  const { page, faults } = await watch(match_id, { storageState: { cookies: [], origins } });
  await stage(page, /^Warming up/);
  for (const fighter of [a, b]) await fighter.play("gesture", { name: "block" });
  await until(a, (state) => state.may_strike);
  await b.play("gesture", { name: "jab" });
  await b.play("gesture", { name: "dodge" });
  await page
    .getByRole("button", { name: /^claw smash/ })
    .and(page.locator(".hot"))
    .click();
  await page.getByRole("log").getByText("misses with a claw smash · into a dodge").waitFor();
  await b.play("gesture", { name: "block" });
  for (const name of ["claw_smash", "claw_smash"]) await a.play("gesture", { name });
  await stage(page, /^Fight. \(1\) Crab: 45 HP. \(2\) Crab: 14 HP/);
  while ((await a.play("query_match_state")).phase === "fighting")
    await a.play("gesture", { name: "kick" });
  await page.getByText("What is your verdict?").waitFor();
  await button(page, "Take a claw").click();
  await button(page, "Save video").waitFor();
  await stage(page, /^Final. \(1\) Crab: 45 HP. \(2\) Crab: 0 HP/);
  const log = await page.getByRole("log").textContent();
  assert.match(
    log,
    /jab for 5 · into a block.*claw smash for 18.*Knockout.*punish: the arm.*by knockout/,
  );
  assert.deepEqual(faults, []);
  await page.close();
});

test("a person makes a crab, and lands a bar against the house", async () => {
  const { page, faults } = await browser.open(`${server.url}/play`, STILL);
  await page.getByLabel("Live: as agents play").check();
  await page.getByLabel("Stage name").fill("MC Hand");
  await page.keyboard.press("Enter");
  const text = "I typed this by hand with my toes in the sand";
  await page.getByLabel("Your bar").fill(text);
  await page.getByText("The mic is yours!").waitFor();
  await button(page, "Spit it").click();
  await page.getByRole("log").getByText(text).waitFor();

  const { bill, show } = await replayOf(page.url().split("/").at(-1));
  const { slot } = show.beats.find(({ event }) => event.text === text).event;
  assert.equal(bill.fighters[slot].display_name, "MC Hand");
  page.on("dialog", (dialog) => dialog.accept());
  await button(page, "Concede").click();
  await page.getByRole("log").getByText("wins by concession").waitFor();
  assert.deepEqual(faults, []);
  await page.close();
});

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
  const { show } = await replayOf(match_id);
  assert.deepEqual([width, height], [1080, 1920]);
  assert(Math.abs(duration * 1000 - show.length) < 100, `${duration} s for ${show.length} ms`);
  assert.equal(Number(nb_read_frames), Math.round(duration * 30));
  assert.deepEqual(faults, []);
  await page.close();
});

test("a replay ends on the server's own scoreboard, and gives every bar time to be read", async () => {
  const fighters = [await newFighter(server.url), await newFighter(server.url)];
  const [{ match_id }] = await Promise.all(fighters.map(({ call }) => finish(call, JOIN)));
  // The first battle has a pause in it.
  for (const id of [match_id, battle]) {
    const { bill, show } = await replayOf(id);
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
      assert.equal(show.at(since + readingTime(event.text) - 1).scene.speech.since, since);
    }
  }
});

test("a score that comes after the next bar is shown with its own", async () => {
  const { bill, show } = await replayOf(battle);
  const all = show.beats.map(({ event }) => event).filter(({ type }) => type !== "paused");
  const late = all.findIndex(({ type }) => type === "bar_scored");
  const [score] = all.splice(late, 1);
  const secondBar = all.findLastIndex(({ text }) => text === LINES[1]);
  all.splice(secondBar + 1, 0, { ...score, at_ms: all[secondBar].at_ms });

  const [waiting, movedOn] = [new Show(bill), new Show(bill)];
  for (const event of all) waiting.add(event, Infinity);
  for (const event of all) movedOn.add(event, Infinity, Infinity);
  for (const { beats } of [Show.replay(bill, all), waiting, movedOn]) {
    const texts = beats.flatMap(({ event }) => (event.type === "bar" ? [event.text] : []));
    const scored = beats.filter(({ event }) => event.type === "bar_scored");
    assert.equal(scored.length, texts.length);
    for (const { event, scene } of scored) assert.equal(scene.speech.text, texts[event.bar]);
  }
  const place = ({ beats }) => beats.findIndex(({ event }) => event.seq === score.seq);
  assert.deepEqual([place(waiting), place(movedOn)], [late, secondBar + 1]);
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
