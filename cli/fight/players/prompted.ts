// A model that only writes the bars and picks the moves. The arena's `next_call` does the rest.
import type { RulebookAnswer } from "../../../web/wire.ts";
import type { Arguments } from "../../agent.ts";
import { Fault } from "../failures.ts";
import { barIn } from "../model/bar.ts";
import type { Model } from "../model/client.ts";
import { orderIn } from "../model/order.ts";
import type { ModelEntrant } from "../options/entrants.ts";
import { type Briefing, question, systemPrompt } from "./prompts.ts";
import { type Player, View, withSecondChances } from "./seat.ts";

/** The refusals that are about the move itself. At a timed pace, the others only mean bad timing. */
const BAD_MOVE = /^(out_of_range|unknown_move|rate_limited)$/;

export function prompted(entrant: ModelEntrant, model: Model): Player {
  const rulebooks = new Map<string, RulebookAnswer>();

  return async (seat) => {
    const { game_mode: mode, pace } = seat;
    const rulebook =
      rulebooks.get(mode + pace) ??
      (await seat.arena<RulebookAnswer>("query_rules", { mode, pace }, seat.signal));
    rulebooks.set(mode + pace, rulebook);
    const view = new View(seat);
    const { opponent } = await view.call("prepare_for_match");
    const briefing: Briefing = { entrant, rulebook, opponent };

    while (await view.untilOwed()) {
      await withSecondChances(seat, async (fault) => {
        // At a timed pace, the match has moved on during a fault.
        if (fault) await view.call("query_match_state");
        if (view.events.length < view.state.next_seq) await view.step("wait_for_match_event");
        if (!(await view.untilOwed())) return;
        const text = question(briefing, view, fault);
        const reply = await model.ask(
          {
            prompt: [
              { role: "system", content: systemPrompt(entrant, mode) },
              { role: "user", content: [{ type: "text", text }] },
            ],
          },
          seat,
        );
        // The moves in `next_call` are the arena's suggestion, and it is the model that is on trial.
        const { tool, arguments: suggested } = view.state.next_call;
        const { wait_ms, when_free } = suggested;
        const action = { wait_ms, when_free, ...actionIn(reply.text, briefing) };
        const { reason = "" } = await view.step(tool, action);
        if (BAD_MOVE.test(reason)) throw new Fault(`the arena refused its move as ${reason}`);
      });
    }
  };
}

function actionIn(reply: string, { entrant, rulebook: { mode, rules } }: Briefing): Arguments {
  if (mode === "rap-battle") {
    const moves = entrant.signatureMoves.map(({ name }) => name);
    return { ...barIn(reply, moves) };
  }
  const { name, plan, guesses } = orderIn(reply);
  if (mode === "combat") return { name, predict_opponent: guesses.slice(0, 1) };
  return {
    name,
    // biome-ignore lint/suspicious/noThenProperty: the tool's argument has this name.
    then: plan.slice(0, rules.max_plan_moves),
    predict_opponent: guesses.slice(0, rules.max_guesses),
  };
}
