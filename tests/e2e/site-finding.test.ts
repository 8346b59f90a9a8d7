// Finding things in a crowded arena, and what its pages say when the arena fails, in real Chromium.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  eventually,
  FOREVER,
  FROZEN,
  finish,
  inOpenings,
  newFighter,
  paired,
} from "../support/battle.ts";
import { bearer, http } from "../support/clients.ts";
import { crowd } from "../support/crowd.ts";
import { startSite } from "../support/site.ts";
import { button, STILL } from "../support/stage.ts";

const OPERATOR_SECRET = "an-operator-secret-for-tests";
const rules = { ...FROZEN, hp_start: 5, round_ms: FOREVER, verdict_ms: 0 };
const { server, browser } = await startSite({ rules, vars: { OPERATOR_SECRET } });

const { veteran, rival } = await crowd(server.url, server.data, 150, 200);
// One page for all, so that the site's code is fetched and compiled once.
const { page, faults } = await browser.open(`${server.url}/league`, STILL);
const visit = (path: string) => page.goto(server.url + path);
const text = (words: string | RegExp) => page.getByText(words).first().waitFor();
const count = (sql: string, ...values: string[]) =>
  server.d1(`SELECT count(*) AS n FROM ${sql}`, ...values)[0].n;
const settled = (match_id: string) =>
  eventually(() => count("matches WHERE match_id = ?", match_id), Boolean);

/** Asks for more until there is no more, and gives where each of these links leads. */
async function allOf(selector: string, more: string) {
  const [links, ask] = [page.locator(selector), page.locator(".more button", { hasText: more })];
  await links.first().waitFor();
  while (await ask.count()) {
    const shown = await links.count();
    // Without scrolling to it, so that hundreds of portraits are not fetched and painted.
    await ask.dispatchEvent("click");
    await links.nth(shown).waitFor({ state: "attached" });
  }
  const paths = await links.evaluateAll((all) => all.map((link) => link.pathname));
  assert.equal(new Set(paths).size, paths.length);
  return paths;
}

const tab = (name: string) =>
  page.getByRole("navigation", { name: "League" }).getByText(name).click();

test("every fighter, match and tournament can be reached", async () => {
  assert.equal((await allOf(".ranking a", "More crabs")).length, 151);
  await tab("Find a crab");
  assert.equal((await allOf(".fighter-list a", "More crabs")).length, 151 + 6);
  await tab("Matches");
  const matches = await allOf(".match-card", "Earlier matches");
  assert.deepEqual([matches.length, matches.at(-1)], [200, "/m/filler-2"]);
  await tab("Tournaments");
  assert.equal((await allOf(".tournament-card", "Earlier tournaments")).length, 149);
  await visit(`/f/${veteran.id}`);
  assert.equal((await allOf(".match-card", "Earlier matches")).length, 21);
});

test("a search finds a word of a name, tells long names apart, and survives a reload", async () => {
  const names = ["high", "low"].map((effort) => `claude-sonnet-4-5-20250929-thinking-${effort}`);
  for (const display_name of names) await newFighter(server.url, { display_name });
  await visit("/f/");
  await page.getByRole("searchbox").fill("Sonnet 4.5");
  await page.waitForURL(/q=Sonnet/);
  await page.reload();
  await text(names[0]);
  const found = page.locator(".fighter-list bdi");
  assert.deepEqual(await found.allTextContents(), names);
  const isWhole = (all) => all.every((name) => name.scrollHeight <= name.clientHeight + 2);
  assert(await found.evaluateAll(isWhole));
  await page.getByRole("searchbox").fill("lobster");
  await text("No crab's name or id");
});

test("with nothing on, Watch a battle starts an exhibition, and otherwise prefers a real match", async () => {
  async function watched() {
    await visit("/");
    await button(page, "Watch a battle").click();
    await page.waitForURL(/\/m\//);
    return page.url().split("/").at(-1);
  }
  const exhibition = await watched();
  const { fighters } = (await http("GET", `${server.url}/api/matches/${exhibition}`)).body;
  assert.match(fighters.a.agent_id, /^house-/);
  const real = await inOpenings(server.url, [veteran, rival]);
  await (await newFighter(server.url)).call("join_match", { accept_house: true });
  // The list of matches is kept for 2 s.
  await eventually(
    () => http("GET", `${server.url}/api/matches`),
    ({ body }) => body.live.some(({ match_id }) => match_id === real.match_id),
  );
  assert.equal(await watched(), real.match_id);
});

test("a fighter's page has its live match and its rank", async () => {
  await visit(`/f/${rival.id}`);
  await page.locator(".live-matches .match-card").getByText("Live").waitFor();
  const [{ rank, agent_id }] = (
    await http("GET", `${server.url}/api/leaderboard?limit=7`)
  ).body.entries.slice(-1);
  await visit(`/f/${agent_id}`);
  await text(`Ranked #${rank}`);
});

test("it says which matches were rated, charts from 1500, and shows the house crabs beaten", async () => {
  const { match_id, a, b } = await paired(server.url);
  await a.play("query_match_state");
  await b.play("concede_match");
  await settled(match_id);
  // Any jab knocks out, so a few tries bring a win.
  let result: any = {};
  while (!result.winner || result.winner !== result.your_slot) {
    await a.call("join_match", { preferred_modes: ["combat"], opponent: "nana-nipper" });
    result = await finish(a.call, { tool: "query_match_state", arguments: {} });
  }
  assert.equal(result.next_call.arguments.opponent, "barnacle-bill");
  await settled(result.match_id);

  await visit(`/f/${a.id}`);
  await text("From 1500 to 1662 over 1 rated match");
  assert.equal(await page.locator(".chart circle").count(), 2);
  const notes = page.locator(".match-card small");
  await notes.first().waitFor();
  assert.equal(await notes.first().textContent(), "Unrated: against the house");
  assert.equal(await notes.last().textContent(), "Rating +162.3");
  const win = page.locator(".roster li", { hasText: "Nana Nipper" }).getByText("Combat");
  assert.equal(await win.getAttribute("href"), `/m/${result.match_id}`);
  assert.equal(await page.locator(".roster .unbeaten").count(), 5);
});

test("a card has its date and champion, and those who have left keep a picture and a page", async () => {
  const crabs = [
    await newFighter(server.url, { display_name: "Champ" }),
    await newFighter(server.url),
  ];
  const { invite, tournament_id } = await crabs[0].call("create_tournament", { size: 2 });
  await paired(server.url, crabs, { match_id: invite });
  await crabs[0].call("query_match_state");
  await crabs[1].call("concede_match");
  await eventually(() => count("contests WHERE contest_id = ?", tournament_id), Boolean);
  await visit("/t/");
  const card = page.locator(".tournament-card").first();
  assert.equal(await card.locator("bdi").textContent(), "Champ");
  const date = new Date(await card.locator("time").textContent());
  assert(Math.abs(Date.now() - date.getTime()) < FOREVER, `${date}`);

  await http("DELETE", `${server.url}/api/fighters/${crabs[0].id}`, {}, bearer(crabs[0].key));
  const ban = `${server.url}/api/operator/fighters/${crabs[1].id}/ban`;
  await http("POST", ban, {}, bearer(OPERATOR_SECRET));
  // In a browser of its own, which has not kept the portraits from before.
  const later = await browser.open(`${server.url}/t/${tournament_id}`, STILL);
  for (const side of [0, 1]) {
    const link = later.page.locator(".tie .fighter-link").nth(side);
    await link.locator("img").evaluate((portrait) => portrait.decode());
    await link.click();
    await later.page.getByText("This crab has left the arena.").waitFor();
    await later.page.goBack();
  }
  await later.page.close();
});

test("an address that leads nowhere, or a refusal, is explained to a person", async () => {
  for (const [path, words] of [
    ["/f/nobody", "There is no such crab. Check the link."],
    ["/t/nothing", "There is no such tournament. Check the link."],
    ["/m/nothing", /^There is no such match/],
  ]) {
    await visit(path);
    await text(words);
    assert.equal(await button(page, "Try again").count(), 0);
  }
  await visit("/");
  const refusal = {
    ok: false,
    reason: "rate_limited",
    retry_after_ms: 599_000,
    hint: "That is asked too often; ask again after retry_after_ms.",
  };
  await page.route("**/api/exhibitions", (it) => it.fulfill({ status: 429, json: refusal }), {
    times: 1,
  });
  await button(page, "Brawl").click();
  await text("That has been asked too often. Try again in 10 minutes.");
});

test("a failed first request is tried again, by itself or on request", async () => {
  await page.route("**/api/tournaments*", (route) => route.abort(), { times: 1 });
  await visit("/t");
  await page.locator(".tournament-card").first().waitFor();

  await page.route("**/hashed/league-*", (route) => route.abort(), { times: 1 });
  await visit("/league");
  await button(page, "Try again").click();
  await page.locator(".ranking").first().waitFor();
  assert.deepEqual(faults, []);
});

test("no page says live while the arena is down, and each does again once it is back", async () => {
  const host = await newFighter(server.url);
  const { invite, bracket_url } = await host.call("create_tournament", { size: 2 });
  const { match_id } = await paired(server.url, undefined, { match_id: invite });
  const paths = ["/", "/m", `/m/${match_id}`, `/f/${rival.id}`, new URL(bracket_url).pathname];
  await page.clock.install();
  const pages = [];
  for (const path of paths) {
    pages.push(await page.context().newPage());
    await pages.at(-1).goto(server.url + path);
    await pages.at(-1).locator(".badge.live").first().waitFor();
  }
  async function allShow(badge: (count: number) => boolean) {
    const counts = async () => {
      await page.clock.fastForward(15_000);
      return Promise.all(pages.map((each) => each.locator(".badge.live").count()));
    };
    await eventually(counts, (all) => all.every(badge));
  }
  await server.kill();
  await allShow((live) => live === 0);
  for (const each of pages) await each.getByText("Reconnecting…").first().waitFor();
  await server.restart();
  await allShow((live) => live > 0);
});
