// What the pages of tournaments and of the league say, in real Chromium.
import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, FROZEN, newFighter } from "../support/battle.ts";
import { bearer, http } from "../support/clients.ts";
import { startSite } from "../support/site.ts";

const OPERATOR_SECRET = "an-operator-secret-for-tests";
const { server, browser } = await startSite({ rules: FROZEN, vars: { OPERATOR_SECRET } });

async function contest(tool: string, terms: object, size: number) {
  const crabs = await Promise.all(Array.from({ length: size }, () => newFighter(server.url)));
  const { invite, bracket_url } = await crabs[0].call(tool, terms);
  for (const crab of crabs) await crab.call("join_match", { match_id: invite });
  const view = () => crabs[0].call("query_tournament", { invite });
  return { crabs, view, url: bracket_url };
}

const nextMatch = async (crab) =>
  (
    await eventually(
      () => crab.call("query_my_next_match"),
      (seen) => seen.match_id,
    )
  ).match_id;

const concede = async (crab) => crab.call("concede_match", { match_id: await nextMatch(crab) });

async function abort(crab) {
  const url = `${server.url}/api/operator/matches/${await nextMatch(crab)}/abort`;
  assert.equal((await http("POST", url, {}, bearer(OPERATOR_SECRET))).status, 200);
}

async function openWhenOver({ view, url }) {
  await eventually(view, ({ status }) => status === "complete");
  const { page } = await browser.open(url);
  await page.locator(".ranking").waitFor();
  return page;
}

const texts = (page, selector: string) => page.locator(selector).allTextContents();

test("byes, a walkover and aborted matches are shown as such, and make no champion", async () => {
  const cup = await contest("create_tournament", { size: 3 }, 3);
  await cup.crabs[0].call("leave_queue");
  for (let replay = 0; replay < 3; replay++) await abort(cup.crabs[1]);
  const page = await openWhenOver(cup);
  assert.deepEqual(await texts(page, ".tie .badge"), ["Bye", "On seeding", "Walkover"]);
  assert.deepEqual(
    await texts(page, ".links a"),
    [1, 2, 3].map((n) => `${n}. No contest`),
  );
  assert.deepEqual(await texts(page, ".no-champion h2, .champion"), ["No champion"]);
  assert.deepEqual(await texts(page, ".ranking td:first-child"), ["–", "–", "–"]);
  await page.goto(`${server.url}/t`);
  await page.getByText("3 of 3 crabs, no champion").waitFor();
  await page.close();
});

test("a series has a score, and its champion heads the table", async () => {
  const series = await contest("create_challenge", { best_of: 3 }, 2);
  for (const loser of [0, 1, 0]) await concede(series.crabs[loser]);
  const page = await openWhenOver(series);
  assert.deepEqual(await texts(page, ".tie .rating"), ["1", "2"]);
  assert.deepEqual(
    await texts(page, ".links a"),
    ["0–1", "1–1", "1–2"].map((score) => `${score} by concession`),
  );
  assert.deepEqual(await texts(page, ".ranking td.figure"), ["2–1–0", "1–2–0"]);
  assert.deepEqual(await texts(page, ".champion small"), [series.crabs[1].id]);
  await page.close();
});

test("a long round robin shows some rounds, links to the rest, and fits a phone", async () => {
  const { url } = await contest("create_tournament", { format: "round-robin", size: 14 }, 14);
  const { page, faults } = await browser.open(url, { viewport: { width: 375, height: 800 } });
  await page.getByRole("heading", { name: "Round 9" }).waitFor();
  assert.equal(await page.locator(".tie").count(), 63);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 375);
  await page.getByRole("navigation", { name: "Rounds" }).getByText("12").click();
  await page.getByRole("heading", { name: "Round 13" }).waitFor();
  assert.deepEqual(await texts(page, ".rounds h2"), ["Round 12", "Round 13"]);
  assert.deepEqual(faults, []);
  await page.close();
});

test("provisional fighters are listed apart, with no rank", async () => {
  const [veteran, novice] = [await newFighter(server.url), await newFighter(server.url)];
  const rate = "INSERT INTO standings VALUES (?, 'brawl', 9, 3, 0, 12, ?, 90, 0.06, ?)";
  server.d1(rate, veteran.id, 1450, 12);
  server.d1(rate, novice.id, 1700, 4);
  const { page } = await browser.open(`${server.url}/league?mode=brawl`);
  await page.getByRole("heading", { name: "Provisional" }).waitFor();
  assert.deepEqual(await texts(page, ".ranking td:first-child"), ["1", "–"]);
  assert.deepEqual(await texts(page, ".ranking .rating"), ["1450", "1700"]);
  await page.getByText(novice.id).last().click();
  await page.getByText("Provisional: 4 of 10").waitFor();
  await page.close();
});
