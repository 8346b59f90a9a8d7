// Rapping by hand.

import { other } from "../match/scene.ts";
import { hasClocks } from "../match/show.ts";
import { barsInClosers } from "../rules.ts";
import type { Phase, Slot } from "../wire.ts";
import { directionOf } from "../words.ts";
import { useNotebook } from "./notebook.ts";
import type { Seat } from "./seat.ts";

const MOST_CHARACTERS = 400;

function hasBarsLeft({ player, slot, state }: Seat) {
  if (state?.may_speak) return true;
  if (state?.may_speak_reason === "clock_expired") return false;
  if (["judging", "voting", "complete"].includes(state?.phase ?? "")) return false;
  const count = (slot: Slot, phase: Phase) =>
    player.events.filter((it) => it.type === "bar" && it.slot === slot && it.phase === phase)
      .length;
  const behind = count(other(slot), "freeform") - count(slot, "freeform");
  return count(slot, "closers") < barsInClosers(player.show.bill.rules, behind);
}

const mustPay = ({ state }: Seat) => state?.may_speak_reason === "contested_floor_affordable";

export function rapPrompt(seat: Seat) {
  const { state, player } = seat;
  const { show, t } = player;
  if (state?.may_speak_reason === "clock_expired") return "Your clock has run out";
  if (!hasBarsLeft(seat)) return "That was your last bar";
  if (state?.bar_held) return "Your bar lands when the floor is free";
  if (mustPay(seat)) return "Your rival is silent. Go again?";
  // With no clock running, there is time to hear what must be answered.
  if (!hasClocks(show.bill) && show.count(t) < show.beats.length)
    return "Listen, and think of an answer";
  if (!state?.may_speak) return "Write your next bar while you wait";
  if (state.phase === "closers") return "The mic is yours: finish them!";
  const left = state.bars_left ?? 0;
  return left > 1 ? `The mic is yours! ${left} bars to go` : "The mic is yours!";
}

export function Microphone({ seat }: { seat: Seat }) {
  const { state, player } = seat;
  const { rules } = player.show.bill;
  const { draft, sending, held, send, type } = useNotebook(seat);
  const text = draft.trim();
  const excess = [...text].length - MOST_CHARACTERS;
  const isHolding = state?.bar_held ?? false;
  const isOpen = hasBarsLeft(seat);
  const isReady = isOpen && text !== "" && excess <= 0 && !sending;
  const speak = () => isReady && send("speak", { text, when_free: true });
  /** With the box empty, karma sends the waiting bar sooner. */
  const urgent = isReady ? text : isHolding && !text ? held : undefined;
  const pay = (tool: "speak" | "interrupt", label: string) => (
    <button
      type="button"
      class="hot"
      aria-disabled={!urgent}
      onClick={() => urgent && send(tool, { text: urgent })}
    >
      {label}
    </button>
  );
  const waiting = sending?.args.text ?? (isHolding ? (held ?? "A bar sent from elsewhere") : "");
  return (
    <>
      {waiting && (
        <p class="waiting" role="status">
          <span class="badge gold">{sending ? "Sending" : "Up next"}</span>
          <span class="brief" dir={directionOf(waiting)}>
            {waiting}
          </span>
        </p>
      )}
      {(isOpen || draft) && (
        <textarea
          aria-label="Your bar"
          dir={directionOf(draft)}
          rows={4}
          placeholder="Two lines that rhyme, hit your rival, and turn their words round. Ctrl+Enter sends."
          value={draft}
          onInput={(event) => type(event.currentTarget.value)}
          onKeyDown={({ key, ctrlKey, metaKey }) => {
            // Only its own button replaces a waiting bar.
            if (key === "Enter" && (ctrlKey || metaKey) && !isHolding) speak();
          }}
        />
      )}
      {isOpen && (
        <div class="actions">
          <button
            type="button"
            class={isHolding ? "plain" : ""}
            aria-disabled={!isReady}
            onClick={speak}
          >
            {isHolding
              ? "Replace it"
              : state?.may_speak === false || mustPay(seat)
                ? "Line it up"
                : "Spit it"}
          </button>
          {state?.legal_actions.includes("interrupt") &&
            pay("interrupt", `Interrupt: ${rules.karma_interrupt_cost} karma`)}
          {mustPay(seat) && pay("speak", `Now: ${rules.karma_contested_speak_cost} karma`)}
          <span class={excess > 0 ? "alert" : "quiet"}>
            {excess > 0 ? `${excess} too many characters` : `${-excess} left`}
          </span>
        </div>
      )}
    </>
  );
}
