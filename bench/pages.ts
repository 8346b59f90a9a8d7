// Each page in Chromium with an empty cache, from its address to its content, on a small store and a large one.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { max } from "d3-array";
import type { Page } from "playwright-core";
import { FROZEN, finish, inFreeform, newFighter } from "../tests/support/battle.ts";
import { startBrowser } from "../tests/support/browser.ts";
import { http } from "../tests/support/clients.ts";
import { authorization, newPerson, register } from "../tests/support/people.ts";
import { hostedEvent } from "../tests/support/room.ts";
import { eachInTurn, inTurn, median, print, whole } from "./support/figures.ts";
import { pinchline } from "./support/servers.ts";
import { fill, SIZES, type Store } from "./support/stores.ts";

const LOADS = 3;
/** Added to each request of one more load. It shows what a page waits for in series. */
const ROUND_TRIP_MS = 200;
const EVENT_SIZE = 32;

/** Each page's name, its address, and an element that is there only once its content is. */
type Visit = [name: string, path: string, content: string];

async function visitsTo({ url, veteran }: Store) {
  const person = await newPerson(url);
  const event = await hostedEvent(url, { size: EVENT_SIZE });
  await inTurn(EVENT_SIZE, async () =>
    (await newFighter(url)).call("join_match", { match_id: event.invite }),
  );
  await event.order({ action: "pause" });
  await event.order({ action: "start" });
  const { claim_url } = await event.host.call("request_claim_code");
  await person.call("POST", "/claims", { code: new URL(claim_url).hash });
  const offer = new URL((await (await newFighter(url)).call("request_claim_code")).claim_url);
  const { query } = authorization((await register(url)).body.client_id);
  const live = await inFreeform(url);
  const untimed = { tool: "join_match", arguments: { accept_house: true, pace: "untimed" } };
  const replay = await finish((await newFighter(url)).call, untimed);
  const visits: Visit[] = [
    ["/", "/", ".match-card"],
    ["/league", "/league", ".ranking"],
    ["/m", "/m", "section:not(.live-matches) .match-card"],
    ["/m/{id}, live", `/m/${live.match_id}`, ".tape"],
    ["/m/{id}, replay", `/m/${replay.match_id}`, ".tape"],
    ["/f", "/f", ".fighter-list"],
    ["/f?q=fill", "/f?q=fill", ".fighter-list"],
    ["/f/{id}", `/f/${veteran.id}`, "main h1"],
    ["/t", "/t", ".tournament-card"],
    ["/t/{id}", `/t/${event.id}`, ".rounds"],
    ["/tv", "/tv", ".ident .badge"],
    ["/tv/{id}", event.screenUrl.replace(url, ""), ".door-code"],
    ["/play", "/play", "main form"],
    ["/account", "/account", "main .portrait"],
    ["/claim", offer.pathname + offer.hash, "main .portrait"],
    ["/oauth/authorize", `/oauth/authorize?${query}`, "main .portrait"],
    ["/host", "/host", "main a[href^='/host/']"],
    ["/host/{id}", `/host/${event.id}`, ".drawers"],
    ["/j/{id}", `/j/${event.invite.replace("inv_", "")}`, "main form"],
    ["/v/{id}", `/v/${(await event.cue()).door_code}`, "div.phone"],
  ];
  await assertAllVisited(url, visits);
  return { visits, signIn: JSON.stringify({ secret: person.sign_in }) };
}

async function assertAllVisited(url: string, visits: Visit[]) {
  const { paths } = (await http("GET", `${url}/openapi.json`)).body;
  const pages = Object.keys(paths).filter((path) =>
    JSON.stringify(paths[path]).includes("text/html"),
  );
  const missed = pages.filter((path) => !visits.some(([name]) => name.split(",")[0] === path));
  assert(pages.length && !missed.length, `No visit times ${missed.join(", ")}.`);
}

/** Runs in the page. The time is taken just after the first frame that has the content. */
function watchFor(content: string) {
  const watcher = new MutationObserver(() => {
    if (!document.querySelector(content)) return;
    watcher.disconnect();
    requestAnimationFrame(() => setTimeout(() => performance.mark("content")));
  });
  watcher.observe(document, { childList: true, subtree: true });
}

async function load(tab: Page, url: string, [, path, content]: Visit, latency: number) {
  const page = await tab.context().newPage();
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Network.clearBrowserCache");
  // Requests wait side by side, as over HTTP/2. Chromium's own throttle would queue them six at a time.
  if (latency) await page.route("**", (route) => sleep(latency).then(() => route.continue()));
  await page.addInitScript(watchFor, content);
  await page.goto(url + path, { waitUntil: "commit" });
  const shown = await page
    .waitForFunction(
      () => {
        const took = performance.getEntriesByName("content")[0]?.startTime;
        const fetched = performance.getEntriesByType("resource") as PerformanceResourceTiming[];
        const before = fetched.filter(({ responseEnd }) => took && responseEnd < took);
        const bytes = before.reduce((sum, file) => sum + file.encodedBodySize, 0);
        return took && { took, requests: before.length + 1, bytes };
      },
      null,
      { polling: 50 },
    )
    .catch(async () => assert.fail(`${path} has no ${content}:\n${await page.innerText("body")}`));
  const figures = await shown.jsonValue();
  await page.unrouteAll({ behavior: "ignoreErrors" });
  await page.close();
  assert(figures);
  return figures;
}

export async function pages() {
  const stores = await eachInTurn(Object.values(SIZES), async (size) => {
    await using arena = await pinchline({ rules: FROZEN, bare: false });
    const store = await fill(arena, size);
    const { visits, signIn } = await visitsTo(store);
    const browser = await startBrowser();
    await using _ = { [Symbol.asyncDispose]: browser.close };
    const { page: tab } = await browser.open(`${store.url}/healthz`);
    await tab.evaluate((kept) => localStorage.setItem("pinchline.sign-in", kept), signIn);
    return await eachInTurn(visits, async (visit) => {
      const near = await inTurn(LOADS, () => load(tab, store.url, visit, 0));
      const far =
        size === SIZES.Large ? await load(tab, store.url, visit, ROUND_TRIP_MS) : undefined;
      return { name: visit[0], near: median(near.map(({ took }) => took)), far };
    });
  });

  const [small = [], large = []] = stores;
  const rows = large.map(({ name, near, far }, place) => ({
    name,
    figures: [small[place]?.near, near, far?.took, far?.requests, far && far.bytes / 1000].map(
      Number,
    ),
  }));
  const slowest = ({ figures }: (typeof rows)[number]) => max(figures.slice(0, 2)) ?? 0;
  print(
    ["Page", "Small, ms", "Large, ms", `Large, ${ROUND_TRIP_MS} ms away, ms`, "Requests", "kB"],
    rows
      .sort((x, y) => slowest(y) - slowest(x))
      .map(({ name, figures }) => [`\`${name}\``, ...figures.map(whole)]),
  );
}
