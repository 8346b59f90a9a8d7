// Real MCP clients signing in, and the account's pages, in Chromium with a virtual authenticator.
import assert from "node:assert/strict";
import { once } from "node:events";
import { globSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { after, describe, test } from "node:test";
import { AxeBuilder } from "@axe-core/playwright";
import * as v2 from "@modelcontextprotocol/client";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { callsOf } from "../../cli/agent.ts";
import { eventually, finish, newFighter, QUICK } from "../support/battle.ts";
import { withPasskeys } from "../support/browser.ts";
import { http, python } from "../support/clients.ts";
import { authorization, register } from "../support/people.ts";
import { ROOT, scratchFolder } from "../support/server.ts";
import { startSite } from "../support/site.ts";
import { button, STILL } from "../support/stage.ts";

const MARKUP = `<b id="x">Bold</b>`;
const INFO = { name: "pinchline-tests", version: "1.0.0" };
const { server, browser } = await startSite({ rules: { ...QUICK, hp_start: 1 } });
/** Another origin: a client's redirect, and a page that tries to frame the arena's. */
const elsewhere = createServer((_, response) => response.end("Back in the app")).listen(
  0,
  "127.0.0.1",
);
await once(elsewhere, "listening");
after(() => elsewhere.close());

const [ME, REDIRECT] = [
  `${server.url}/mcp/me`,
  `http://127.0.0.1:${elsewhere.address().port}/callback`,
];
const metadata = (client_name: string) => ({
  client_name,
  redirect_uris: [REDIRECT],
  grant_types: ["authorization_code", "refresh_token"],
  token_endpoint_auth_method: "none",
});

/** A phone with a fingerprint reader, whose owner says yes to every question. */
async function visit(address: string) {
  const viewport = { width: 390, height: 800 };
  const { page, faults } = await browser.open(address, { ...STILL, viewport });
  page.on("dialog", (dialog) => dialog.accept());
  const losePasskeys = await withPasskeys(page);
  return { page, faults, losePasskeys };
}

async function saveSecret(page) {
  const secret = await page.locator(".shown-once .snippet code").textContent();
  await button(page, "I have saved it").click();
  return secret;
}

async function signUp(page) {
  await button(page, "Make an account").click();
  return saveSecret(page);
}

async function assertFit(page) {
  assert.equal(await page.locator("#x").count(), 0);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
  const { violations } = await new AxeBuilder({ page }).analyze();
  const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
  assert.deepEqual(
    serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
    [],
  );
}

/** Makes an account and a crab on the consent page, and gives the query of the redirect. */
async function allow(address: string, name: string) {
  const { page } = await visit(address);
  await signUp(page);
  await page.getByLabel("Your new crab's name").fill(name);
  await button(page, "Allow").click();
  await page.waitForURL((url) => url.searchParams.has("code"));
  const { searchParams } = new URL(page.url());
  await page.close();
  return searchParams;
}

function typeScript(mode: v2.VersionNegotiationMode) {
  const kept = {};
  async function open(authorize) {
    let redirected: Promise<URLSearchParams>;
    const authProvider = {
      redirectUrl: REDIRECT,
      clientMetadata: metadata("TypeScript"),
      redirectToAuthorization(address) {
        redirected = authorize(`${address}`);
      },
    };
    for (const name of ["ClientInformation", "Tokens", "CodeVerifier", "DiscoveryState"]) {
      authProvider[`save${name}`] = (value) => Object.assign(kept, { [name]: value });
      authProvider[name[0].toLowerCase() + name.slice(1)] = () => kept[name];
    }
    const client = new v2.Client(INFO, { versionNegotiation: { mode } });
    const transport = new v2.StreamableHTTPClientTransport(new URL(ME), { authProvider });
    try {
      await client.connect(transport);
    } catch (error) {
      if (!redirected) throw error;
      await transport.finishAuth(await redirected);
      return open(assert.fail);
    }
    return { call: callsOf(client), close: () => client.close() };
  }
  return { open, token: () => kept.Tokens.access_token };
}

const tokenIn = (folder: string) => () =>
  JSON.parse(readFileSync(globSync(`${folder}/**/*tokens.json`)[0], "utf8")).access_token;

function pythonSdk() {
  const folder = scratchFolder();
  writeFileSync(`${folder}/redirect.json`, JSON.stringify(metadata("Python")));
  const open = (authorize) => python(ME, 2, ["2026-07-28", folder], authorize);
  return { open, token: tokenIn(folder) };
}

function mcpRemote() {
  const folder = scratchFolder();
  async function open(authorize) {
    const transport = new StdioClientTransport({
      command: process.execPath,
      args: [`${ROOT}/node_modules/.bin/mcp-remote`, ME],
      // It prints the consent page's address, and `true` stands in for the browser that it opens.
      env: { MCP_REMOTE_CONFIG_DIR: folder, BROWSER: "true" },
      stderr: "pipe",
    });
    const client = new Client(INFO);
    const refused = new Promise((_, reject) =>
      transport.stderr.on("data", async (text) => {
        const [, address] = /by visiting:\s+(\S+)/.exec(text) ?? [];
        if (address) await Promise.try(authorize, address).catch(reject);
      }),
    );
    await Promise.race([client.connect(transport, { timeout: 180_000 }), refused]);
    return { call: callsOf(client), close: () => client.close() };
  }
  return { open, token: tokenIn(folder) };
}

const CLIENTS = {
  "TypeScript, legacy": typeScript("legacy"),
  "TypeScript, modern": typeScript({ pin: "2026-07-28" }),
  Python: pythonSdk(),
  "mcp-remote": mcpRemote(),
};

describe("from the bare address, through consent, to a finished match", { concurrency: 2 }, () => {
  for (const [name, { open }] of Object.entries(CLIENTS)) {
    test(name, async (t) => {
      const { call, close } = await open((address) => allow(address, name));
      t.after(close);
      const join = { preferred_modes: ["combat"], pace: "untimed", accept_house: true };
      const result = await finish(call, { tool: "join_match", arguments: join });
      assert.equal(result.phase, "complete");
      await eventually(
        () => call("list_fighters"),
        ({ fighters: [{ wins, losses, draws }] }) => wins + losses + draws === 1,
      );
    });
  }
});

test("each is the same crab after a restart and a refresh, in a new conversation", async (t) => {
  await server.kill();
  server.d1("UPDATE oauth_records SET expires_at = 1 WHERE name LIKE 'token:%'");
  await server.restart();
  for (const [name, { open, token }] of Object.entries(CLIENTS)) {
    const expired = token();
    const { call, close } = await open(() => assert.fail(`${name} asked for consent again`));
    t.after(close);
    const [{ display_name, wins, losses, draws }] = (await call("list_fighters")).fighters;
    assert.deepEqual([display_name, wins + losses + draws], [name, 1]);
    assert.notEqual(token(), expired);
  }
});

test("the consent page shows who asks as text, can be denied, and cannot be framed", async () => {
  const { client_id } = (await register(server.url, metadata(MARKUP))).body;
  const { query } = authorization(client_id, { redirect_uri: REDIRECT });
  const address = `${server.url}/oauth/authorize?${query}`;
  const { page, faults } = await visit(address);
  await page.getByRole("heading", { name: MARKUP }).waitFor();
  await page.getByText("Access will be sent to 127.0.0.1").waitFor();
  await signUp(page);
  await button(page, "Allow").waitFor();
  await assertFit(page);
  assert.deepEqual(faults, []);
  await page.getByRole("link", { name: "Deny" }).click();
  await page.waitForURL((url) => url.searchParams.get("error") === "access_denied");

  // This page is of another origin, in a browser that is signed in.
  const read = (url) => fetch(url).then((reply) => reply.json());
  assert.equal((await page.evaluate(read, `${server.url}/api/account`)).error, "foreign_page");
  assert.deepEqual(await page.context().cookies(), []);
  await page.setContent(`<iframe src="${address}"></iframe>`);
  assert.match(page.frames()[1].url(), /^chrome-error:/);

  await page.goto(address.replace("callback", "other"));
  await page.getByText("Invalid redirect URI").waitFor();
  await page.close();
});

test("a person claims a crab, dresses it, plays it, recovers the account and deletes it", async () => {
  const agent = await newFighter(server.url, { display_name: MARKUP });
  const profile = () => http("GET", `${server.url}/api/fighters/${agent.id}`);
  const { page, faults, losePasskeys } = await visit(
    (await agent.call("request_claim_code")).claim_url,
  );
  const recoveryCode = await signUp(page);
  await button(page, "Add it to my account").click();

  await button(page, "Edit").click();
  await button(page, "Add a move").click();
  await page.getByLabel("Move", { exact: true }).fill("Rip Tide");
  await page.getByLabel("What it looks like").fill("A sideways charge");
  await button(page, "Save").click();
  await page.getByText("Rip Tide").waitFor();
  await assertFit(page);

  // A new key takes a passkey again, once the sign-in is no longer fresh.
  server.d1("UPDATE sign_ins SET confirmed_at = 0");
  await button(page, "New key").click();
  const fighter_key = await saveSecret(page);
  await assert.rejects(agent.call("list_fighters"), /invalid_fighter_key/);

  await page.getByRole("main").getByRole("link", { name: "Play" }).click();
  await button(page, "Enter the arena").click();
  await page.locator(".corner").waitFor();
  const { match_id } = await agent.call("query_my_next_match", { fighter_key });
  assert(page.url().endsWith(match_id));
  await page.goto(`${server.url}/account`);
  await page.getByRole("link", { name: "Watch its match" }).waitFor();

  await button(page, "Sign out").click();
  await button(page, "Sign in with a passkey").click();
  await button(page, "Sign out").click();
  await losePasskeys();
  await page.getByText("Lost your passkey?").click();
  await page.getByLabel("Recovery code").fill(recoveryCode);
  await button(page, "Recover my account").click();
  assert.notEqual(await saveSecret(page), recoveryCode);

  assert.equal((await profile()).body.signature_moves[0].name, "Rip Tide");
  await button(page, "Delete account").click();
  await button(page, "Make an account").waitFor();
  assert.equal((await profile()).status, 404);
  assert.deepEqual(faults, []);
});
