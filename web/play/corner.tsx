// A person's controls in their own match. They call the same tools that an agent does.
import { useEffect, useRef, useState } from "preact/hooks";
import type { Player } from "../match/player.ts";
import { hasClocks } from "../match/show.ts";
import type { Slot } from "../wire.ts";
import { minutes } from "../words.ts";
import { Afterwards } from "./afterwards.tsx";
import { Microphone, rapPrompt } from "./microphone.tsx";
import { fightPrompt, Moves } from "./moves.tsx";
import { type Seat, useSeat } from "./seat.ts";

const VERDICTS = [
  ["decide_verdict", "Show mercy", { verdict: "mercy" }],
  ["decide_verdict", "Take a claw", { verdict: "punish", target: "arm" }],
  ["decide_verdict", "Bonk the head", { verdict: "punish", target: "head" }],
  ["decide_rap_verdict", "If I win: respect", { verdict: "respect" }],
  ["decide_rap_verdict", "If I win: disrespect", { verdict: "disrespect" }],
] as const;
const URGENT_MS = 5_000;

export function Corner({ player, slot }: { player: Player; slot: Slot }) {
  const { show, t, isLive } = player;
  const { outcome } = show.at(isLive ? t : show.length).scene;
  const panel = useRef<HTMLElement>(null);
  // On a short screen the masthead makes way.
  useEffect(() => {
    if (isLive) panel.current?.scrollIntoView({ block: "nearest", behavior: "instant" });
  }, []);
  return (
    <section ref={panel} class={`panel corner ${slot}`} aria-label="Your corner">
      {outcome ? (
        <Afterwards bill={show.bill} slot={slot} outcome={outcome} />
      ) : (
        <Playing player={player} slot={slot} />
      )}
    </section>
  );
}

function Playing({ player, slot }: { player: Player; slot: Slot }) {
  const seat = useSeat(player, slot);
  const { state, act } = seat;
  const isRap = player.show.bill.game_mode === "rap-battle";
  const verdicts = VERDICTS.filter(([tool]) => state?.legal_actions.includes(tool));
  const Controls = isRap ? Microphone : Moves;
  return (
    <>
      <header>
        <h2 aria-live="polite">{prompt(seat) ?? (isRap ? rapPrompt : fightPrompt)(seat)}</h2>
        <Countdown seat={seat} />
      </header>
      {verdicts.length > 0 ? (
        <Verdicts seat={seat} verdicts={verdicts} />
      ) : (
        <Controls seat={seat} />
      )}
      <p class="alert" role="alert">
        {seat.problem}
      </p>
      {state?.phase !== "verdict" && state?.phase !== "complete" && (
        <button
          type="button"
          class="stamp"
          onClick={() => confirm("Give up this match?") && act("concede_match")}
        >
          Concede
        </button>
      )}
    </>
  );
}

/** What is the same in every mode. */
function prompt({ state }: Seat) {
  switch (state?.phase) {
    case undefined:
      return "Your corner";
    case "waiting":
      return "The bell is about to ring";
    case "judging":
      return "It is with the judges";
    case "voting":
      return "It is with the room";
    case "verdict":
      return state.your_turn ? "Knockout! What is your verdict?" : "You are out cold";
    case "complete":
      return "That is the match…";
  }
}

/** Until the bell, or the end of the player's time to act. */
function Countdown({ seat: { state, left, player } }: { seat: Seat }) {
  const owed = state?.your_turn || state?.phase === "waiting" ? state.time_remaining_ms : null;
  const ms = state?.clock?.running ? state.clock.remaining_ms : owed;
  if (!ms || !hasClocks(player.show.bill)) return null;
  return (
    <span role="timer" class={left(ms) < URGENT_MS ? "badge hot" : "badge gold"}>
      {minutes(left(ms))}
    </span>
  );
}

function Verdicts({ seat, verdicts }: { seat: Seat; verdicts: (typeof VERDICTS)[number][] }) {
  const [chosen, setChosen] = useState("");
  return (
    <div class="actions">
      {verdicts.map(([tool, label, args]) => (
        <button
          key={label}
          type="button"
          aria-pressed={label === chosen}
          // They take the moves' place, so the second half of a double click may land here.
          onClick={async ({ detail }) =>
            detail < 2 && (await seat.act(tool, args)) && setChosen(label)
          }
        >
          {label}
        </button>
      ))}
    </div>
  );
}
