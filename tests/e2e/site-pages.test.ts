// Every page in real Chromium, with fighters whose every word is markup. Also previews, portraits and the MCP App.
import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { AxeBuilder } from "@axe-core/playwright";
import { costumeOf } from "../../web/stage/looks.ts";
import { eventually, FROZEN, inOpenings, lands, newFighter } from "../support/battle.ts";
import { http, rawSession, rpc } from "../support/clients.ts";
import { startSite } from "../support/site.ts";

const { server, browser } = await startSite({ rules: FROZEN });

const MARKUP = `"></title><u id=x>%description%&lt;`;
const LONG = "W".repeat(40);
const PHONE = { viewport: { width: 375, height: 800 }, reducedMotion: "reduce" };

const marked = await newFighter(server.url, {
  ...Object.fromEntries(
    ["display_name", "model", "rap_style", "color_tint", "accessory"].map((field) => [
      field,
      MARKUP,
    ]),
  ),
  signature_moves: [{ name: MARKUP, description: MARKUP }],
});
const wide = await newFighter(server.url, { display_name: LONG, model: LONG.repeat(2) });
const { match_id, a, b } = await inOpenings(server.url, [marked, wide]);
await lands(a, { text: MARKUP, uses_move: MARKUP });
await lands(b, { text: `أنا ملك البحر 🦀 ${LONG.repeat(9)}`, uses_move: MARKUP });
await a.play("expression", { name: MARKUP });
await wide.call("concede_match", { reason: MARKUP });
await eventually(
  () => server.d1("SELECT n FROM ratings"),
  (rows) => rows.length,
);
const { invite, tournament_id } = await marked.call("create_tournament", { size: 3 });
for (const { call } of [marked, wide, await newFighter(server.url)])
  await call("join_match", { match_id: invite });

const PAGES = [
  ["the home page", "/", ".match-card"],
  ["a replay", `/m/${match_id}?t=999`, ".match_complete"],
  ["a fighter's page", `/f/${marked.id}`, ".chart"],
  ["the league", "/league", ".ranking"],
  ["the list of fighters", "/f/", ".fighter-list"],
  ["the list of matches", "/m/", ".match-card time"],
  ["the list of tournaments", "/t/", ".tournament-card"],
  ["a bracket", `/t/${tournament_id}`, ".tie"],
  ["the dressing room", "/play", "form"],
  ["a missing match", "/m/nothing", ".problem"],
];

// One page for all of these, so that the site's code is fetched and compiled once.
const phone = await browser.open(`${server.url}/league`, PHONE);

for (const [name, path, landmark] of PAGES) {
  test(`${name} keeps text as text, fits a phone and passes axe`, async () => {
    const { page, faults } = phone;
    await page.goto(server.url + path);
    await page.locator(landmark).first().waitFor();
    await page.locator(".loading").first().waitFor({ state: "detached" });
    const hasFighters = !["form", ".problem", ".tournament-card"].includes(landmark);
    assert.equal((await page.locator("main").textContent()).includes(MARKUP), hasFighters);
    assert.equal(await page.locator("#x").count(), 0);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 375);
    assert.deepEqual(faults, []);
    // With no frames to cross, axe needs no second page. What passes need not be described.
    const axe = new AxeBuilder({ page }).setLegacyMode().options({ resultTypes: ["violations"] });
    const { violations } = await axe.analyze();
    const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
    assert.deepEqual(
      serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
      [],
    );
  });
}

test("a shared link has a title and a description, and every page a strict policy", async () => {
  for (const path of [`/m/${match_id}`, `/f/${marked.id}`]) {
    const { page } = await browser.open(server.url + path, { javaScriptEnabled: false });
    const preview = (name) => page.locator(`[property="og:${name}"]`).getAttribute("content");
    for (const text of [await page.title(), await preview("title"), await preview("description")]) {
      assert(text.includes(MARKUP), text);
    }
    await page.close();
  }
  for (const [, path] of PAGES) {
    const policy = (await fetch(server.url + path)).headers.get("Content-Security-Policy");
    assert.match(policy, /^default-src 'none'; script-src 'self';/);
  }
  const probe = await fetch(`${server.url}/.well-known/oauth-protected-resource`, {
    headers: { Accept: "text/html" },
  });
  assert.equal(probe.status, 404);
});

test("every kind of link has a picture that a crawler can fetch", async () => {
  const kinds = [
    ["/", "arena"],
    [`/m/${match_id}`, "rap-battle"],
    [`/f/${marked.id}`, "crabs"],
    [`/t/${tournament_id}`, "tournament"],
  ];
  for (const mode of ["brawl", "combat"]) {
    const { call } = await newFighter(server.url);
    const fight = await call("join_match", { preferred_modes: [mode], accept_house: true });
    await call("concede_match");
    kinds.push([`/m/${fight.match_id}`, mode]);
  }
  const { page } = await browser.open("about:blank");
  for (const [path, kind] of kinds) {
    const html = await (await fetch(server.url + path)).text();
    const [, url] = /property="og:image" content="(.*)"/.exec(html);
    assert.equal(url, `${server.url}/previews/${kind}.jpg`);
    await page.goto(url);
    const size = await page.locator("img").evaluate((it) => [it.naturalWidth, it.naturalHeight]);
    assert.deepEqual(size, [1200, 630]);
  }
  await page.close();
});

test("the stage's first load is under 100 KB gzipped", async (t) => {
  const { page } = await browser.open(`${server.url}/m/${match_id}`, PHONE);
  await page.getByRole("slider").waitFor();
  const urls = await page.evaluate(() => performance.getEntries().map(({ name }) => name));
  let bytes = 0;
  for (const url of new Set(urls.filter((url) => url.startsWith("http")))) {
    bytes += gzipSync(await (await fetch(url)).bytes()).length;
  }
  t.diagnostic(`${bytes} bytes`);
  assert(bytes > 50_000 && bytes < 100_000, `${bytes} bytes`);
  await page.close();
});

test("the portrait and the stage dress a fighter alike, whatever it asked for", async () => {
  const asked = [
    {},
    { portrait_id: "King Crab", accessory: "a gold CROWN", color_tint: "#0AF" },
    { portrait_id: "lobster", accessory: "scarf", color_tint: "dark sea green" },
    { portrait_id: "ghost", color_tint: "#12345" },
    { color_tint: MARKUP },
  ];
  const worn = [];
  for (const looks of asked) {
    const { id } = await newFighter(server.url, looks);
    const { body: fighter } = await http("GET", `${server.url}/api/fighters/${id}`);
    const svg = await (await fetch(fighter.portrait_url)).text();
    const { portrait, accessory, tint } = costumeOf(fighter);
    const drawn = [/"crab" href="#(\w+)"/, /"worn" href="#(\w+)"/, / color="(.*?)"/];
    assert.deepEqual(
      drawn.map((part) => part.exec(svg)[1]),
      [portrait, accessory, tint],
    );
    worn.push([portrait, accessory, tint]);
  }
  assert.deepEqual(worn[1], ["king", "crown", "#0af"]);
});

test("a portrait leaves out what its crab does not wear, and looks the same for it", async () => {
  const whole = await (await fetch(`${server.url}/crab.svg`)).text();
  const { page } = await browser.open(`${server.url}/healthz`);
  const pixels = (svg: string) =>
    page.evaluate(async (svg) => {
      const image = new Image();
      image.src = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
      await image.decode();
      const canvas = document.createElement("canvas");
      canvas.getContext("2d").drawImage(image, 0, 0, 150, 150);
      return canvas.toDataURL();
    }, svg);
  const bodies = ["classic", "fiddler", "king", "hermit", "spider", "ghost"];
  const worn = ["crown", "cap", "shades", "chain", "headphones", "monocle", "tricorn", "bow"];
  const seen = new Set();
  for (const [place, accessory] of worn.entries()) {
    const portrait_id = bodies[place % bodies.length];
    const { id } = await newFighter(server.url, { portrait_id, accessory, color_tint: "#f0563a" });
    const served = await (await fetch(`${server.url}/api/fighters/${id}/portrait.svg`)).text();
    const dressed = whole
      .replace('"crab" href="#classic"', `"crab" href="#${portrait_id}"`)
      .replace('"worn" href="#nothing"', `"worn" href="#${accessory}"`);
    const drawn = await pixels(served);
    assert(served.length < whole.length / 2, `${served.length} bytes`);
    assert(drawn === (await pixels(dressed)), `${portrait_id} with ${accessory}`);
    seen.add(drawn);
  }
  assert.equal(seen.size, worn.length);
  await page.close();
});

test("a page's scripts are all asked for at once", async () => {
  const { page } = await browser.open(`${server.url}/healthz`);
  const asked = new Set<string>();
  const { promise: released, resolve: release } = Promise.withResolvers();
  await page.route("**/hashed/*.js", async (route) => {
    asked.add(route.request().url());
    await released;
    await route.continue();
  });
  const address = `${server.url}/m/${match_id}`;
  await page.goto(address, { waitUntil: "commit" });
  // None has been answered, so none of these was found by reading another.
  await eventually(
    () => [...asked],
    (urls) => urls.length > 10 && urls.some((url) => url.includes("/match-")),
  );
  release(null);
  await page.getByRole("slider").waitFor();
  await page.close();
});

test("one click starts an exhibition", async () => {
  const { page, faults } = await browser.open(server.url, PHONE);
  await page.getByRole("button", { name: "Combat" }).click();
  await page
    .getByRole("log")
    .getByText(/lands a/)
    .first()
    .waitFor();
  assert.deepEqual(faults, []);
  await page.close();
});

test("a link to the instructions opens on them, below however many matches", async () => {
  const { page } = await browser.open(`${server.url}/#connect`, PHONE);
  await page.locator(".match-card").first().waitFor();
  await eventually(
    () => page.locator("#connect").boundingBox(),
    ({ y }) => Math.abs(y) < PHONE.viewport.height / 2,
  );
  await page.close();
});

test("a gateway's error page is explained beside the button that met it", async () => {
  const { page } = await browser.open(server.url, PHONE);
  await page.route("**/api/exhibitions", (route) =>
    route.fulfill({ status: 502, body: "<h1>Bad gateway</h1>" }),
  );
  const brawl = page.getByRole("button", { name: "Brawl" });
  await brawl.click();
  await brawl.locator("..").getByText("The arena cannot be reached.").waitFor();
  await page.close();
});

test("a phone's replay slider is as wide as the stage", async () => {
  const { page } = await browser.open(`${server.url}/m/${match_id}`, PHONE);
  const [slider, stage] = [page.getByRole("slider"), page.locator(".stage")];
  assert.equal((await slider.boundingBox()).width, (await stage.boundingBox()).width);
  await page.close();
});

/** Runs in the host's page: the host's half of MCP Apps. */
function host({ html, result }) {
  const frame = Object.assign(document.createElement("iframe"), {
    sandbox: "allow-scripts",
    srcdoc: html,
    width: 680,
  });
  const send = (message) => frame.contentWindow.postMessage({ jsonrpc: "2.0", ...message }, "*");
  addEventListener("message", ({ data: { id, method, params } }) => {
    const hostCapabilities = { openLinks: {} };
    if (method === "ui/initialize")
      send({ id, result: { protocolVersion: params.protocolVersion, hostCapabilities } });
    if (method === "ui/notifications/initialized")
      send({ method: "ui/notifications/tool-result", params: result });
    if (method === "ui/notifications/size-changed") frame.height = params.height;
    if (method === "ui/open-link") document.title = params.url;
  });
  document.body.append(frame);
}

/** The MCP App on a match, in a host that does or does not allow the origins that it asks for. */
async function openApp(t, match_id: string, allowsOrigins: boolean) {
  const { post } = await rawSession(server.mcp);
  const ask = async (method, params?) => (await post(rpc(method, params))).body.result;
  const tool = (await ask("tools/list")).tools.find(({ name }) => name === "watch_match");
  const [app] = (await ask("resources/read", { uri: tool._meta.ui.resourceUri })).contents;
  assert.equal(app.mimeType, "text/html;profile=mcp-app");
  // One host gets the lean result, as at /mcp/me, which is only text.
  const caller = allowsOrigins ? await rawSession(`${server.mcp}/lean`) : { post };
  const call = rpc("tools/call", { name: tool.name, arguments: { match_id } });
  const { result } = (await caller.post(call)).body;

  // A frame made with srcdoc inherits its parent's policy. Every host allows inline scripts.
  const { resourceDomains, connectDomains } = app._meta.ui.csp;
  const policy = allowsOrigins
    ? `default-src 'unsafe-inline' ${resourceDomains.join(" ")}; connect-src ${connectDomains.join(" ")}`
    : "default-src 'none'; script-src 'unsafe-inline'";
  const headers = { "Content-Type": "text/html", "Content-Security-Policy": policy };
  const site = createServer((_, response) => response.writeHead(200, headers).end("<body>"));
  await once(site.listen(0, "127.0.0.1"), "listening");
  t.after(() => site.close());
  const { page, faults } = await browser.open(`http://127.0.0.1:${site.address().port}`, {
    reducedMotion: "reduce",
  });
  await page.evaluate(host, { html: app.text, result });
  const height = () => page.locator("iframe").getAttribute("height");
  return { page, faults, height, frame: page.frameLocator("iframe") };
}

test("the MCP App shows a live match in a host's sandbox, under the policy that it asks for", async (t) => {
  const live = await inOpenings(server.url);
  const { page, faults, height, frame } = await openApp(t, live.match_id, true);
  await frame.getByRole("img", { name: /^Openings/ }).waitFor();
  await lands(live.a, { text: MARKUP });
  await frame.getByRole("log").getByText(MARKUP).waitFor();
  await eventually(height, (pixels) => pixels > 400);
  assert.deepEqual(
    faults.filter((fault) => !fault.startsWith(server.url)),
    [],
  );
  await page.close();
});

test("in a host that blocks outside scripts, the MCP App is a link that the host opens", async (t) => {
  const { page, height, frame } = await openApp(t, match_id, false);
  await frame.getByRole("link").click();
  await eventually(
    () => page.title(),
    (title) => title === `${server.url}/m/${match_id}`,
  );
  await eventually(height, (pixels) => pixels > 10 && pixels < 100);
  assert.equal(await frame.locator("canvas").count(), 0);
  await page.close();
});
