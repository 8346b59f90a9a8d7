// A phone in an event's room: come in with the screen's code, cheer, and vote.

import { useEffect, useMemo, useState } from "preact/hooks";
import { hasCode } from "../api.ts";
import { SLOTS } from "../match/scene.ts";
import { Form } from "../parts/forms.tsx";
import { useTask } from "../parts/loaded.tsx";
import { Portrait } from "../parts/portrait.tsx";
import { cheering, enter, kept, leave, vote } from "../room/phone.ts";
import { listen } from "../socket.ts";
import type { Ballot, MatchListing, PhoneViewReply, Slot } from "../wire.ts";

/** `id` is a door code, if the link had one. */
export default function VotePage({ id }: { id: string }) {
  const [room, setRoom] = useState(id ? undefined : kept.room);
  const [code, setCode] = useState(id);
  const { run, isBusy, alert } = useTask();
  const knock = () =>
    run(async () => {
      await enter(code);
      setRoom(kept.room);
      setCode("");
    });
  useEffect(() => {
    if (!id) return;
    // The code will have changed by the time that the page is loaded again.
    history.replaceState(null, "", "/v");
    knock();
  }, []);
  function goOut() {
    leave();
    setRoom(undefined);
  }
  if (room) return <Room id={room} goOut={goOut} />;
  return (
    <Form class="phone" submit={knock}>
      <h1>Cheer and vote</h1>
      <label class="field">
        The code on the big screen
        <input
          value={code}
          onInput={(event) => setCode(event.currentTarget.value)}
          autocapitalize="characters"
          autocomplete="off"
          autocorrect="off"
          spellcheck={false}
          required
        />
      </label>
      <button type="submit">{isBusy ? "Knocking…" : "Come in"}</button>
      {alert}
    </Form>
  );
}

function Room({ id, goOut }: { id: string; goOut(): void }) {
  const [view, setView] = useState<PhoneViewReply>();
  const [isLinked, setLinked] = useState(true);
  useEffect(
    () => listen(() => `/api/rooms/${id}`, { onMessage: setView, onLink: setLinked }),
    [id],
  );
  function onFailure(error: unknown) {
    if (hasCode(error, "not_admitted")) goOut();
  }
  return (
    <div class="phone">
      {view?.showing ? (
        <Bout key={view.showing.match_id} {...{ ...view, showing: view.showing, onFailure }} />
      ) : (
        <>
          <h1>You're in!</h1>
          <img src="/crab.svg" alt="" />
          <p class="lead">Keep this open. Your buttons come with the next match.</p>
          <button type="button" class="plain" onClick={goOut}>
            Enter another code
          </button>
        </>
      )}
      <p class="alert" role="status">
        {!isLinked && "Reconnecting…"}
      </p>
    </div>
  );
}

interface BoutProps {
  showing: MatchListing;
  ballot: Ballot;
  onFailure(error: unknown): void;
}

/** A vote takes two taps, so that someone who is cheering when it opens does not cast one. */
function Bout({ showing: { match_id, fighters }, ballot, onFailure }: BoutProps) {
  const cheer = useMemo(() => cheering(onFailure), []);
  const [taps, setTaps] = useState({ a: 0, b: 0 });
  const [choice, setChoice] = useState<Slot>();
  const { run, isBusy, alert } = useTask();
  const cast = kept.vote?.match_id === match_id ? kept.vote.slot : undefined;
  const isChoosing = ballot.state === "open" && !cast;
  function tap(slot: Slot) {
    if (isChoosing) return setChoice(slot);
    cheer(slot);
    setTaps({ ...taps, [slot]: taps[slot] + 1 });
    navigator.vibrate?.(15);
  }
  const send = (slot: Slot) =>
    run(() =>
      vote(match_id, slot).catch((error) => {
        onFailure(error);
        throw error;
      }),
    );
  const idle = ballot.state === "ahead" ? "Tap to cheer!" : "Eyes on the screen";
  return (
    <>
      <h1>{isChoosing ? "Who won?" : cast ? "Your vote is in" : idle}</h1>
      {ballot.state === "open" && (
        <i key={ballot.closes_in_ms} class="fuse" style={{ "--ms": ballot.closes_in_ms }} />
      )}
      {SLOTS.map((slot) => (
        <button
          key={slot}
          type="button"
          class={`corner-button ${slot}`}
          aria-pressed={isChoosing || cast ? slot === (cast ?? choice) : undefined}
          onClick={() => tap(slot)}
        >
          <Portrait of={fighters[slot]} />
          <bdi>{fighters[slot].display_name}</bdi>
          {taps[slot] > 0 && !isChoosing && !cast && (
            <b key={taps[slot]} aria-hidden="true">
              {taps[slot]}
            </b>
          )}
        </button>
      ))}
      {isChoosing && (
        <button
          type="button"
          class="cast"
          disabled={!choice}
          onClick={() => choice && send(choice)}
        >
          {isBusy ? "Sending…" : choice ? "Cast my vote" : "Tap your winner"}
        </button>
      )}
      {alert}
    </>
  );
}
