// A player's view of their own match, kept fresh, and the way that they act in it.
import { useEffect, useRef, useState } from "preact/hooks";
import { accepted, messageOf } from "../api.ts";
import { answered, freshKey } from "../calls.ts";
import type { Player } from "../match/player.ts";
import { callTool } from "../own-fighter.ts";
import type { ActionResultAnswer, Slot, StateResultAnswer } from "../wire.ts";

/** How often to ask while there is no socket to say that something has happened. */
const POLL_MS = 2_000;

export type Seat = ReturnType<typeof useSeat>;

export function useSeat(player: Player, slot: Slot) {
  const { match_id } = player.show.bill;
  const [view, setView] = useState<{ state: StateResultAnswer; asked: number; heard: number }>();
  const [askings, setAskings] = useState(0);
  const [problem, setProblem] = useState("");
  const [outage, setOutage] = useState("");
  const isActing = useRef(false);
  const askAgain = () => setAskings((count) => count + 1);

  /** Replies may cross, and the one that was asked for last stands. */
  function hear(asked: number, reply: StateResultAnswer | ActionResultAnswer) {
    setView((last) => {
      const state = "legal_actions" in reply ? reply : last && { ...last.state, ...reply };
      return state && asked >= (last?.asked ?? 0)
        ? { state, asked, heard: performance.now() }
        : last;
    });
  }

  useEffect(() => {
    // A wait is what tells the match that this fighter is ready for the bell.
    answered(() => callTool("wait_for_match_event", { match_id, since_seq: 0 })).catch((error) =>
      setProblem(messageOf(error)),
    );
  }, []);
  useEffect(() => {
    const asked = performance.now();
    const timer = setInterval(askAgain, POLL_MS);
    // A failure leaves the last state up, and the timer running.
    callTool<StateResultAnswer>("query_match_state", { match_id }).then(
      (state) => {
        if (player.isLinked) clearInterval(timer);
        hear(asked, state);
      },
      () => {},
    );
    return () => clearInterval(timer);
  }, [player.events.length, player.isLinked, askings]);

  /** Sends one action at a time, and each counts once. Gives the reply, if the arena took it. */
  async function act(tool: string, args: object = {}, idempotency_key = freshKey()) {
    if (isActing.current) return;
    isActing.current = true;
    setProblem("");
    try {
      const call = () => callTool<ActionResultAnswer>(tool, { ...args, match_id, idempotency_key });
      const reply = accepted(await answered(call, setOutage));
      if (!reply.idempotent_replay) hear(performance.now(), reply);
      return reply;
    } catch (error) {
      setProblem(messageOf(error));
    } finally {
      isActing.current = false;
      askAgain();
    }
  }

  return {
    player,
    slot,
    /** Missing until the arena first answers. The controls work without it. */
    state: view?.state,
    /** What remains now of a duration in `state`. */
    left: (ms?: number | null) => Math.max(0, (ms ?? 0) + (view?.heard ?? 0) - performance.now()),
    act,
    isActing: isActing.current,
    problem: outage || problem,
  };
}
