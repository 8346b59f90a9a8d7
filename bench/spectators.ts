// How long after a fighter sends a bar each of 500 spectators has it.
import { once } from "node:events";
import { eventually, FROZEN, inFreeform, lands } from "../tests/support/battle.ts";
import { startServer } from "../tests/support/server.ts";
import type { Frame } from "../web/wire.ts";
import { print, TAIL, tail } from "./support/figures.ts";

const SPECTATORS = 500;
const BARS = 40;

export async function spectators() {
  const rules = { ...FROZEN, karma_interrupt_cost: 0 };
  const server = await startServer({ rules });
  const { match_id, a, b } = await inFreeform(server.url);
  const delays: number[] = [];
  let sentAt = 0;
  let scoresHeard = 0;
  for (let seat = 0; seat < SPECTATORS; seat++) {
    const socket = new WebSocket(
      `${server.url.replace("http", "ws")}/api/matches/${match_id}/events`,
    );
    await once(socket, "message");
    socket.onmessage = ({ data }) => {
      const { events }: Frame = JSON.parse(data);
      const hasBar = events.some(({ type }) => type === "bar");
      if (hasBar) delays.push(performance.now() - sentAt);
      if (events.some(({ type }) => type === "bar_scored")) scoresHeard++;
    };
  }
  for (let bar = 1; bar <= BARS; bar++) {
    sentAt = performance.now();
    await lands(bar % 2 ? a : b, {}, bar === 1 ? "speak" : "interrupt");
    // Otherwise the next bar would wait behind this one's score, as no real bar does.
    await eventually(
      () => scoresHeard,
      (heard) => heard === bar * SPECTATORS,
    );
  }
  await server.kill();

  print(["Spectators", ...TAIL], [[`${SPECTATORS}`, ...tail(delays)]]);
}
