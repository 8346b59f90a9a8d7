// Fighting by hand: the moves, and the guess at the rival's next strike.

import { useState } from "preact/hooks";
import { other, staminaOf } from "../match/scene.ts";
import { Choice } from "../parts/choice.tsx";
import { damageOf, worksAt } from "../rules.ts";
import type { FightMove, Strike } from "../wire.ts";
import { spaced } from "../words.ts";
import type { Seat } from "./seat.ts";

const STRIKES: Strike[] = ["jab", "hook", "kick", "claw_smash", "hurricane_kick"];
const STEPS: FightMove[] = ["advance", "retreat"];
const MOVES: FightMove[] = [...STRIKES, "block", "dodge", ...STEPS, "taunt"];

const SHORT_NAMES: Partial<Record<Strike, string>> = {
  claw_smash: "smash",
  hurricane_kick: "hurricane",
};

const isStrike = (name: FightMove): name is Strike => STRIKES.includes(name as Strike);
const isBrawl = ({ player }: Seat) => player.show.bill.game_mode === "brawl";

/** A round may open the instant that the last is chosen. Its moves wait until the stage has shown that one. */
function mayChoose(seat: Seat) {
  const { state, player } = seat;
  if (!state) return true;
  if (isBrawl(seat)) return state.legal_actions.includes("gesture");
  const isShown = !player.isLinked || player.show.at(player.t).scene.round === state.round;
  return state.your_turn && isShown;
}

export function fightPrompt(seat: Seat) {
  const { state } = seat;
  const next = state?.plan?.[0];
  if (isBrawl(seat)) {
    if (next) return `Next: ${spaced(next)}`;
    return state?.may_strike ? "Strike now!" : "Line up your next strike";
  }
  if (mayChoose(seat)) return `Round ${state?.round}: your move!`;
  return next ? `You chose ${spaced(next)}. Your rival is thinking` : "Watch…";
}

/** Every move keeps its place, so that none slides under a finger or takes the focus with it. */
export function Moves({ seat }: { seat: Seat }) {
  const { state, player, act } = seat;
  const { rules } = player.show.bill;
  const [picked, setPicked] = useState<Strike>();
  const guess = picked ?? state?.predictions?.[0];
  /** A guess stands until it is changed, so it is given for as many strikes as may be. */
  const guessing = (strike?: Strike) => strike && Array(rules.max_guesses).fill(strike);

  function play(name: FightMove) {
    const predict_opponent = guessing(guess);
    // The version keeps a late call out of the next round. With `then`, a brawl holds an early one.
    const timing = isBrawl(seat)
      ? // biome-ignore lint/suspicious/noThenProperty: the tool's name for a plan
        { then: isStrike(name) || STEPS.includes(name) ? [] : undefined }
      : { expected_state_version: state?.state_version };
    act("gesture", { name, predict_opponent, ...timing });
  }
  function pick(strike: Strike) {
    setPicked(strike);
    // A guess rides on a move. In a brawl a stance is free, so it need not wait for a strike.
    const args = { name: state?.stance?.you ?? "block", predict_opponent: guessing(strike) };
    if (isBrawl(seat)) act("gesture", args);
  }

  const isOpen = mayChoose(seat);
  const inForce = [...(state?.plan ?? []), state?.stance?.you];
  return (
    <>
      {isBrawl(seat) && <Recovery seat={seat} />}
      <div class="moves">
        {MOVES.map((name) => {
          const isInRange = !state || worksAt(name, state.range);
          const notes = isInRange ? notesOn(name, seat) : [`too ${state.range}`];
          return (
            <button
              key={name}
              type="button"
              class={isStrike(name) ? "hot" : "plain"}
              aria-disabled={!isOpen || !isInRange}
              aria-pressed={inForce.includes(name)}
              // A double click is one move.
              onClick={({ detail }) => detail !== 2 && isOpen && isInRange && play(name)}
            >
              {spaced(name)}
              {notes.map((note) => (
                <small key={note}>{note}</small>
              ))}
            </button>
          );
        })}
      </div>
      <Choice
        legend={`Guess their next strike, to heal up to ${rules.read_heal}`}
        options={STRIKES}
        value={guess}
        onChange={pick}
        show={(strike) => SHORT_NAMES[strike] ?? strike}
      />
      <Help seat={seat} />
    </>
  );
}

/** What a move would deal and cost if it were played now. */
function notesOn(name: FightMove, { player, slot }: Seat) {
  const { rules } = player.show.bill;
  if (!isStrike(name)) return STEPS.includes(name) ? [`costs ${rules.step_stamina_cost}`] : [];
  const { scene, at } = player.show.at(player.t);
  const [stamina, cost] = [staminaOf(scene[slot], at, rules), rules[name].stamina_cost];
  const dealt = damageOf(rules, name, scene[other(slot)].stance, stamina);
  return [`deals ${dealt}`, stamina < cost ? "too tired" : `costs ${cost}`];
}

/** Fills up between strikes. */
function Recovery({ seat: { state, left, player } }: { seat: Seat }) {
  const whole = Math.max(1, player.show.bill.rules.cadence_ms);
  const ms = left(state?.cadence_remaining_ms);
  return (
    <div class="recovery">
      <progress aria-label="Recovery" max={whole} value={whole - ms} />
      <small role="timer">{ms ? `${(ms / 1000).toFixed(1)} s` : "ready"}</small>
    </div>
  );
}

function Help({ seat }: { seat: Seat }) {
  const { rules } = seat.player.show.bill;

  return (
    <details class="help">
      <summary>How it works</summary>
      <p>
        {isBrawl(seat)
          ? "A block or a dodge is free, and stays up while you strike."
          : "You both choose one move, unseen. A block or a dodge lasts for that round."}{" "}
        It also brings stamina back faster. Strikes cost stamina, and are weaker without it.
      </p>
      <table>
        <tbody>
          <tr>
            {["Damage", "Open", "Blocked", "Dodged"].map((name) => (
              <th key={name}>{name}</th>
            ))}
          </tr>
          {STRIKES.map((strike) => (
            <tr key={strike}>
              <th>{spaced(strike)}</th>
              <td>{damageOf(rules, strike)}</td>
              <td>{damageOf(rules, strike, "block")}</td>
              <td>{damageOf(rules, strike, "dodge")}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </details>
  );
}
