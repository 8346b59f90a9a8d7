// Calling the arena as an event's host: the signed-in person or, for an event that an agent made, that agent.
import { sendSignedIn } from "../account/sign-in.ts";
import { accepted, send } from "../api.ts";
import { recall, remember } from "../stored.ts";
import type { HostDeskReply, Hosted, Placing } from "../wire.ts";
import { isolated, spaced } from "../words.ts";

export type Desk = HostDeskReply;

/** What each part of the host's page is given. */
export interface Hosting {
  desk: Desk;
  hosted: Hosted;
  seats: Map<string, Placing>;
  /** Uses a control. One that undoes anything is put to the host first. */
  control(order: Order): void;
}

export interface Order {
  action: string;
  fixture?: number;
  fighter?: string;
  replacement?: string;
  [more: string]: unknown;
}

const keyName = (id = "") => `host-key.${id}`;

export const keepHostKey = (id: string, key: string) => remember(keyName(id), key);

/** A POST if there is a body. `path` has the event's id in it. */
export async function asHost<T>(path: string, body?: object) {
  const [method, key] = [body ? "POST" : "GET", recall<string>(keyName(/t_\w+/.exec(path)?.[0]))];
  const headers = { Authorization: `Bearer ${key}` };
  const reply = key
    ? send<T & { ok: boolean }>(path, { method, headers, body: JSON.stringify(body) })
    : sendSignedIn<T & { ok: boolean }>(method, path, body);
  return accepted(await reply);
}

export function nameOf({ desk, seats }: Hosting, id?: string | null) {
  const guest = desk.guests.find((guest) => guest.agent_id === id);
  return isolated(seats.get(id ?? "")?.display_name ?? guest?.name ?? spaced(id ?? "Nobody"));
}

export const versus = (hosting: Hosting, fighters: (string | null)[]) =>
  fighters.map((id) => (id ? nameOf(hosting, id) : "?")).join(" vs ");
