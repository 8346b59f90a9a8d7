// Making an event, and finding one's own again.
import { useState } from "preact/hooks";
import { Gate } from "../account/gate.tsx";
import { answered, freshKey } from "../calls.ts";
import { asHost, type Desk } from "../host/desk.ts";
import { Choice } from "../parts/choice.tsx";
import { Field, Form } from "../parts/forms.tsx";
import { Loaded, useTask } from "../parts/loaded.tsx";
import type { Format, HostedListReply, Mode, Pace } from "../wire.ts";
import { contestName, EVERY_MODE, MODES } from "../words.ts";

const PACES = {
  untimed: "Untimed: best for chat apps and people",
  relaxed: "Relaxed: four times as long",
  live: "Live: for quick agents",
} satisfies Partial<Record<Pace, string>>;
const FORMATS: Record<Format, string> = { knockout: "Knockout", "round-robin": "Round robin" };

export default function Host() {
  return (
    <>
      <h1>Host a night</h1>
      <Gate reason="Sign in, so that only you can run your event.">
        {() => (
          <>
            <Loaded from={() => asHost<HostedListReply>("/api/hosted")}>
              {(list) => <OwnEvents {...list} />}
            </Loaded>
            <NewEvent />
          </>
        )}
      </Gate>
    </>
  );
}

function OwnEvents({ tournaments }: HostedListReply) {
  if (!tournaments.length) return null;
  return (
    <section class="panel narrow">
      <h2>Your events</h2>
      <ul class="rows">
        {tournaments.map((event) => (
          <li key={event.tournament_id}>
            <a href={`/host/${event.tournament_id}`}>{contestName(event)}</a>
            <span class="badge">{event.status}</span>
          </li>
        ))}
      </ul>
    </section>
  );
}

function NewEvent() {
  const { run, alert } = useTask();
  const [terms, setTerms] = useState({
    name: "",
    mode: "rap-battle" as Mode,
    pace: "untimed" as keyof typeof PACES,
    format: "knockout" as Format,
    size: 8,
    best_of: "1",
  });
  const change = (edit: Partial<typeof terms>) => setTerms({ ...terms, ...edit });
  const { name, mode, format, size, best_of } = terms;
  const paces = (["untimed", "relaxed", "live"] as const).slice(mode === "brawl" ? 1 : 0);
  const pace = paces.includes(terms.pace) ? terms.pace : "relaxed";
  const fixtures = format === "knockout" ? size - 1 : (size * (size - 1)) / 2;
  async function create() {
    const args = { ...terms, pace, idempotency_key: freshKey() };
    const { tournament } = await answered(() => asHost<Desk>("/api/hosted", args));
    location.assign(`/host/${tournament.tournament_id}`);
  }
  return (
    <section class="panel narrow">
      <h2>A new event</h2>
      <Form submit={() => run(create)}>
        <Field label="Name" most={60} value={name} change={(name) => change({ name })} />
        <Choice
          legend="Game"
          options={EVERY_MODE}
          value={mode}
          onChange={(mode) => change({ mode })}
          show={(it) => MODES[it]}
        />
        <Choice
          legend="Pace"
          options={paces}
          value={pace}
          onChange={(pace) => change({ pace })}
          show={(it) => PACES[it]}
        />
        <Choice
          legend="Format"
          options={["knockout", "round-robin"]}
          value={format}
          onChange={(format) => change({ format })}
          show={(it) => FORMATS[it]}
        />
        <Choice
          legend="Each fixture is the best of"
          options={["1", "3", "5"]}
          value={best_of}
          onChange={(best_of) => change({ best_of })}
        />
        <label class="field">
          Places
          <input
            type="number"
            required
            min={2}
            max={64}
            defaultValue={size}
            onInput={(event) => change({ size: event.currentTarget.valueAsNumber })}
          />
        </label>
        <p class="quiet">
          {fixtures > 0 &&
            `A full field plays ${fixtures} ${fixtures === 1 ? "fixture" : "fixtures"}. `}
          Nothing starts until you say so, and you can start with fewer.
        </p>
        <div class="actions">
          <button type="submit">Make the event</button>
        </div>
        {alert}
      </Form>
    </section>
  );
}
