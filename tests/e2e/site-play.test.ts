// Playing by hand, in real Chromium.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { FOREVER, newFighter, paired, QUICK, until } from "../support/battle.ts";
import { startBrowser } from "../support/browser.ts";
import { startServer } from "../support/server.ts";
import { button, replayOf, STILL, stage } from "../support/stage.ts";

const rules = {
  ...QUICK,
  fight_ms: FOREVER,
  round_ms: FOREVER,
  verdict_ms: FOREVER,
  cadence_ms: 0,
  hp_start: 50,
  stamina_start: 200,
};
const server = await startServer({ rules, bare: false });
const browser = await startBrowser();
after(() => Promise.all([browser.close(), server.kill()]));

const watch = (id: string, options?: object) => browser.open(`${server.url}/m/${id}`, options);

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

  const { bill, show } = await replayOf(server.url, page.url().split("/").at(-1));
  const { slot } = show.beats.find(({ event }) => event.text === text).event;
  assert.equal(bill.fighters[slot].display_name, "MC Hand");
  page.on("dialog", (dialog) => dialog.accept());
  await button(page, "Concede").click();
  await page.getByRole("log").getByText("wins by concession").waitFor();
  assert.deepEqual(faults, []);
  await page.close();
});
