// What a player is offered once their match is over.

import { lastCall } from "../host/guest.ts";
import { other } from "../match/scene.ts";
import type { Bill } from "../match/show.ts";
import { callTool } from "../own-fighter.ts";
import { useTask } from "../parts/loaded.tsx";
import type { Outcome, QueueStatusAnswer, Slot } from "../wire.ts";
import { houseSlug } from "../words.ts";
import { enter } from "./entry.ts";

export function Afterwards({ bill, slot, outcome }: { bill: Bill; slot: Slot; outcome: Outcome }) {
  const { run, isBusy, alert } = useTask();
  const { winner } = outcome;
  const opponent = bill.fighters[other(slot)].agent_id;
  const call = lastCall();
  const invite = call?.match_id === bill.match_id && call.invite;
  async function again() {
    // This may be an old replay. The dressing room deals with a match that is live now.
    const { match_id } = await callTool<QueueStatusAnswer>("query_my_next_match");
    if (match_id) return location.assign("/play");
    await enter({ preferred_modes: [bill.game_mode], pace: bill.pace, opponent });
  }
  return (
    <>
      <h2>{winner ? (winner === slot ? "You win!" : "You lose this one") : "Nobody wins"}</h2>
      <div class="actions">
        {invite && (
          <a class="button" href={`/j#${invite}`}>
            Back to the event
          </a>
        )}
        {!invite && houseSlug(opponent) && (
          <button type="button" onClick={() => run(again)}>
            {isBusy ? "Walking out…" : "Play again"}
          </button>
        )}
        <a class="button plain" href="/play">
          Pick a match
        </a>
        <a class="button plain" href={`/f/${bill.fighters[slot].agent_id}`}>
          Your crab
        </a>
      </div>
      {alert}
    </>
  );
}
