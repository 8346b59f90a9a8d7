// A hosted event with a room: a guest battles the house, a phone votes, and a spectator picks.
import { randomBytes } from "node:crypto";
import { bar, eventually, newFighter } from "../../tests/support/battle.ts";
import type { HostDeskReply, HostViewReply, ScreenViewReply, VisitReply } from "../../web/wire.ts";
import type { Caller } from "./tour.ts";

export async function event({ url, tool, route, operate }: Caller) {
  const [host, guest] = [await newFighter(url), await newFighter(url)];
  const terms = { key: host.key, body: { size: 2, pace: "untimed" } };
  const { invite, tournament } = await route<HostDeskReply>("POST", "/api/hosted", terms);
  const desk = { key: host.key, id: tournament.tournament_id };
  const post = <Reply>(path: string, body = {}) => route<Reply>("POST", path, { ...desk, body });

  const place = await post<VisitReply>("/api/guests", { invite, name: "Guest" });
  await guest.call("join_match", { match_id: place.guest?.invite });
  await post("/api/tournaments/{id}/controls", { action: "fill" });
  const { screen_key } = await post<HostViewReply>("/api/rooms/{id}/host");
  const cue = (more = {}) =>
    post<ScreenViewReply>("/api/rooms/{id}/screen", { screen_key, ...more });
  const phone = randomBytes(16).toString("hex");
  await post("/api/rooms", { door_code: (await cue()).door_code, phone });

  await tool("host_tournament", { fighter_key: host.key, invite, action: "start" });
  const { match_id } = await eventually(
    () => guest.call("wait_for_match_assignment"),
    (seen) => seen.match_id,
  );
  await cue({ match_id });
  await post("/api/rooms/{id}/cheer", { phone, a: 1 });
  for (const path of ["/api/hosted", "/api/tournaments/{id}/desk", "/api/rooms/{id}"])
    await route("GET", path, desk);
  for (const page of ["host", "j", "tv", "v"]) await route("GET", `/${page}/{id}`, desk);

  await guest.call("prepare_for_match");
  await eventually(
    () => guest.call("speak", { text: bar() }).then(() => guest.call("query_match_state")),
    (state) => state.phase === "voting",
  );
  await cue({ match_id, is_shown: true });
  await post("/api/rooms/{id}/vote", { phone, match_id, slot: "a" });
  await post("/api/rooms/{id}/host", { order: "close_vote" });
  await eventually(
    () => guest.call("query_fighter_history"),
    (history) => history.matches.length,
  );
  await route("POST", "/api/matches/{id}/picks", { id: match_id, body: { slot: "a" } });
  await operate("POST", "tournaments/{id}/hide", desk.id);
}
