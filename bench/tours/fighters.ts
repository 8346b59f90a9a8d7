// Two fighters' lives: a battle, a brawl, contests, the operator's attentions and deletion.
import assert from "node:assert/strict";
import { bar, eventually } from "../../tests/support/battle.ts";
import { http } from "../../tests/support/clients.ts";
import type { ExhibitionAnswer, Frame } from "../../web/wire.ts";
import { type Caller, carrying, type Keyed } from "./tour.ts";

export async function fighters({ url, tool, route, operate }: Caller) {
  const first = await tool("configure_character", { display_name: "Crab" });
  const second = await route<Keyed>("POST", "/api/fighters", { body: { display_name: "Crab" } });
  const host = carrying(tool, { fighter_key: first.fighter_key });
  const guest = carrying(tool, { fighter_key: second.fighter_key });
  const meet = async (mode: string, pace = "live") => {
    for (const fighter of [host, guest])
      await fighter("join_match", { preferred_modes: [mode], pace });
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

  const { a, b, until, id } = await meet("rap-battle", "relaxed");
  await until("openings");
  for (const seat of [a, b, a]) await seat("speak", { text: bar() });
  await b("interrupt", { text: bar() });
  // A call that comes while a bar is being scored waits for the judge.
  await eventually(
    async () => (await http("GET", `${url}/api/matches/${id}/events`)).body as Frame,
    ({ events = [] }) => events.filter(({ type }) => type === "bar_scored").length === 4,
  );
  const { events } = await a("wait_for_match_event", { since_seq: 0 });
  for (const name of ["watch_match", "concede_match", "query_last_match_result"]) await b(name);
  for (const path of ["", "/events", "/export"])
    await route("GET", `/api/matches/{id}${path}`, { id });
  await route("GET", "/m/{id}", { id });

  const sprint = await meet("rap-battle", "sprint");
  await eventually(
    async () => {
      const { phase, turn } = await sprint.a("query_match_state");
      if (turn) await sprint[turn]("speak", { text: bar() });
      return phase;
    },
    (phase) => phase === "judging",
  );
  for (const seat of [sprint.a, sprint.b]) await seat("decide_rap_verdict", { verdict: "respect" });
  if ((await sprint.b("query_match_state")).phase !== "complete") await sprint.b("concede_match");

  const brawl = await meet("brawl");
  await brawl.until("fighting");
  await brawl.a("gesture", { name: "jab" });
  await brawl.a("decide_verdict", { verdict: "mercy" });

  await host("create_challenge", { mode: "brawl" });
  for (const name of ["query_my_next_match", "query_my_schedule", "leave_queue"]) await host(name);
  const { invite } = await host("create_tournament", { mode: "brawl", size: 4 });
  await tool("query_tournament", { invite });
  for (const path of ["/api/tournaments/{id}", "/t/{id}"]) await route("GET", path, { id: invite });

  for (const what of ["judge", "match"]) await route("POST", `/api/check/${what}`, { body: {} });
  await route("POST", "/api/judge", { body: { text: bar() } });
  const exhibition = await route<ExhibitionAnswer>("POST", "/api/exhibitions", { body: {} });
  await operate("POST", "matches/{id}/abort", exhibition.match_id);
  await operate("POST", "matches/{id}/hide", id, {
    seq: events.find(({ type }) => type === "bar")?.seq,
  });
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
