// How an event's matches follow one another, and the host's other settings.
import { Choice } from "../parts/choice.tsx";
import { minutes } from "../words.ts";
import type { Hosting } from "./desk.ts";
import { JoinCode } from "./join-code.tsx";

const ORDERS = { one_at_a_time: "One at a time", all_at_once: "All at once" };
const PAUSES: Record<string, string> = {
  null: "Until I call the next",
  60: "1 minute",
  0: "No pause",
};

export function RunningOrder({
  desk,
  hosted: { at_once, pause_seconds, decided_by },
  control,
}: Hosting) {
  const { status, size, game_mode } = desk.tournament;
  if (status !== "open" && status !== "running") return null;
  return (
    <section class="panel">
      <h2>Running order</h2>
      <Choice
        legend="Matches"
        options={["one_at_a_time", "all_at_once"]}
        value={at_once ? "all_at_once" : "one_at_a_time"}
        onChange={(action) => control({ action })}
        show={(action) => ORDERS[action]}
      />
      <Choice
        legend="Pause between matches"
        options={[...new Set(["null", "60", "0", `${pause_seconds}`])]}
        value={`${pause_seconds}`}
        onChange={(pause) =>
          control(
            pause === "null" ? { action: "pause" } : { action: "resume", pause_seconds: +pause },
          )
        }
        show={(pause) => PAUSES[pause] ?? minutes(+pause * 1_000)}
      />
      {game_mode === "rap-battle" && (
        <Choice
          legend="Who decides"
          options={["judge", "room"]}
          value={decided_by}
          onChange={(decided_by) => control({ action: "decide", decided_by })}
          show={(it) => `The ${it}`}
        />
      )}
      {decided_by === "room" && (
        <p class="quiet">
          The room votes on the battle that is on the big screen
          {at_once && ", so play one at a time"}. The judge settles a tie.
        </p>
      )}
      {status === "open" ? (
        <label class="field">
          Places
          <select
            value={size}
            onChange={(event) => control({ action: "resize", size: event.currentTarget.value })}
          >
            {Array.from({ length: 63 }, (_, i) => (
              <option key={i}>{i + 2}</option>
            ))}
          </select>
        </label>
      ) : (
        <details>
          <summary>Let a latecomer in as a reserve</summary>
          <JoinCode url={desk.join_url}>Once they have a crab, put it in as a substitute.</JoinCode>
        </details>
      )}
      <div class="actions">
        <button type="button" class="plain" onClick={() => control({ action: "cancel" })}>
          Cancel the event
        </button>
      </div>
    </section>
  );
}
