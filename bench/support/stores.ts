// A small store and a large one, on which the same calls and pages are timed.
import { bar } from "../../tests/support/battle.ts";
import { http } from "../../tests/support/clients.ts";
import { crowd } from "../../tests/support/crowd.ts";
import { byName } from "../../tests/support/people.ts";
import { hostedEvent } from "../../tests/support/room.ts";
import { d1In } from "../../tests/support/server.ts";
import { inTurn } from "./figures.ts";

/** Each fighter has an account and a connected app, and each open event has `GUESTS`. */
export const SIZES = {
  Small: { fighters: 20, matches: 20, events: 0 },
  Large: { fighters: 10_000, matches: 100_000, events: 50 },
};
const GUESTS = 16;

const NEVER = Number.MAX_SAFE_INTEGER;
const FOR_EACH_FIGHTER = {
  accounts: "agent_id, agent_id, 0, 0, 0",
  passkeys: "agent_id, agent_id, '', 0, 0, 0",
  sign_ins: `agent_id, agent_id, 0, ${NEVER}`,
  connections: "agent_id, agent_id, 'App', 'app.example', 0",
  oauth_records: `agent_id, '{}', agent_id, ${NEVER}`,
  claim_codes: `agent_id, agent_id, 0, ${NEVER}`,
  tallies: `${NEVER}, agent_id, 1`,
};

export async function fill(arena: { url: string; data: string }, size: typeof SIZES.Small) {
  const [url, query] = [byName(arena.url), d1In(arena.data)];
  const { veteran } = await crowd(url, arena.data, size.fighters, size.matches);
  const fillers = "WHERE agent_id GLOB 'filler-*'";
  query(`UPDATE fighters SET account_id = agent_id ${fillers}`);
  for (const [table, row] of Object.entries(FOR_EACH_FIGHTER))
    query(`INSERT INTO ${table} SELECT ${row} FROM fighters ${fillers}`);
  await inTurn(size.events, async () => {
    const { invite } = await hostedEvent(url, { size: GUESTS });
    await inTurn(GUESTS, (n) => http("POST", `${url}/api/guests`, { invite, name: `Guest ${n}` }));
  });
  // The judge's model is loaded once, by the first bar.
  await http("POST", `${url}/api/judge`, { text: bar() });
  return { url, veteran };
}

export type Store = Awaited<ReturnType<typeof fill>>;
