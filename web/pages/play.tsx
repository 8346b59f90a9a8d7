// The dressing room: make a crab, and take a corner against the house or a place at an event.

import { useState } from "preact/hooks";
import { CrabChoice } from "../account/crab-choice.tsx";
import { callAccount, chooseCrab, signIn } from "../account/sign-in.ts";
import { accepted, listHouse } from "../api.ts";
import { answered, freshKey } from "../calls.ts";
import { inviteIn, visit } from "../host/guest.ts";
import { callTool, playAs } from "../own-fighter.ts";
import { Field, Form, useRegistrationCode } from "../parts/forms.tsx";
import { Loaded, useTask } from "../parts/loaded.tsx";
import { answerCall, enter } from "../play/entry.ts";
import { LiveMatch, LockedOut, type OwnCrab, ownCrab } from "../play/own-crab.tsx";
import { useTerms } from "../play/terms.tsx";
import { type Edits, Mirror, NEW_CRAB, Wardrobe } from "../play/wardrobe.tsx";
import type { ConfiguredAnswer, Corner, HouseFighter, VisitReply } from "../wire.ts";
import { contestName } from "../words.ts";

/** The name of a crab whose profile the operator has hidden and frozen. */
const HIDDEN = "[hidden]";

export default function Play() {
  const invite = inviteIn(location.hash);
  const load = () => Promise.all([listHouse(), ownCrab(), invite ? visit(invite) : undefined]);
  return (
    <>
      <h1>Take a corner</h1>
      <Loaded from={load}>
        {([{ opponents }, known, event]) => (
          <DressingRoom house={opponents} known={known} event={event} />
        )}
      </Loaded>
    </>
  );
}

interface Props {
  house: HouseFighter[];
  known: OwnCrab;
  /** Where the address has a personal invite. */
  event?: VisitReply;
}

function DressingRoom({ house, known, event }: Props) {
  const guest = event?.guest;
  const [{ profile, status, lockedOut, stable = [] }, setOwn] = useState(known);
  // Only what was changed here is sent, so an old tab undoes nothing.
  const [edits, setEdits] = useState<Edits>(guest ? { display_name: guest.name } : {});
  const { admitted, field } = useRegistrationCode();
  const [outage, setOutage] = useState("");
  const { ticket, choices } = useTerms(house);
  const { run, isBusy, alert } = useTask();
  const crab = { ...(profile ?? { agent_id: "", ...NEW_CRAB }), ...edits };
  const isHidden = profile?.display_name === HIDDEN;
  const edit = (more: Edits) => setEdits({ ...edits, ...more });

  async function refresh() {
    const own = await answered(ownCrab, setOutage);
    setOwn(own);
    return own;
  }
  async function configure(args: object) {
    const call = () => callTool<ConfiguredAnswer>("configure_character", args);
    return accepted(await answered(call, setOutage));
  }
  async function create(codes: object) {
    const args = { ...NEW_CRAB, ...edits, model: "human", ...codes };
    if (signIn())
      return chooseCrab((await callAccount<Corner>("POST", "/fighters", args)).agent_id);
    const { agent_id, fighter_key } = await configure({ ...args, idempotency_key: freshKey() });
    if (fighter_key) playAs({ agent_id, fighter_key });
  }
  function choose(agent_id: string) {
    chooseCrab(agent_id);
    setEdits({});
    run(refresh);
  }
  async function walkOut() {
    const own = await refresh();
    if (own.lockedOut || own.status?.match_id) return scrollTo(0, 0);
    if (!own.profile) await admitted(create);
    else if (own.profile.display_name !== HIDDEN && Object.keys(edits).length)
      await configure(edits);
    await (guest ? answerCall(guest.invite) : enter(ticket, setOutage));
  }

  if (lockedOut) return <LockedOut why={lockedOut} changed={refresh} />;
  return (
    <>
      {status?.match_id && <LiveMatch status={status} changed={refresh} />}
      <Form class="dressing-room" submit={() => run(walkOut)}>
        <div class="panel">
          {stable.length > 1 && (
            <CrabChoice legend="Play as" crabs={stable} value={crab.agent_id} onChange={choose} />
          )}
          {isHidden ? (
            <p>The operator has hidden your crab's name and looks. It may still play.</p>
          ) : (
            <Field
              label="Stage name"
              placeholder="MC Pinchy"
              value={crab.display_name}
              change={(display_name) => edit({ display_name })}
            />
          )}
          {guest ? (
            <p class="lead">You are entering {contestName(event.tournament)}.</p>
          ) : (
            <>
              {choices}
              <a href="/j">At an event? Enter with its code</a>
            </>
          )}
        </div>
        <div class="mirror">
          <Mirror wearer={crab} />
          {profile && <a href={`/f/${profile.agent_id}`}>Your crab's record and matches</a>}
          <small>
            Your name and bars are public.{" "}
            {signIn() ? (
              <a href="/account">Your crabs</a>
            ) : (
              <>
                Your crab stays in this browser, unless you <a href="/account">sign in</a>.
              </>
            )}
          </small>
        </div>
        {!isHidden && <Wardrobe crab={crab} edit={edit} />}
        <div class="actions way-in">
          {field}
          <button type="submit" aria-disabled={!!status?.match_id}>
            {isBusy ? "Walking out…" : guest ? "Enter the event" : "Enter the arena"}
          </button>
          {outage ? <p role="status">{outage}</p> : alert}
        </div>
      </Form>
    </>
  );
}
