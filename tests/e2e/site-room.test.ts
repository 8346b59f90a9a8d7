// An event's screen and a phone in its room, in a real browser.
import assert from "node:assert/strict";
import { test } from "node:test";
import { unshown, withoutSpoilers } from "../../web/room/running-order.ts";
import { eventually, newFighter } from "../support/battle.ts";
import { http } from "../support/clients.ts";
import { admitted, hostedEvent } from "../support/room.ts";
import { startSite } from "../support/site.ts";
import { button, hasten, STILL } from "../support/stage.ts";

const { server, browser } = await startSite({ rules: { untimed_bars: 2 } });
const { url } = server;
const get = async (path: string) => (await http("GET", `${url}/api/${path}`)).body;

test("a battle is shown whole, a vote outlasts a restart, and the night ends on a podium", async () => {
  const event = await hostedEvent(url, { size: 2, name: "Claw <b>Club</b>" });
  await event.order({ action: "decide", decided_by: "room" });
  await event.order({ action: "fill" });
  await event.room({ vote_seconds: 600 });
  const screen = await browser.open(event.screenUrl, STILL);
  const code = await screen.page.locator(".door-code").textContent();
  await screen.page.getByRole("heading", { name: "Claw <b>Club</b>" }).waitFor();
  assert.equal(screen.page.url(), `${url}/tv/${event.id}`);

  const phone = await browser.open(`${url}/v`, STILL);
  await phone.page.getByRole("textbox").fill("BCDF GHJK");
  await button(phone.page, "Come in").click();
  await phone.page.getByText("That is not the code").waitFor();
  await phone.page.getByRole("textbox").fill(code.toLowerCase());
  await button(phone.page, "Come in").click();
  await phone.page.getByText("You're in!").waitFor();
  const absent = await admitted(url, code);

  await event.order({ action: "start" });
  await phone.page.getByText("Tap to cheer!").waitFor();
  await phone.page.locator(".corner-button.b").click();
  await screen.page.locator(".cheers.b", { hasText: "1" }).waitFor();
  const { match_id, fighters } = (await absent.view()).showing;
  const { rap, phase } = await get(`matches/${match_id}`);
  assert.deepEqual([phase, (await absent.view()).ballot.state], ["voting", "ahead"]);
  const underdog = rap.totals.a < rap.totals.b ? "a" : "b";
  await hasten(screen.page);

  await phone.page.getByText("Who won?").waitFor();
  const score = new RegExp(`${rap.totals.a} points.*${rap.totals.b} points`);
  assert.match(await screen.page.locator(".stage").getAttribute("aria-label"), score);
  await phone.page.locator(`.corner-button.${underdog}`).click();
  await button(phone.page, "Cast my vote").click();
  await phone.page.getByText("Your vote is in").waitFor();
  await server.kill();
  await server.restart();
  await absent.vote(match_id, underdog);

  const champion = screen.page.getByRole("list", { name: "Podium" }).locator(".place-1 .name");
  assert.equal(await champion.textContent(), fighters[underdog].display_name);
  const { events } = await get(`matches/${match_id}/events`);
  const of = (type: string) => events.filter((it) => it.type === type);
  assert.equal(of("room_voted")[0].votes[underdog], 2);
  const best = Math.max(...of("bar_scored").map(({ total }) => total));
  await screen.page.getByText(new RegExp(`Bar of the night.* ${best} of 12`)).waitFor();

  await phone.page.goto(`${url}/m/${match_id}`);
  const billing = phone.page.getByRole("link", { name: "Final Claw <b>Club</b>" });
  assert.equal(await billing.getAttribute("href"), `/t/${event.id}`);
  await phone.page.locator(".picks .a").click();
  await phone.page.locator(".picks .a b", { hasText: "1" }).waitFor();
  assert.deepEqual((await get(`matches/${match_id}/export`)).picks, { a: 1, b: 0 });
  assert.deepEqual([...screen.faults, ...phone.faults], []);
  await Promise.all([screen.page.close(), phone.page.close()]);
});

test("a bracket of 16 long names fits a screen, which without the key has no door code", async () => {
  const event = await hostedEvent(url, { size: 16 });
  for (let seat = 0; seat < 16; seat++) {
    const { call } = await newFighter(url, { display_name: `${seat} ${"Wide ".repeat(7)}` });
    await call("join_match", { match_id: event.invite });
  }
  await event.order({ action: "pause" });
  await event.order({ action: "start" });
  const viewport = { width: 1920, height: 1080 };
  const { page, faults } = await browser.open(`${url}/tv/${event.id}`, { ...STILL, viewport });
  const boxes = await eventually(
    () => page.$$eval(".pairing", (all) => all.map((it) => it.getBoundingClientRect().toJSON())),
    (found) => found.length === 15,
  );
  const strip = await page.locator(".night-strip").boundingBox();
  for (const [place, { top, bottom, left, right }] of boxes.entries()) {
    assert(left >= 0 && right <= viewport.width && top >= 0 && bottom <= (strip?.y ?? 0));
    assert(place === 0 || left > boxes[place - 1].right || top > boxes[place - 1].bottom);
  }
  const isWhole = (name) =>
    name.scrollWidth <= name.clientWidth && name.offsetHeight <= name.parentElement.offsetHeight;
  for (const name of await page.locator(".pairing .name").all())
    assert(await name.evaluate(isWhole), await name.textContent());
  assert.equal(await page.locator(".door-code").count(), 0);
  assert.deepEqual(faults, []);
  await page.close();
});

test("the bracket keeps back a result that the room has not seen, and all that follows from it", () => {
  const won = (round: number, winner: string, loser: string) => ({
    round,
    fighters: [winner, loser],
    matches: [{ match_id: winner + loser, winner }],
    winner,
    decided_by: "play",
  });
  const fixtures = [won(1, "w", "x"), won(1, "y", "z"), won(2, "y", "w")];
  const contest: any = { format: "knockout", rounds: 2, fixtures, hosted: { at_once: false } };
  const ahead = unshown(contest, new Set(["wx"]));
  assert.deepEqual(
    ahead.map(({ matchId }) => matchId),
    ["yz", "yw"],
  );
  assert.deepEqual(
    withoutSpoilers(contest.fixtures, ahead).map(({ fighters, winner }) => [...fighters, winner]),
    [
      ["w", "x", "w"],
      ["y", "z", null],
      [null, "w", null],
    ],
  );
});
