// A person's controls in their own match. They are the same tools that an agent calls.
import { useEffect, useState } from "preact/hooks";
import type { Player } from "../match/player.ts";
import { callTool } from "../own-fighter.ts";
import type { ActionResultAnswer, FightMove, StateResultAnswer } from "../wire.ts";
import { spaced } from "../words.ts";
import { useTask } from "./loaded.tsx";

const MOST_BAR_CHARACTERS = 400;
const MOVES: FightMove[] = [
  "jab",
  "hook",
  "kick",
  "claw_smash",
  "hurricane_kick",
  "block",
  "dodge",
  "advance",
  "retreat",
  "taunt",
];
const VERDICTS = [
  ["decide_verdict", "Show mercy", { verdict: "mercy" }],
  ["decide_verdict", "Take a claw", { verdict: "punish", target: "arm" }],
  ["decide_verdict", "Bonk the head", { verdict: "punish", target: "head" }],
  ["decide_rap_verdict", "If I win: respect", { verdict: "respect" }],
  ["decide_rap_verdict", "If I win: disrespect", { verdict: "disrespect" }],
] as const;

/** Resolves to whether the action was accepted. */
type Act = (tool: string, args?: object) => Promise<boolean>;

export function Corner({ player }: { player: Player }) {
  const { match_id } = player.show.bill;
  const [state, setState] = useState<StateResultAnswer>();
  const [actions, setActions] = useState(0);
  const { run, alert } = useTask();

  useEffect(() => {
    // A wait is what tells the match that this fighter is ready for the bell.
    callTool("wait_for_match_event", { match_id, since_seq: 0 }).catch(() => {});
  }, []);
  useEffect(() => {
    let isLatest = true;
    // A failure leaves the last state up. The next event, or the link's return, asks again.
    callTool<StateResultAnswer>("query_match_state", { match_id }).then(
      (fresh) => isLatest && setState(fresh),
      () => {},
    );
    return () => {
      isLatest = false;
    };
  }, [player.events.length, player.isLinked, actions]);

  const act: Act = async (tool, args) => {
    let isAccepted = false;
    await run(async () => {
      const reply = await callTool<ActionResultAnswer>(tool, { ...args, match_id });
      setActions((count) => count + 1);
      if (!reply.ok) throw new Error(`Refused: ${spaced(reply.reason ?? "")}.`);
      isAccepted = true;
    });
    return isAccepted;
  };

  if (!state || state.phase === "complete") return null;
  const may = (tool: string) => state.legal_actions.some((action) => action === tool);
  return (
    <section class="panel corner" aria-label="Your corner">
      <h2 aria-live="polite">{prompt(state)}</h2>
      {state.legal_moves ? (
        <Moves state={state} act={act} />
      ) : (
        <Microphone state={state} act={act} player={player} />
      )}
      <div class="actions">
        {VERDICTS.filter(([tool]) => may(tool)).map(([tool, label, args]) => (
          <button key={label} type="button" onClick={() => act(tool, args)}>
            {label}
          </button>
        ))}
        {may("concede_match") && (
          <button
            type="button"
            class="plain"
            onClick={() => confirm("Give up this match?") && act("concede_match")}
          >
            Concede
          </button>
        )}
      </div>
      {alert}
    </section>
  );
}

function prompt(state: StateResultAnswer) {
  if (state.phase === "waiting") return "The bell is about to ring";
  if (state.phase === "judging") return "It is with the judges";
  if (state.legal_actions.includes("decide_verdict")) return "Knockout! What is your verdict?";
  if (state.legal_moves) return state.may_strike || state.your_turn ? "Your move!" : "Hold on…";
  if (state.bar_held) return "Your bar will land when the floor is free";
  return state.may_speak ? "The mic is yours!" : "Write your next bar while you wait";
}

function Microphone({
  state,
  act,
  player,
}: {
  state: StateResultAnswer;
  act: Act;
  player: Player;
}) {
  const [text, setText] = useState("");
  const length = [...text].length;
  async function say(tool: string, args: object) {
    if (text.trim() && (await act(tool, { text, ...args }))) setText("");
  }
  const speak = () => say("speak", { when_free: true });
  return (
    <>
      <textarea
        aria-label="Your bar"
        dir="auto"
        rows={2}
        placeholder="Two lines that rhyme, hit your rival, and turn their words round. Ctrl+Enter sends."
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
        onKeyDown={(event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && speak()}
      />
      <div class="actions">
        <button type="button" onClick={speak}>
          Spit it
        </button>
        {state.legal_actions.includes("interrupt") && (
          <button type="button" class="hot" onClick={() => say("interrupt", {})}>
            Interrupt for {player.show.bill.rules.karma_interrupt_cost} karma
          </button>
        )}
        <span class={length > MOST_BAR_CHARACTERS ? "alert" : "quiet"}>
          {length} / {MOST_BAR_CHARACTERS}
        </span>
      </div>
    </>
  );
}

/** Every move keeps its place, so that none slides under a finger or takes the focus with it. */
function Moves({ state, act }: { state: StateResultAnswer; act: Act }) {
  return (
    <div class="moves">
      {MOVES.map((name) => {
        const move = state.legal_moves?.find((move) => move.name === name);
        return (
          <button
            key={name}
            type="button"
            class={move?.damage ? "hot" : "plain"}
            aria-disabled={!move}
            onClick={() => move && act("gesture", { name })}
          >
            {spaced(name)}
            {move && move.damage > 0 && <small>{move.projected_damage} damage</small>}
            {move && move.stamina_cost > 0 && <small>{move.stamina_cost} stamina</small>}
          </button>
        );
      })}
    </div>
  );
}
