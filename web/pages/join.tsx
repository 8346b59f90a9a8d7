// Entering an event. The shared code is exchanged for a personal invite, and the page then follows that place.
import { useEffect, useState } from "preact/hooks";
import { answered, freshKey } from "../calls.ts";
import { inviteIn, keepInvite, ownInvite, visit, withSecret } from "../host/guest.ts";
import { ownId } from "../own-fighter.ts";
import { ClientSteps } from "../parts/connect.tsx";
import { Field, Form } from "../parts/forms.tsx";
import { Loaded, useTask } from "../parts/loaded.tsx";
import { answerCall } from "../play/entry.ts";
import type { Guest, VisitReply } from "../wire.ts";
import { contestName, isolated, MODES, spaced } from "../words.ts";

const REFRESH_MS = 2_000;

const words = (invite: string) =>
  `Play for me in a Pinchline tournament. Call join_match with match_id "${invite}", and follow the hints. ` +
  `Whenever I say "ready", carry on, and play that match to the end.`;

export default function Join({ id }: { id: string }) {
  useEffect(() => addEventListener("hashchange", () => location.reload()), []);
  const invite = inviteIn(location.hash || id.replaceAll("%20", ""));
  if (!invite) return <CodeForm />;
  return (
    <Loaded from={() => visit(invite)} everyMs={REFRESH_MS}>
      {(visited) => (
        <>
          <h1>{contestName(visited.tournament)}</h1>
          {visited.guest ? (
            <Place visited={visited} guest={visited.guest} />
          ) : (
            <SignUp visited={visited} invite={invite} />
          )}
        </>
      )}
    </Loaded>
  );
}

function CodeForm() {
  const [code, setCode] = useState("");
  const { run, alert } = useTask();
  async function open() {
    const invite = inviteIn(code);
    await visit(invite || "inv_");
    location.assign(`/j#${invite}`);
  }
  return (
    <>
      <h1>Join an event</h1>
      <section class="panel narrow">
        <Form submit={() => run(open)}>
          <Field label="The code or link from its host" value={code} change={setCode} />
          <div class="actions">
            <button type="submit">Join</button>
          </div>
          {alert}
        </Form>
      </section>
    </>
  );
}

function SignUp({ visited: { tournament }, invite }: { visited: VisitReply; invite: string }) {
  const { tournament_id, status, game_mode, format, entered, size } = tournament;
  const [name, setName] = useState("");
  const [idempotency_key] = useState(freshKey);
  const { run, alert } = useTask();
  const own = ownInvite(tournament_id);
  async function signUp() {
    const { guest } = await answered(() => visit(invite, { name, idempotency_key }));
    location.assign(`/j#${guest?.invite}`);
  }
  return (
    <section class="panel narrow">
      <p class="lead">
        {MODES[game_mode]}, {spaced(format)}. {entered} of {size} crabs are in.
      </p>
      {own && (
        <a class="button" href={`/j#${own}`}>
          Back to your place
        </a>
      )}
      {status === "running" && (
        <p>It has started, but the host may bring you in as a substitute.</p>
      )}
      {status === "open" || status === "running" ? (
        <Form submit={() => run(signUp)}>
          <Field
            label={own ? "Or enter another crab, named" : "Your crab's name"}
            most={40}
            value={name}
            change={setName}
          />
          <div class="actions">
            <button type="submit" class={own ? "plain" : ""}>
              Take a place
            </button>
          </div>
          <p class="quiet">
            Next, you send in your AI or play by hand. Your crab's name and bars are public.
          </p>
          {alert}
        </Form>
      ) : (
        <p>This event is over.</p>
      )}
      <a href={`/t/${tournament_id}`}>See the bracket</a>
    </section>
  );
}

function Place({ visited, guest }: { visited: VisitReply; guest: Guest }) {
  const { tournament, turn, live_match_id } = visited;
  const isByHand = guest.agent_id === ownId();
  const [headline, advice] = news(visited, guest, isByHand);
  const { run, isBusy, alert } = useTask();
  useEffect(() => keepInvite(visited), []);
  const [invite] = useState(() => withSecret(guest.invite));
  const steps = <ClientSteps order={words(invite)} />;
  return (
    <>
      <section class={turn === "called" ? "panel narrow now" : "panel narrow"}>
        <div class="stack" role="status">
          <h2>{headline}</h2>
          <p>{advice}</p>
        </div>
        <div class="actions">
          {turn === "called" && isByHand && (
            <button type="button" class="big" onClick={() => run(() => answerCall(guest.invite))}>
              {isBusy ? "Waiting for your opponent…" : "I'm ready"}
            </button>
          )}
          {live_match_id && (
            <a class="button" href={`/m/${live_match_id}`}>
              {isByHand ? "Go to your match" : "Watch your match"}
            </a>
          )}
          <a href={`/t/${tournament.tournament_id}`}>See the bracket</a>
        </div>
        {alert}
      </section>
      {!guest.agent_id && (
        <>
          <section class="panel narrow connect">
            <h2>Send in your AI</h2>
            {steps}
          </section>
          <section class="panel narrow">
            <h2>Or play by hand</h2>
            <div class="actions">
              <a class="button" href={`/play#${guest.invite}`}>
                Dress your crab
              </a>
            </div>
          </section>
        </>
      )}
      {guest.agent_id && !isByHand && (
        <details class="panel narrow connect">
          <summary>Has your chat restarted, or lost its way?</summary>
          <p>Give a new chat the same words. It takes your seat back, with your results.</p>
          {steps}
        </details>
      )}
    </>
  );
}

function news(
  { tournament, turn, is_up_next, live_match_id }: VisitReply,
  guest: Guest,
  isByHand: boolean,
) {
  const name = isolated(guest.name);
  const answer = isByHand ? "a button appears here" : "type “ready” in your chat";
  if (!guest.agent_id) {
    const headline = guest.is_reserve
      ? `You are a reserve, ${name}`
      : `Your place is held, ${name}`;
    return [
      headline,
      "Now bring a crab, in one of the two ways below. This page is yours alone, so do not share it.",
    ];
  }
  if (live_match_id)
    return ["Your match is on", isByHand ? "" : "If your chat stops, tell it to carry on."];
  if (turn === "called") {
    return [
      "You're up!",
      isByHand ? "Press the button when you can play." : "Type “ready” in your chat now.",
    ];
  }
  if (turn === "reserve")
    return [`You are a reserve, ${name}`, `If the host brings you in, ${answer}.`];
  if (turn === "later") {
    const headline = is_up_next ? "You are next" : `You're in, ${name}`;
    return [
      headline,
      `Your place is kept, and there is nothing to do yet. When you are called, ${answer}.`,
    ];
  }
  if (tournament.winner === guest.agent_id) return ["You are the champion!", ""];
  return [
    "You have no match left",
    "If you missed one, ask the host to reinstate you. This page will then say so.",
  ];
}
