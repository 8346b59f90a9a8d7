// An event's room: a host with a bracket, and phones that call as the phone's page does.
import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import type { Slot } from "../../web/wire.ts";
import { newFighter } from "./battle.ts";
import { bearer, http } from "./clients.ts";

async function accepted(url: string, body: object, headers = {}) {
  const reply = await http("POST", url, body, headers);
  assert(reply.body.ok, `${url}: ${JSON.stringify(reply.body)}`);
  return reply.body;
}

/** An event of untimed battles, hosted by a fighter. */
export async function hostedEvent(url: string, terms: object) {
  const host = await newFighter(url);
  const made = await host.call("create_tournament", { start: "host", pace: "untimed", ...terms });
  const id: string = made.tournament_id;
  const asHost = (path: string) => (body: object) => accepted(url + path, body, bearer(host.key));
  const room = asHost(`/api/rooms/${id}/host`);
  const { screen_key } = await room({});
  return {
    id,
    host,
    invite: made.invite as string,
    screenUrl: `${url}/tv/${id}#${screen_key}`,
    order: asHost(`/api/tournaments/${id}/controls`),
    room,
    /** Stands in for the screen. */
    cue: (cue = {}) => accepted(`${url}/api/rooms/${id}/screen`, { screen_key, ...cue }),
  };
}

/** A phone that has come in with this code, as it is written on the screen. */
export async function admitted(url: string, door_code: string) {
  const phone = randomBytes(16).toString("hex");
  const { tournament_id } = await accepted(`${url}/api/rooms`, { door_code, phone });
  const room = `${url}/api/rooms/${tournament_id}`;
  return {
    socketUrl: room.replace("http", "ws"),
    view: async () => (await http("GET", room)).body,
    vote: (match_id: string, slot: Slot) => accepted(`${room}/vote`, { phone, match_id, slot }),
    cheer: (taps: Partial<Record<Slot, number>>) => accepted(`${room}/cheer`, { phone, ...taps }),
  };
}
