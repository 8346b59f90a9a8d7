// The host's part of the room: the screen's link, the door, and the count.
import { useState } from "preact/hooks";
import { asHost } from "../host/desk.ts";
import { SLOTS } from "../match/scene.ts";
import { Copy } from "../parts/copy.tsx";
import { Loaded, useTask } from "../parts/loaded.tsx";
import type { HostViewReply } from "../wire.ts";

const REFRESH_MS = 1_500;

export function RoomPanel({ id }: { id: string }) {
  const control = (controls: object) => asHost<HostViewReply>(`/api/rooms/${id}/host`, controls);
  return (
    <section class="panel room-panel">
      <h2>The room</h2>
      <Loaded from={() => control({})} everyMs={REFRESH_MS}>
        {(polled) => <Controls {...{ id, polled, control }} />}
      </Loaded>
    </section>
  );
}

interface Props {
  id: string;
  polled: HostViewReply;
  control(controls: object): Promise<HostViewReply>;
}

function Controls({ id, polled, control }: Props) {
  const { run, alert } = useTask();
  // A control's own answer stands until the next refresh.
  const [answered, setAnswered] = useState<[HostViewReply, HostViewReply]>();
  const room = answered?.[0] === polled ? answered[1] : polled;
  const { showing, ballot, votes, phones, is_door_open } = room;
  const send = (controls: object) =>
    run(async () => setAnswered([polled, await control(controls)]));
  const button = (label: string, controls: object, question?: string) => (
    <button
      type="button"
      class="plain"
      onClick={() => (!question || confirm(question)) && send(controls)}
    >
      {label}
    </button>
  );
  const field = (label: string, name: "cap" | "vote_seconds", min: number, max: number) => (
    <label class="field">
      {label}
      <input
        key={room[name]}
        type="number"
        {...{ min, max }}
        required
        defaultValue={room[name]}
        onChange={({ currentTarget: it }) => it.reportValidity() && send({ [name]: it.value })}
      />
    </label>
  );
  return (
    <>
      <div class="actions">
        <Copy
          label="Copy the big screen's link, for another computer"
          text={() => `${new URL(room.join_url).origin}/tv/${id}#${room.screen_key}`}
        />
      </div>
      <p>
        <b>{phones}</b> {phones === 1 ? "phone is" : "phones are"} in.{" "}
        {!room.is_screen_on && "No screen is on, so nobody can come in and the judge decides."}
      </p>
      <div class="actions">
        {button(is_door_open ? "Close the door" : "Open the door", { is_door_open: !is_door_open })}
        {button("Empty the room", { order: "empty_room" }, "Every phone must then come in again.")}
      </div>
      <div class="actions">
        {field("Most phones", "cap", 1, 2_000)}
        {field("Seconds to vote", "vote_seconds", 5, 600)}
      </div>
      {showing && ballot.state === "open" && (
        <>
          <ul class="count" aria-label="Votes so far">
            {SLOTS.map((slot) => (
              <li key={slot} class={slot}>
                <bdi class="who">{showing.fighters[slot].display_name}</bdi> <b>{votes[slot]}</b>
              </li>
            ))}
          </ul>
          <div class="actions">
            {button("Close the vote now", { order: "close_vote" })}
            {button("Void this vote", { order: "void_vote" })}
          </div>
        </>
      )}
      {alert}
    </>
  );
}
