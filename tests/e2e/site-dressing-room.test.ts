// Getting into a match by hand, in real Chromium, on an arena with closed registration and clocks that run out.
import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, FOREVER, FROZEN, inOpenings, newFighter } from "../support/battle.ts";
import { bearer, http } from "../support/clients.ts";
import { startSite } from "../support/site.ts";
import { as, button, STILL } from "../support/stage.ts";

const OPERATOR_SECRET = "s".repeat(40);
const { server, browser } = await startSite({
  rules: { ...FROZEN, clock_ms: 100, fight_ms: FOREVER, cadence_ms: FOREVER },
  vars: { OPERATOR_SECRET, REGISTRATION: "invite" },
});

const post = async (path: string, secret: string, body = {}) =>
  (await http("POST", server.url + path, body, bearer(secret))).body;
const { registration_code } = await post("/api/operator/invites", OPERATOR_SECRET, { uses: 20 });
const crab = () => newFighter(server.url, { registration_code });
const visit = (path: string, fighter, options = {}) =>
  browser.open(server.url + path, { ...STILL, ...as(server.url, fighter), ...options });
const profileOf = async (fighter) => (await fighter.call("list_fighters")).fighters[0];

async function walkOut(page) {
  await button(page, "Enter the arena").click();
  await page.waitForURL("**/m/*");
}

test("a new crab is asked for a registration code, and a lost reply makes no second one", async () => {
  const { page, faults } = await browser.open(`${server.url}/play`, STILL);
  await page.getByLabel("Stage name").fill("Invited");
  await button(page, "Enter the arena").click();
  await page.getByLabel("Registration code").fill(` ${registration_code} `);
  const lose = (route) => route.fetch().then(() => route.abort());
  for (const tool of ["configure_character", "join_match"])
    await page.route(`**/${tool}`, lose, { times: 1 });
  await walkOut(page);
  await page.getByRole("region", { name: "Your corner" }).waitFor();
  const made = server.d1("SELECT agent_id FROM fighters");
  assert.equal(made.length, 1);
  assert.deepEqual(faults, []);
  await page.close();
});

test("a live match is announced, even to an old tab, which then undoes no rename", async () => {
  const fighter = await crab();
  const { page } = await visit("/play", fighter);
  await page.getByLabel("Brawl").check();
  await page.getByLabel("crown").check();
  await fighter.call("configure_character", { display_name: "Renamed" });
  const old = await fighter.call("join_match", { opponent: "nana-nipper" });

  await button(page, "Enter the arena").click();
  const back = page.getByRole("link", { name: "Back to your match" });
  assert.equal(await back.getAttribute("href"), `/m/${old.match_id}`);
  await button(page, "Give it up, to start another").click();
  await walkOut(page);
  assert.equal((await fighter.call("query_my_next_match")).game_mode, "brawl");
  const { display_name, accessory } = await profileOf(fighter);
  assert.deepEqual([display_name, accessory], ["Renamed", "crown"]);

  await page.goto(`${server.url}/play`);
  await page.getByText(/You are in a match against .Nana Nipper/).waitFor();
  assert(await page.getByLabel("Brawl").isChecked());
  await page.close();
});

test("a replaced key is asked for, and no new crab is made unasked", async () => {
  const fighter = await crab();
  const { fighter_key } = await post(`/api/fighters/${fighter.id}/key`, fighter.key);
  const { page } = await visit("/play", fighter);
  await page.getByLabel("paste the new one").fill(`${fighter_key} `);
  await button(page, "Use this key").click();
  const link = page.getByRole("link", { name: "Your crab's record" });
  assert.equal(await link.getAttribute("href"), `/f/${fighter.id}`);

  await post(`/api/fighters/${fighter.id}/key`, fighter_key);
  await button(page, "Enter the arena").click();
  await button(page, "Start a new crab").click();
  assert.equal(await page.getByLabel("Stage name").inputValue(), "");
  await page.close();
});

test("a hidden crab enters a brawl, which opens with its moves in view and counts down between strikes", async () => {
  const fighter = await crab();
  await post(`/api/operator/fighters/${fighter.id}/hide`, OPERATOR_SECRET);
  const { page, faults } = await visit("/play", fighter, { viewport: { width: 390, height: 664 } });
  await page.getByLabel("Brawl").check();
  await walkOut(page);
  await page.getByText("Strike now!").waitFor();
  for (const part of [".stage", ".corner"]) {
    const { y, height } = await page.locator(part).boundingBox();
    assert(y >= 0 && Math.floor(y + height) <= 664, `${part} is from ${y} to ${y + height}`);
  }

  await page.getByRole("button", { name: /^jab/ }).dblclick({ delay: 100 });
  await page.getByText("Line up your next strike").waitFor();
  const left = async () => Number.parseFloat(await page.locator(".recovery").textContent());
  const first = await left();
  await eventually(left, (seconds) => seconds > 0 && seconds < first);
  await page.getByLabel("kick", { exact: true }).check();
  const { plan } = await eventually(
    () => fighter.call("query_match_state"),
    (state) => state.predictions[0] === "kick",
  );
  assert.deepEqual(plan, []);
  // The house may have stepped away, and a kick works at either range.
  await page.getByRole("button", { name: /^kick/ }).click();
  await page.getByText("Next: kick").waitFor();
  assert.deepEqual(faults, []);
  await page.close();
});

test("a rapper whose clock has run out is promised nothing", async () => {
  const { match_id, a } = await inOpenings(server.url, [await crab(), await crab()]);
  const { page } = await visit(`/m/${match_id}`, a);
  await page.getByText("Your clock has run out").waitFor();
  assert.equal(await page.getByLabel("Your bar").count(), 0);
  await page.close();
});
