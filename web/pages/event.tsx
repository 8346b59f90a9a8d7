// The page from which a host runs an event.
import { useEffect, useState } from "preact/hooks";
import { Gate } from "../account/gate.tsx";
import { isFinal } from "../api.ts";
import { answered, freshKey } from "../calls.ts";
import { Confirmation } from "../host/confirmation.tsx";
import { asHost, type Desk, type Hosting, keepHostKey, type Order } from "../host/desk.ts";
import { Entrants } from "../host/entrants.tsx";
import { Fixtures } from "../host/fixtures.tsx";
import { Now } from "../host/now.tsx";
import { RunningOrder } from "../host/running-order.tsx";
import { Field, Form } from "../parts/forms.tsx";
import { LiveBadge, Loaded, useTask } from "../parts/loaded.tsx";
import { RoomPanel } from "../room/host-panel.tsx";
import type { ControlledReply, Preview } from "../wire.ts";
import { contestName, MODES, spaced } from "../words.ts";

const REFRESH_MS = 1_500;
const STATES = {
  open: "Entries open",
  running: "Running",
  complete: "Finished",
  cancelled: "Cancelled",
};

/** A desk, and a moment at or before which it was true. */
interface Reading {
  desk: Desk;
  at: number;
}

export default function EventPage({ id }: { id: string }) {
  async function read() {
    const at = Date.now();
    try {
      return { at, desk: await asHost<Desk>(`/api/tournaments/${id}/desk`) };
    } catch (error) {
      if (!isFinal(error)) throw error;
      // A closed event has only its public page.
      if (error.code === "not_hosted") location.replace(`/t/${id}`);
      return { refusal: error.code };
    }
  }
  return (
    <Loaded from={read} everyMs={REFRESH_MS}>
      {({ desk, at, refusal }) =>
        desk ? <Event polled={{ desk, at }} /> : refusal !== "not_hosted" && <WayIn id={id} />
      }
    </Loaded>
  );
}

function Event({ polled }: { polled: Reading }) {
  const [replied, setReplied] = useState(polled);
  const [question, setQuestion] = useState<{ order: Order; preview: Preview }>();
  const [outage, setOutage] = useState("");
  const { run, isBusy, alert } = useTask();
  const { desk } = replied.at >= polled.at ? replied : polled;
  const { tournament } = desk;
  const { tournament_id: id, status, hosted, standings } = tournament;

  async function send(order: Order) {
    const body = { ...order, idempotency_key: freshKey() };
    setQuestion(undefined);
    const call = () => asHost<ControlledReply>(`/api/tournaments/${id}/controls`, body);
    const reply = await answered(call, setOutage);
    setReplied({ desk: reply, at: Date.now() });
    if (reply.preview) setQuestion({ order, preview: reply.preview });
  }
  // Starting and finishing each rearrange the page.
  useEffect(() => scrollTo(0, 0), [status]);
  if (!hosted) return null;
  const isOver = status === "complete" || status === "cancelled";
  const seats = new Map(standings.map((row) => [row.agent_id, row]));
  const hosting: Hosting = { desk, hosted, seats, control: (order) => run(() => send(order)) };
  return (
    <div class="desk" aria-busy={isBusy}>
      <header>
        <h1>{contestName(tournament)}</h1>
        <p>
          {isOver ? (
            <span class="badge">{STATES[status]}</span>
          ) : (
            <LiveBadge>{STATES[status]}</LiveBadge>
          )}{" "}
          {MODES[tournament.game_mode]}, {spaced(tournament.format)}, {tournament.pace}
          {tournament.best_of > 1 && `, best of ${tournament.best_of}`}
        </p>
        <div class="actions">
          <a class="button plain" href={`/tv/${id}`} target="_blank" rel="noopener">
            Open the big screen
          </a>
          <a href={`/t/${id}`} target="_blank" rel="noopener">
            Public bracket
          </a>
        </div>
      </header>
      <div class="stack">
        <Now {...hosting} />
        {status === "open" ? <Entrants {...hosting} /> : <Fixtures {...hosting} />}
      </div>
      <div class="stack">
        <RoomPanel id={id} />
        <RunningOrder {...hosting} />
        {status !== "open" && <Entrants {...hosting} />}
      </div>
      <div class="toast">{outage ? <p role="status">{outage}</p> : alert}</div>
      {question && (
        <Confirmation hosting={hosting} {...question} dismiss={() => setQuestion(undefined)} />
      )}
    </div>
  );
}

/** The page's own polling notices when either way has worked. */
function WayIn({ id }: { id: string }) {
  const [key, setKey] = useState("");
  const { run, alert } = useTask();
  async function unlock() {
    keepHostKey(id, key.replaceAll(/\W/g, ""));
    await asHost(`/api/tournaments/${id}/desk`).catch((error) => {
      keepHostKey(id, "");
      throw error;
    });
  }
  return (
    <>
      <h1>For the host</h1>
      <Gate reason="Only the account that made this event can run it.">
        {() => (
          <p class="panel narrow">
            <span>
              Only the account that made this event can run it. Anyone can{" "}
              <a href={`/t/${id}`}>follow the bracket</a>.
            </span>
          </p>
        )}
      </Gate>
      <details class="panel narrow">
        <summary>Did your agent make this event?</summary>
        <Form submit={() => run(unlock)}>
          <Field label="Its fighter key" value={key} change={setKey} />
          <div class="actions">
            <button type="submit">Run the event</button>
          </div>
          {alert}
        </Form>
      </details>
    </>
  );
}
