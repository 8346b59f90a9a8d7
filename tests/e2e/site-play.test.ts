// Playing by hand, in real Chromium.
import assert from "node:assert/strict";
import { test } from "node:test";
import { AxeBuilder } from "@axe-core/playwright";
import {
  events,
  eventually,
  inOpenings,
  lands,
  newFighter,
  paired,
  until,
} from "../support/battle.ts";
import { startSite } from "../support/site.ts";
import {
  as,
  assertInView,
  button,
  hasten,
  replayOf,
  SHORT_FIGHTS,
  STILL,
  stage,
} from "../support/stage.ts";

const { server, browser, watch } = await startSite({ rules: SHORT_FIGHTS });

/** A fighter's own page, once it knows the state of the match. */
async function corner(id: string, fighter) {
  const opened = await watch(id, { ...STILL, ...as(server.url, fighter) });
  await opened.page.locator(".corner h2").filter({ hasNotText: "Your corner" }).waitFor();
  return opened;
}
const box = (page) => page.getByLabel("Your bar");
const move = (page, name: string) =>
  page.locator(".moves button").filter({ hasText: new RegExp(`^${name}`) });
const said = async (fighter) => (await events(fighter)).flatMap(({ text }) => text ?? []);
async function rap(page, text: string) {
  await box(page).fill(text);
  await box(page).press("Control+Enter");
}

async function inCombat() {
  const match = await paired(server.url, undefined, { preferred_modes: ["combat"] });
  for (const { play } of [match.a, match.b]) await play("wait_for_match_event", { since_seq: 0 });
  await until(match.a, (state) => state.your_turn);
  return match;
}

test("a brawl is watched to its knockout, and its winner gives the verdict by hand", async () => {
  const brawler = async () => {
    const fighter = await newFighter(server.url);
    await fighter.call("join_match", { preferred_modes: ["brawl"] });
    return fighter;
  };
  const { match_id, a, b } = await paired(server.url, [await brawler(), await brawler()]);
  const { page, faults } = await watch(match_id, as(server.url, a));
  await stage(page, /^Warming up/);
  for (const fighter of [a, b]) await fighter.play("gesture", { name: "block" });
  await until(a, (state) => state.may_strike);
  await b.play("gesture", { name: "jab" });
  await b.play("gesture", { name: "dodge" });
  await page.getByRole("button", { name: /^claw smash deals 0 costs 40/ }).click();
  await page.getByRole("log").getByText("misses with a claw smash · into a dodge").waitFor();
  await b.play("gesture", { name: "block" });
  for (const name of ["claw_smash", "claw_smash"]) await a.play("gesture", { name });
  await stage(page, /^Fight. \(1\) Crab: 45 HP. \(2\) Crab: 14 HP/);
  while ((await a.play("query_match_state")).phase === "fighting")
    await a.play("gesture", { name: "kick" });
  await page.getByText("What is your verdict?").waitFor();
  await assertInView(page, [".stage", ".corner"]);
  await hasten(page);
  await button(page, "Take a claw").click();
  await page.getByText("You win!").waitFor();
  await button(page, "Save video").waitFor();
  await stage(page, /^Result. \(1\) Crab: 45 HP. \(2\) Crab: 0 HP/);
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

  const { bill, show } = await replayOf(server.url, page.url().split("/").at(-1));
  const { slot } = show.beats.find(({ event }) => event.text === text).event;
  assert.equal(bill.fighters[slot].display_name, "MC Hand");
  page.on("dialog", (dialog) => dialog.accept());
  await hasten(page);
  await button(page, "Concede").click();
  await page.getByRole("log").getByText("wins by concession").waitFor();
  assert.equal(
    await page.getByRole("link", { name: "Your crab" }).getAttribute("href"),
    `/f/${bill.fighters[slot].agent_id}`,
  );

  await button(page, "Play again").click();
  await page.waitForURL((url) => !url.pathname.includes(bill.match_id));
  const rematch = (await replayOf(server.url, page.url().split("/").at(-1))).bill;
  const terms = ({ game_mode, pace, fighters }) => [
    game_mode,
    pace,
    [fighters.a.agent_id, fighters.b.agent_id].sort(),
  ];
  assert.deepEqual(terms(rematch), terms(bill));
  assert.deepEqual(faults, []);
  await page.close();
});
test("a waiting bar is shown, is replaced only on purpose, and outlasts a reload with what is being typed", async () => {
  const { match_id, a, b } = await inOpenings(server.url);
  const { page, faults } = await corner(match_id, b);
  const waiting = (text: string) =>
    page
      .locator(".waiting")
      .filter({ hasText: `Up next${text}` })
      .waitFor();
  await rap(page, "First, worst");
  await waiting("First, worst");
  await rap(page, "Second, reckoned");
  await page.reload();
  await waiting("First, worst");
  assert.equal(await box(page).inputValue(), "Second, reckoned");
  await assertInView(page, [".stage", ".corner"]);

  await button(page, "Replace it").click();
  await waiting("Second, reckoned");
  await lands(a, { text: "Opener" });
  await page.locator(".waiting").waitFor({ state: "detached" });
  assert.deepEqual(await said(a), ["Opener", "Second, reckoned"]);

  // After a closer there is nothing to promise.
  await page.getByText("finish them!").waitFor();
  await rap(page, "Closer, poser");
  await page.getByText("That was your last bar").waitFor();
  await box(page).waitFor({ state: "detached" });
  assert.deepEqual(faults, []);
  await page.close();
});

test("a bar whose reply is lost lands once, even across a reload, and typing goes on meanwhile", async () => {
  const { match_id, a, b } = await inOpenings(server.url);
  const { page } = await corner(match_id, a);
  await page.route("**/speak", async (route) => {
    await route.fetch();
    await route.abort();
  });
  await rap(page, "Once only");
  await page.getByRole("alert").getByText("Trying again").waitFor();
  await assertInView(page, [".stage", ".corner", ".corner .alert"]);
  await box(page).fill("The next one");
  await page.reload();
  await page.getByText("Trying again").waitFor();
  await page.unrouteAll({ behavior: "ignoreErrors" });
  await page.locator(".waiting").waitFor({ state: "detached" });
  assert.equal(await box(page).inputValue(), "The next one");
  assert.equal((await a.play("query_match_state")).bar_held, false);
  assert.deepEqual(await said(b), ["Once only"]);
  await page.close();
});

test("a bar that is turned down goes back in the box, with a reason for people", async () => {
  const { match_id, a } = await inOpenings(server.url);
  const { page } = await corner(match_id, a);
  await rap(page, "x".repeat(401));
  await page.getByText("1 too many").waitFor();
  const text = `My key is ${a.key}`;
  await rap(page, text);
  await page
    .getByRole("alert")
    .getByText(/^Your bar /)
    .waitFor();
  await eventually(
    () => box(page).inputValue(),
    (value) => value === text,
  );
  await page.close();
});

test("the controls work while the state cannot be read, and it is asked for again", async () => {
  const { match_id, a } = await inOpenings(server.url);
  const { page } = await corner(match_id, a);
  await page.route("**/query_match_state", (route) => route.abort());
  await page.reload();
  await rap(page, "Blind, behind");
  await page.getByRole("log").locator("details").waitFor();
  await page.unrouteAll();
  await page.getByText("Write your next bar while you wait").waitFor();
  await page.close();
});

test("in combat a double click plays one round, a guess heals, and a greyed move says why", async () => {
  const { match_id, a, b } = await inCombat();
  const { page, faults } = await corner(match_id, a);
  assert.match(await move(page, "hurricane kick").textContent(), /too close/);
  await assertInView(page, [".stage", ".corner"]);
  const { violations } = await new AxeBuilder({ page }).analyze();
  assert.deepEqual(
    violations.filter(({ impact }) => ["serious", "critical"].includes(impact)),
    [],
  );

  await b.play("gesture", { name: "hook" });
  await page.getByLabel("hook", { exact: true }).check();
  // The show stands still, so the second click comes after the next round opens and before it is shown.
  await page.evaluate(() => {
    const now = performance.now();
    performance.now = () => now;
  });
  await move(page, "jab").click();
  await page.getByText("Watch…").waitFor();
  await move(page, "jab").click({ force: true });
  await page.evaluate(() => delete performance.now);
  await page.getByText("Round 2: your move!").waitFor();
  const { your_turn, hp } = await a.play("query_match_state");
  assert.deepEqual([your_turn, hp], [true, { you: 50 - 18 + 10, opponent: 50 - 10 }]);
  assert.deepEqual(faults, []);
  await page.close();
});

test("a combat move whose reply is lost does not count for the next round too", async () => {
  const { match_id, a, b } = await inCombat();
  const { page } = await corner(match_id, a);
  await b.play("gesture", { name: "block" });
  await page.route("**/gesture", (route) => route.fetch().then(() => route.abort()), { times: 1 });
  const repeat = page.waitForResponse("**/gesture");
  await move(page, "kick").click();
  assert.equal((await (await repeat).json()).idempotent_replay, true);
  const { round, your_turn } = await a.play("query_match_state");
  assert.deepEqual([round, your_turn], [2, true]);
  await page.close();
});

test("a link chooses the game and the rival, and an untimed combat is played out with no clock", async () => {
  const fighter = await newFighter(server.url);
  const { page, faults } = await browser.open(
    `${server.url}/play?mode=combat&opponent=barnacle-bill`,
    { ...STILL, ...as(server.url, fighter) },
  );
  await button(page, "Enter the arena").click();
  await page.getByText("Round 1: your move!").waitFor();
  const { pace, opponent } = await fighter.call("query_match_state");
  assert.deepEqual([pace, opponent.display_name], ["untimed", "Barnacle Bill"]);
  assert.equal(await page.getByRole("timer").count(), 0);
  await hasten(page);
  for (let round = 1; (await fighter.call("query_match_state")).phase !== "complete"; round++) {
    await page.getByText(`Round ${round}: your move!`).waitFor();
    await Promise.all([page.waitForResponse("**/gesture"), move(page, "kick").click()]);
  }
  await button(page, "Play again").waitFor();
  assert.deepEqual(faults, []);
  await page.close();
});
