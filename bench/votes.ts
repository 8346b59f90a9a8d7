// 500 phones at one address hear that a vote is open, and all vote at once, each of them twice.
import assert from "node:assert/strict";
import { once } from "node:events";
import { eventually } from "../tests/support/battle.ts";
import { http } from "../tests/support/clients.ts";
import { admitted, hostedEvent } from "../tests/support/room.ts";
import { startServer } from "../tests/support/server.ts";
import type { Frame, PhoneViewReply } from "../web/wire.ts";
import { inTurn, print, TAIL, tail, whole } from "./support/figures.ts";

const PHONES = 500;
const FOR_A = 240;
const GOAL_MS = 10_000;

export async function votes() {
  const { url, kill } = await startServer({ vars: { RATE_LIMITS: "on" } });
  const event = await hostedEvent(url, { size: 2 });
  await event.order({ action: "decide", decided_by: "room" });
  await event.order({ action: "fill" });
  const { door_code } = await event.cue();
  const phones = await inTurn(PHONES, async () => {
    const phone = await admitted(url, door_code);
    const socket = new WebSocket(phone.socketUrl);
    await once(socket, "message");
    const isOpen = new Promise<void>((done) => {
      socket.onmessage = ({ data }) => {
        if ((JSON.parse(data) as PhoneViewReply).ballot.state === "open") done();
      };
    });
    return { ...phone, isOpen };
  });
  await event.cue();
  await event.order({ action: "start" });
  const get = async (path: string) => (await http("GET", `${url}/api/${path}`)).body;
  const match_id = await eventually<string>(
    async () => (await get(`tournaments/${event.id}`)).fixtures[0].live_match_id,
    Boolean,
  );
  const log = async () => ((await get(`matches/${match_id}/events`)) as Frame).events ?? [];
  await eventually(log, (events) => events.some((it) => "phase" in it && it.phase === "voting"));

  const start = performance.now();
  const voting = phones.map(async (phone, place) => {
    await phone.isOpen;
    const slot = place < FOR_A ? "a" : "b";
    await Promise.all([phone.vote(match_id, slot), phone.vote(match_id, slot)]);
    return performance.now() - start;
  });
  await event.cue({ match_id, is_shown: true });
  const delays = await Promise.all(voting);
  const logged = await eventually(
    async () => (await log()).find((it) => it.type === "room_voted"),
    Boolean,
  );
  await kill();

  assert.deepEqual(logged?.votes, { a: FOR_A, b: PHONES - FOR_A });
  assert(Math.max(...delays) < GOAL_MS, `The last vote took ${whole(Math.max(...delays))} ms.`);
  print(["Votes logged", ...TAIL], [[`${logged.votes.a + logged.votes.b}`, ...tail(delays)]]);
}
