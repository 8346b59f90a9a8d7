// A phone's place in a room: its own secret, the room that it is in, and its last vote.
import { post } from "../api.ts";
import { answered, freshKey } from "../calls.ts";
import { recall, remember } from "../stored.ts";
import type { AdmittedReply, CheeredReply, Slot, VotedReply } from "../wire.ts";

const STORED_AS = "phone";
/** The most that the arena takes for one corner at a time. */
const MOST_TAPS = 20;

interface Kept {
  phone: string;
  room?: string;
  vote?: { match_id: string; slot: Slot };
}

export const kept: Kept = recall(STORED_AS) ?? { phone: freshKey() };

const keep = (change: Partial<Kept>) => remember(STORED_AS, Object.assign(kept, change));

const call = <T>(path: string, body: object) =>
  post<T>(`/api/rooms${path}`, { ...body, phone: kept.phone });

export async function enter(door_code: string) {
  // Kept first, so that a reply that is lost does not cost a second place.
  keep({});
  const { tournament_id } = await call<AdmittedReply>("", { door_code });
  keep({ room: tournament_id, vote: undefined });
}

export const leave = () => keep({ room: undefined });

export async function vote(match_id: string, slot: Slot) {
  const voted = await answered(() => call<VotedReply>(`/${kept.room}/vote`, { match_id, slot }));
  keep({ vote: { match_id, slot: voted.slot } });
}

/** Sends a first tap at once, and gathers the rest for as long as the room asks. */
export function cheering(onFailure: (error: unknown) => void) {
  let taps = { a: 0, b: 0 };
  let timer: number | undefined;
  async function send() {
    timer = undefined;
    if (taps.a + taps.b === 0) return;
    const sent = call<CheeredReply>(`/${kept.room}/cheer`, taps);
    [taps, timer] = [{ a: 0, b: 0 }, 0];
    const reply = await sent.catch(onFailure);
    timer = setTimeout(send, reply?.next_in_ms ?? 0);
  }
  return (slot: Slot) => {
    taps[slot] = Math.min(taps[slot] + 1, MOST_TAPS);
    if (timer === undefined) send();
  };
}
