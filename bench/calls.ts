// Every tool and route, one call at a time, on a small store and a large one.
import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { group, max } from "d3-array";
import { bar, eventually, FOREVER, FROZEN } from "../tests/support/battle.ts";
import { crowd } from "../tests/support/crowd.ts";
import { authorization, byName, passkey, register } from "../tests/support/people.ts";
import type {
  AccountPageReply,
  ConfiguredAnswer,
  ExhibitionAnswer,
  HostDeskReply,
  HostViewReply,
  ScreenViewReply,
  SignedInReply,
} from "../web/wire.ts";
import { type Call, callTool, json, type Method, route, send, type Tool } from "./support/calls.ts";
import { inTurn, median, ms, print } from "./support/figures.ts";
import { ENDLESS, pinchline } from "./support/servers.ts";

const TOURS = 9;
const OPERATOR_SECRET = randomUUID();
const STORES = { Small: [20, 20], Large: [10_000, 100_000] } as const;
const RULES = { ...FROZEN, ...ENDLESS, hp_start: 1, freeform_ms: 400, judging_ms: FOREVER };

type Route = <Reply>(method: Method, path: string, more?: Details) => Promise<Reply>;
type Keyed = ConfiguredAnswer & { fighter_key: string };
interface Details {
  id?: string;
  body?: object;
  key?: string;
}

const carrying =
  (tool: Tool, fixed: object): Tool =>
  (name, args) =>
    tool(name, { ...fixed, ...args });

/** Two fighters' lives, which call each tool and route at a point where it succeeds. */
async function tour(tool: Tool, route: Route, veteran: { id: string; key: string }) {
  const first = await tool("configure_character", { display_name: "Crab" });
  const second = await route<Keyed>("POST", "/api/fighters", { body: { display_name: "Crab" } });
  const host = carrying(tool, { fighter_key: first.fighter_key });
  const guest = carrying(tool, { fighter_key: second.fighter_key });
  const meet = async (mode: string) => {
    for (const fighter of [host, guest]) await fighter("join_match", { preferred_modes: [mode] });
    const { match_id, your_slot } = await host("wait_for_match_assignment");
    assert(match_id);
    const a = carrying(your_slot === "a" ? host : guest, { match_id });
    const b = carrying(your_slot === "a" ? guest : host, { match_id });
    const until = (phase: string) =>
      eventually(
        () => a("query_match_state"),
        (state) => state.phase === phase,
      );
    for (const seat of [a, b]) await seat("prepare_for_match");
    for (const seat of [a, b]) await seat("expression", { name: "Ready" });
    return { a, b, until, id: match_id };
  };

  const { a, b, until, id } = await meet("rap-battle");
  await until("openings");
  for (const seat of [a, b, a]) await seat("speak", { text: bar() });
  await b("interrupt", { text: bar() });
  const { events } = await a("wait_for_match_event", { since_seq: 0 });
  await until("closers");
  await eventually(
    async () => {
      const { turn } = await a("query_match_state");
      return turn && (await { a, b }[turn]("speak", { text: bar() }));
    },
    (spoken) => !spoken,
  );
  await a("decide_rap_verdict", { verdict: "respect" });
  for (const name of ["watch_match", "concede_match", "query_last_match_result"]) await b(name);
  for (const path of ["", "/events", "/export"])
    await route("GET", `/api/matches/{id}${path}`, { id });

  const brawl = await meet("brawl");
  await brawl.until("fighting");
  await brawl.a("gesture", { name: "jab" });
  await brawl.a("decide_verdict", { verdict: "mercy" });

  await host("create_challenge", { mode: "brawl" });
  for (const name of ["query_my_next_match", "query_my_schedule", "leave_queue"]) await host(name);
  const { invite } = await host("create_tournament", { mode: "brawl", size: 4 });
  await tool("query_tournament", { invite });
  for (const path of ["/api/tournaments/{id}", "/t/{id}"]) await route("GET", path, { id: invite });

  const hosting = { key: first.fighter_key, body: {} };
  const event = await route<HostDeskReply>("POST", "/api/hosted", hosting);
  const desk = { key: hosting.key, id: event.tournament.tournament_id };
  await route("POST", "/api/guests", { body: { invite: event.invite, name: "Guest" } });
  await route("POST", "/api/tournaments/{id}/controls", { ...desk, body: { action: "fill" } });
  const { screen_key } = await route<HostViewReply>("POST", "/api/rooms/{id}/host", desk);
  const cue = { ...desk, body: { screen_key } };
  const { door_code } = await route<ScreenViewReply>("POST", "/api/rooms/{id}/screen", cue);
  const phone = "0".repeat(32);
  await route("POST", "/api/rooms", { body: { door_code, phone } });
  await route("POST", "/api/rooms/{id}/cheer", { ...desk, body: { phone, a: 1 } });
  for (const path of ["/api/rooms/{id}", "/tv/{id}", "/v/{id}"]) await route("GET", path, desk);
  await host("host_tournament", { invite: event.invite, action: "cancel" });
  for (const path of ["/api/hosted", "/api/tournaments/{id}/desk", "/host/{id}", "/j/{id}"])
    await route("GET", path, desk);

  for (const name of ["query_rules", "list_opponents", "query_queue", "query_leaderboard"])
    await tool(name);
  for (const name of ["query_fighter_history", "list_fighters"])
    await tool(name, { fighter_key: veteran.key });
  for (const path of [
    "/api/fighters/{id}",
    "/api/fighters/{id}/matches",
    "/api/fighters/{id}/portrait.svg",
    "/f/{id}",
  ])
    await route("GET", path, { id: veteran.id });
  await route("GET", "/m/{id}", { id });
  for (const path of [
    "fighters",
    "matches",
    "live",
    "results",
    "export",
    "leaderboard",
    "tournaments",
  ])
    await route("GET", `/api/${path}`);
  for (const path of ["/healthz", "/openapi.json", "/llms.txt"]) await route("GET", path);
  await route("POST", "/api/judge", { body: { text: bar() } });
  const exhibition = await route<ExhibitionAnswer>("POST", "/api/exhibitions", { body: {} });

  const operate = (method: Method, path: string, id?: string, body = {}) =>
    route(method, `/api/operator/${path}`, { id, body, key: OPERATOR_SECRET });
  await operate("POST", "matches/{id}/abort", exhibition.match_id);
  await operate("POST", "matches/{id}/hide", id, {
    seq: events.find(({ type }) => type === "bar")?.seq,
  });
  await operate("POST", "tournaments/{id}/hide", desk.id);
  await operate("POST", "fighters/{id}/hide", first.agent_id);
  for (const method of ["POST", "DELETE"] as const) {
    await operate(method, "fighters/{id}/ban", first.agent_id);
    await operate(method, "invites");
  }

  const own = { id: second.agent_id, key: second.fighter_key };
  await route("PATCH", "/api/fighters/{id}", { ...own, body: { display_name: "Lobster" } });
  const { fighter_key } = await route<Keyed>("POST", "/api/fighters/{id}/key", own);
  await route("DELETE", "/api/fighters/{id}", { ...own, key: fighter_key });
}

/** An account's life, from signing up to its deletion. */
async function accountTour(tool: Tool, route: Route, url: string) {
  let key: string | undefined;
  const account = <Reply>(method: Method, path: string, body?: object, id?: string) =>
    route<Reply>(method, `/api/account${path}`, { key, body, id });
  async function show(
    device: ReturnType<typeof passkey>,
    purpose: string,
    path: string,
    more = {},
  ) {
    const { options } = await account<{ options: { challenge: string } }>("POST", "/challenges", {
      purpose,
      ...more,
    });
    const reply = await account<Partial<SignedInReply>>("POST", path, {
      ...device(options, url),
      ...more,
    });
    key = reply.sign_in ?? key;
  }
  const phone = passkey();
  await show(passkey(), "sign_up", "");
  await show(phone, "recover", "/recovery", await account<object>("POST", "/recovery-code"));
  await account("DELETE", "/sign-in");
  await show(phone, "sign_in", "/sign-in");
  await show(phone, "confirm", "/confirmation");
  await show(passkey(), "add", "/passkeys");

  const { agent_id } = await account<Keyed>("POST", "/fighters", { display_name: "Crab" });
  await account("PATCH", "/fighters/{id}", { accessory: "crown" }, agent_id);
  await account("POST", "/fighters/{id}/key", {}, agent_id);
  const { query } = authorization((await register(url)).body.client_id);
  await account("POST", "/connections/preview", { query });
  await account("POST", "/connections", { query, agent_id });
  const { connections, passkeys } = await account<AccountPageReply>("GET", "");
  await account("DELETE", "/connections/{id}", {}, connections[0]?.connection_id);
  await account("DELETE", "/passkeys/{id}", {}, passkeys[0]?.passkey_id);
  await account("DELETE", "/other-sign-ins");
  await account("DELETE", "/fighters/{id}", {}, agent_id);

  const { agent_id: id, fighter_key } = await tool("configure_character", { display_name: "Crab" });
  const code = new URL((await tool("request_claim_code", { fighter_key })).claim_url).hash;
  for (const path of ["/claims/preview", "/claims"]) await account("POST", path, { code });
  const steps = [
    ["POST", "account/ban"],
    ["DELETE", "account/ban"],
    ["DELETE", "claim"],
    ["POST", "key"],
  ] as const;
  for (const [method, path] of steps) {
    await route(method, `/api/operator/fighters/{id}/${path}`, { id, key: OPERATOR_SECRET });
  }
  await account("DELETE", "");
}

export async function calls() {
  const samples: { name: string; column: string; took: number }[] = [];
  for (const [store, [fighters, matches]] of Object.entries(STORES)) {
    await using arena = await pinchline({ rules: RULES, vars: { OPERATOR_SECRET } });
    const url = byName(arena.url);
    const { veteran } = await crowd(url, arena.data, fighters, matches);
    // Loading the judge's model would take up a tour's whole Freeform.
    await send(url, route("POST", "/api/judge", { text: bar() }));
    const time = async <T extends { ok?: boolean }>(
      name: string,
      transport: string,
      call: () => Promise<T>,
    ) => {
      const start = performance.now();
      const result = await call();
      samples.push({ name, column: `${store}, ${transport}`, took: performance.now() - start });
      assert.notEqual(result.ok, false, `${name}: ${JSON.stringify(result)}`);
      return result;
    };
    const fetched = async (call: Call) => {
      const { text, headers } = await send(url, call);
      return headers["content-type"] === "application/json" ? JSON.parse(text) : text;
    };
    const overMcp: Tool = (name, args) => time(name, "MCP", () => callTool(url, name, args));
    const overRest: Tool = (name, args) =>
      time(name, "REST", () => json(url, route("POST", `/api/tools/${name}`, args)));
    const visit: Route = (method, path, { id = "", body, key } = {}) =>
      time(`${method} ${path}`, "REST", () =>
        fetched(route(method, path.replace("{id}", id), body, key)),
      );
    for (const tool of [overMcp, overRest]) {
      await inTurn(TOURS, () => tour(tool, visit, veteran));
      await inTurn(TOURS, () => accountTour(tool, visit, url));
    }

    const { paths } = await json(url, route("GET", "/openapi.json"));
    const declared = Object.entries<object>(paths).flatMap(([path, methods]) =>
      Object.keys(methods).map((method) =>
        `${method.toUpperCase()} ${path}`.replace("POST /api/tools/", ""),
      ),
    );
    const timed = new Set(["POST /mcp", ...samples.map((sample) => sample.name)]);
    const missed = declared.filter((name) => !timed.has(name));
    if (missed.length) console.log(`Not timed on the ${store} store: ${missed.join(", ")}\n`);
  }

  const columns = Object.keys(STORES).flatMap((store) => [`${store}, MCP`, `${store}, REST`]);
  const rows = [...group(samples, (sample) => sample.name)].map(([name, own]) => ({
    name,
    medians: columns.map((column) =>
      median(own.filter((sample) => sample.column === column).map(({ took }) => took)),
    ),
  }));
  const slowest = (medians: number[]) => max(medians) ?? 0;
  rows.sort((x, y) => slowest(y.medians) - slowest(x.medians));
  print(
    ["Median, ms", ...columns],
    rows.map(({ name, medians }) => [`\`${name}\``, ...medians.map((it) => (it ? ms(it) : ""))]),
  );
}
