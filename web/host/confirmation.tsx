// Asks the host before a repair, and says all that it will undo.
import { useEffect, useRef } from "preact/hooks";
import type { Preview, Undoing } from "../wire.ts";
import { roundName } from "../words.ts";
import { type Hosting, nameOf, type Order, versus } from "./desk.ts";
import { standing } from "./fixtures.tsx";

interface Props {
  hosting: Hosting;
  order: Order;
  preview: Preview;
  dismiss(): void;
}

export function Confirmation({ hosting, order, preview: { undoes, confirm }, dismiss }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => dialog.current?.showModal(), []);
  const [question, effect] = ask(hosting, order);
  return (
    <dialog ref={dialog} class="panel confirmation" aria-label={question} onClose={dismiss}>
      <h2>{question}</h2>
      <p>{effect}</p>
      {order.confirm !== undefined && (
        <p class="alert">The bracket moved on while you were deciding.</p>
      )}
      <h3>{undoes.length ? "This will undo:" : "No result is undone."}</h3>
      <ul class="rows">
        {undoes.map((undoing) => (
          <li key={undoing.fixture.number}>
            <p>
              <b>{roundName(undoing.fixture.round, hosting.desk.tournament)}:</b>{" "}
              {versus(hosting, undoing.fixture.fighters)}
              <small>{loss(hosting, undoing)}</small>
            </p>
          </li>
        ))}
      </ul>
      <div class="actions">
        <button type="button" class="plain" onClick={dismiss}>
          No, leave it
        </button>
        <button type="button" class="hot" onClick={() => hosting.control({ ...order, confirm })}>
          Yes, do it
        </button>
      </div>
    </dialog>
  );
}

function ask(hosting: Hosting, { action, fixture, fighter, replacement }: Order) {
  const [who, substitute] = [nameOf(hosting, fighter), nameOf(hosting, replacement)];
  const pair = hosting.desk.tournament.fixtures.find((it) => it.number === fixture)?.fighters ?? [];
  const questions: Record<string, [string, string]> = {
    walkover: [`Give ${who} a walkover?`, `${who} wins ${versus(hosting, pair)} without playing.`],
    replay: [
      `Replay ${versus(hosting, pair)}?`,
      "They play again from the start, once they are called.",
    ],
    reinstate: [`Reinstate ${who}?`, `${who} is back in, and plays what they missed.`],
    substitute: [
      `Put ${substitute} in for ${who}?`,
      `${substitute} takes the seat, with its results so far.`,
    ],
    remove: [`Remove ${who}?`, "Their opponents get walkovers. You can reinstate them later."],
  };
  return (
    questions[action] ?? [
      "Cancel the event?",
      "It ends now, with no champion. This cannot be taken back.",
    ]
  );
}

function loss(hosting: Hosting, { fixture, loses_result, strikes_out, stops }: Undoing) {
  const count = strikes_out.length;
  return [
    stops && "The live match is stopped.",
    loses_result && `The result is taken back: ${standing(hosting, fixture)}.`,
    !loses_result && count > 0 && `${count} of its matches will no longer count.`,
  ]
    .filter(Boolean)
    .join(" ");
}
