// A whole night, from the host's page to the podium. The room's phones are on plain HTTP, as under --host.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { AxeBuilder } from "@axe-core/playwright";
import { bar, eventually } from "../support/battle.ts";
import { ROOM_HOST, withPasskeys } from "../support/browser.ts";
import { bearer, http, rest, typeScript1 } from "../support/clients.ts";
import { admitted } from "../support/room.ts";
import { startSite } from "../support/site.ts";
import { button, hasten, STILL } from "../support/stage.ts";

let isOver = false;
after(() => {
  isOver = true;
});
const { server, browser } = await startSite({
  rules: { untimed_bars: 2 },
  vars: { LAN_HOST: ROOM_HOST },
});
const { url } = server;
const get = async (path: string) => (await http("GET", `${url}/api/${path}`)).body;
const PHONE = { ...STILL, viewport: { width: 390, height: 800 } };
const MUMBLE = "um um um";

/** Follows `next_call` until it has no match left. In slot b it mumbles, so the judge is never in doubt. */
async function attend(invite: string, call: any = rest(url)) {
  let [step, fighter_key, slot]: any[] = [{ tool: "join_match", arguments: { match_id: invite } }];
  while (!isOver) {
    const words = step.tool === "speak" && { text: slot === "a" ? bar() : MUMBLE };
    const result = await call(step.tool, { ...step.arguments, ...words, fighter_key }).catch(
      // Only the arena's restart is excused.
      (error) => (error.message === "fetch failed" || isOver ? sleep(200) : assert.fail(error)),
    );
    if (result?.queue_state === "not_queued") return;
    fighter_key = result?.fighter_key ?? fighter_key;
    [step, slot] = [result?.next_call ?? step, result?.your_slot ?? slot];
  }
}

async function assertUsable(page) {
  assert.deepEqual((await new AxeBuilder({ page }).analyze()).violations, []);
  assert.equal(
    await page.evaluate(() => document.documentElement.scrollWidth),
    page.viewportSize().width,
  );
}

test("a night of 12 survives a no-show, a restarted chat, a replay and a crash, and the room overturns the judge", async () => {
  const host = await browser.open(`${url}/host`, PHONE);
  const desk = host.page;
  await withPasskeys(desk);
  await button(desk, "Make an account").click();
  await button(desk, "I have saved it").click();
  await desk.getByLabel("Name", { exact: true }).fill("Claw <b>Club</b>");
  await desk.getByLabel("Places").fill("12");
  await button(desk, "Make the event").click();
  const now = desk.getByRole("region", { name: "Now" });
  const joinUrl = (await now.locator("code").textContent()) ?? "";
  const id = desk.url().split("/").at(-1);
  const bracket = () => get(`tournaments/${id}`);
  const fixture = async (number: number) => (await bracket()).fixtures[number - 1];
  const decided = (number: number) =>
    eventually(
      () => fixture(number),
      (it) => it.winner,
    );
  const drawer = (list: string, name: string | RegExp) =>
    desk.getByRole("region", { name: list }).locator("summary", { hasText: name }).first().click();
  async function confirm(name: string | RegExp, undoes: string | RegExp) {
    await desk.getByRole("button", { name }).click();
    await desk.getByRole("dialog").getByText(undoes).waitFor();
    await button(desk, "Yes, do it").click();
  }
  const invites = new Map<string, string>();
  async function signUp(name: string) {
    const arrival = { invite: `inv_${joinUrl.split("/").at(-1)}`, name };
    const { guest } = (await http("POST", `${url}/api/guests`, arrival)).body;
    invites.set(name, `${guest.invite}0123456789abcdef0123`);
    return invites.get(name) ?? "";
  }
  async function sendBots(...names: string[]) {
    for (const name of names) {
      const invite = await signUp(name);
      attend(invite);
      await eventually(
        () => http("POST", `${url}/api/guests`, { invite }),
        ({ body }) => body.turn,
      );
    }
  }
  async function scan(name: string) {
    const phone = await browser.open(joinUrl, PHONE);
    await phone.page.getByLabel("Your crab's name").fill(name);
    await button(phone.page, "Take a place").click();
    await phone.page.getByText("Your place is held").waitFor();
    return phone;
  }

  // Seeds go by entry, so the first round is Eight–Nine, Hana–house, Late–Ten and Ada–Eleven.
  await sendBots("One", "Two", "Three", "Four");
  const hana = await scan("Hana");
  assert.equal(await hana.page.evaluate(() => isSecureContext), false);
  await assertUsable(hana.page);
  await hana.page.getByRole("link", { name: "Dress your crab" }).click();
  await button(hana.page, "Enter the event").click();
  await hana.page.getByText("You're in").waitFor();
  const ada = await scan("Ada");
  const pasted = await ada.page.getByText("Play for me").textContent();
  const words = { match_id: /"(inv_\w+)"/.exec(pasted ?? "")?.[1] ?? "" };
  const chat = await typeScript1(server.mcp);
  const entered: any = await chat.call("join_match", words);
  assert.match(entered.hint, /In a chat, stop here/);
  await rest(url)("join_match", { match_id: await signUp("Late") });
  await sendBots("Eight", "Nine", "Ten", "Eleven");
  await button(desk, "Fill free places with house crabs").click();
  await assertUsable(desk);
  await button(desk, "Start with 12 crabs").click();

  await button(desk, "Call the match").click();
  const first = await decided(2);
  await drawer("Fixtures", /Eight.*Nine.*won/);
  await confirm("Replay", "The result is taken back");
  await eventually(
    () => fixture(2),
    (it) => !it.winner,
  );
  attend(invites.get(first.winner === first.fighters[0] ? "Nine" : "Eight") ?? "");
  await button(desk, "Call the match").click();
  assert.notEqual((await decided(2)).matches[0].match_id, first.matches[0].match_id);

  await hana.page.getByText("You are next").waitFor();
  await now.getByRole("heading", { name: /Next.*Hana/ }).waitFor();
  await button(desk, "Call the match").click();
  await now.getByRole("heading", { name: /Waiting for.*Hana/ }).waitFor();
  await button(hana.page, "I'm ready").click();
  await hana.page.getByLabel("Your bar").waitFor();
  await hasten(hana.page);
  for (const text of [MUMBLE, "er er er"]) {
    await hana.page.getByText("The mic is yours").waitFor();
    await hana.page.getByLabel("Your bar").fill(text);
    await button(hana.page, "Spit it").click();
    await hana.page.getByRole("log").getByText(text).first().waitFor();
  }
  await hana.page.getByRole("link", { name: "Back to the event" }).click();
  await hana.page.getByText("You have no match left").waitFor();
  await hana.page.close();
  await sendBots("Reserve");
  await drawer("Crabs", "house crab");
  await desk.getByLabel("Put a substitute in").selectOption({ label: "Reserve" });
  await button(desk, "Yes, do it").click();

  await now.getByRole("heading", { name: /Next.*Late/ }).waitFor();
  await button(desk, "Call the match").click();
  await confirm(/Walkover to.*Ten/, "No result is undone");
  await now.getByRole("heading", { name: /Next.*Ada/ }).waitFor();
  await button(desk, "Call the match").click();
  await ada.page.getByText("You're up!").waitFor();
  const { fighter_key } = entered;
  const ready = () => chat.call("wait_for_match_assignment", { fighter_key });
  const { match_id } = await eventually(ready, (it) => it.match_id);
  await chat.call("prepare_for_match", { fighter_key });
  await chat.close();
  const restarted = await typeScript1(server.mcp);
  const back = await restarted.call("join_match", words);
  assert.deepEqual([back.agent_id, back.match_id], [entered.agent_id, match_id]);
  await restarted.close();
  attend(words.match_id);
  assert.equal((await decided(8)).matches[0].outcome_reason, "judged");
  await ada.page.close();

  await server.kill();
  await server.restart();
  await drawer("Crabs", "Late");
  await confirm("Reinstate", "won by walkover");
  await eventually(
    () => fixture(6),
    (it) => !it.winner,
  );
  attend(invites.get("Late") ?? "");
  for (const number of [6, 9, 10, 11, 12, 13, 14]) {
    const { standings, fixtures } = await bracket();
    const name = standings.find(
      (row) => row.agent_id === fixtures[number - 1].fighters[0],
    ).display_name;
    await now.getByRole("heading", { name: new RegExp(`Next.*${name}`) }).waitFor();
    await button(desk, "Call the match").click();
    await decided(number);
  }

  await desk.getByLabel("The room", { exact: true }).click();
  await eventually(bracket, (it) => it.hosted.decided_by === "room");
  // A loaded machine must not miss the vote.
  const { secret } = await desk.evaluate(() => JSON.parse(localStorage["pinchline.sign-in"]));
  await http("POST", `${url}/api/rooms/${id}/host`, { vote_seconds: 600 }, bearer(secret));
  const opened = desk.context().waitForEvent("page");
  await desk.getByRole("link", { name: "Open the big screen" }).click();
  const screen = await opened;
  const code = (await screen.locator(".door-code").first().textContent()) ?? "";
  await hasten(screen);
  const phones = await Promise.all(Array.from({ length: 50 }, () => admitted(url, code)));
  await now.getByRole("heading", { name: /Next · Final/ }).waitFor();
  await button(desk, "Call the match").click();
  const { showing } = await eventually(phones[0].view, (it) => it.ballot?.state === "open");
  await Promise.all(phones.map((phone, i) => phone.vote(showing.match_id, i < 30 ? "b" : "a")));

  const winner = showing.fighters.b;
  const champion = screen.getByRole("list", { name: "Podium" }).locator(".place-1 .name");
  assert.equal(await champion.textContent(), winner.display_name);
  const { rap, outcome_reason } = await get(`matches/${showing.match_id}`);
  assert(rap.totals.a > rap.totals.b && outcome_reason === "voted");
  await assertUsable(desk);
  await button(desk, "Close the event").click();
  await desk.waitForURL(`**/t/${id}`);
  const { hosted, winner: crowned } = await bracket();
  assert.equal(crowned, winner.agent_id);
  assert.deepEqual(
    hosted.repairs.map(({ kind }) => kind),
    ["replay", "substitute", "walkover", "reinstate"],
  );
  assert.deepEqual([...host.faults, ...hana.faults, ...ada.faults], []);
});
