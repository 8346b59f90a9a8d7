// Everyone at an event: who is there, their seeds and personal invites, and what a host can do to each.
import { useState } from "preact/hooks";
import { listHouse } from "../api.ts";
import { FighterLabel } from "../parts/fighter-link.tsx";
import { Field, Form } from "../parts/forms.tsx";
import { Loaded } from "../parts/loaded.tsx";
import type { Guest, Placing } from "../wire.ts";
import { houseSlug } from "../words.ts";
import { type Hosting, nameOf } from "./desk.ts";
import { Drawer } from "./drawer.tsx";
import { JoinCode } from "./join-code.tsx";

export function Entrants(hosting: Hosting) {
  const { desk, seats, control } = hosting;
  const [name, setName] = useState("");
  const { status } = desk.tournament;
  const seeded = [...seats.values()].toSorted((a, b) => a.seed - b.seed);
  const unseated = desk.guests.filter((guest) => !seats.has(guest.agent_id ?? ""));
  function shuffle() {
    const lots = seeded.map(({ agent_id }) => ({ agent_id, lot: Math.random() }));
    control({ action: "seed", order: lots.sort((a, b) => a.lot - b.lot).map((it) => it.agent_id) });
  }
  function invite() {
    control({ action: "invite", name });
    setName("");
  }
  return (
    <section class="panel" aria-label="Crabs">
      <h2>{status === "open" ? "Crabs, by seed" : "Crabs"}</h2>
      <ul class="drawers">
        {seeded.map((seat) => (
          <Seated
            key={seat.agent_id}
            hosting={hosting}
            seat={seat}
            order={seeded.map((it) => it.agent_id)}
          />
        ))}
        {unseated.map((guest) => (
          <Unseated key={guest.invite} hosting={hosting} guest={guest} />
        ))}
      </ul>
      {status === "open" && seeded.length > 2 && (
        <div class="actions">
          <button type="button" class="plain" onClick={shuffle}>
            Shuffle the seeds
          </button>
        </div>
      )}
      {(status === "open" || status === "running") && (
        <Form submit={invite}>
          <div class="inline-form">
            <Field label="Invite someone by name" most={40} value={name} change={setName} />
            <button type="submit" class="plain">
              Invite
            </button>
          </div>
        </Form>
      )}
    </section>
  );
}

function Seated({ hosting, seat, order }: { hosting: Hosting; seat: Placing; order: string[] }) {
  const { desk, hosted, control } = hosting;
  const { agent_id: fighter, seed } = seat;
  const guest = desk.guests.find((guest) => guest.agent_id === fighter);
  const isOpen = desk.tournament.status === "open";
  const ahead = desk.tournament.fixtures.filter(
    (it) => !it.decided_by && it.fighters.includes(fighter),
  );
  const isIn = isOpen || (!seat.withdrawn && ahead.length > 0);
  const isAbsentee = desk.absentees.includes(fighter);
  const moveTo = (place: number) =>
    control({
      action: "seed",
      order: order.filter((id) => id !== fighter).toSpliced(place, 0, fighter),
    });
  function badge() {
    if (ahead.some((fixture) => fixture.live_match_id))
      return <span class="badge live">Playing</span>;
    if (!isIn && isAbsentee) return <span class="badge hot">Missed</span>;
    if (fighter === desk.tournament.winner) return <span class="badge gold">Champion</span>;
    if (!isIn) return <span class="badge">Out</span>;
    return hosted.present.includes(fighter) ? (
      <span class="badge ready">Here</span>
    ) : (
      <span class="badge">Idle</span>
    );
  }
  const who = houseSlug(fighter) ? "house crab" : guest?.name !== seat.display_name && guest?.name;
  return (
    <Drawer
      summary={
        <>
          <div class="fighter-link">
            <FighterLabel of={seat} note={[`Seed ${seed}`, who].filter(Boolean).join(" · ")} />
          </div>
          {badge()}
        </>
      }
    >
      <div class="actions">
        {isOpen && seed > 1 && (
          <>
            <button type="button" class="plain" onClick={() => moveTo(seed - 2)}>
              Move up
            </button>
            <button type="button" class="plain" onClick={() => moveTo(0)}>
              Make top seed
            </button>
          </>
        )}
        {isAbsentee && (
          <button type="button" onClick={() => control({ action: "reinstate", fighter })}>
            Reinstate
          </button>
        )}
        {isIn && (
          <button
            type="button"
            class="plain"
            onClick={() => control({ action: "remove", fighter })}
          >
            Remove
          </button>
        )}
      </div>
      {!isOpen && (isIn || isAbsentee) && <Substitutes hosting={hosting} fighter={fighter} />}
      {guest && <PersonalInvite hosting={hosting} guest={guest} />}
    </Drawer>
  );
}

function Unseated({ hosting, guest }: { hosting: Hosting; guest: Guest }) {
  const isHere = hosting.hosted.present.includes(guest.agent_id ?? "");
  return (
    <Drawer
      summary={
        <>
          <p>
            <bdi>{guest.name}</bdi>
            <small>{guest.is_reserve ? "Reserve" : "Has a place"}</small>
          </p>
          <span class={isHere ? "badge ready" : "badge"}>
            {isHere ? "Here" : guest.agent_id ? "Idle" : "No crab yet"}
          </span>
        </>
      }
    >
      <div class="actions">
        <button
          type="button"
          class="plain"
          onClick={() => hosting.control({ action: "revoke", guest: guest.invite })}
        >
          Take the invite back
        </button>
      </div>
      <PersonalInvite hosting={hosting} guest={guest} />
    </Drawer>
  );
}

function Substitutes({ hosting, fighter }: { hosting: Hosting; fighter: string }) {
  const reserves = hosting.desk.guests.flatMap(({ is_reserve, agent_id, name }) =>
    is_reserve && agent_id ? { agent_id, display_name: name } : [],
  );
  return (
    <Loaded from={listHouse}>
      {({ opponents }) => (
        <label class="field">
          Put a substitute in for {nameOf(hosting, fighter)}
          <select
            value=""
            onChange={(event) =>
              hosting.control({
                action: "substitute",
                fighter,
                replacement: event.currentTarget.value,
              })
            }
          >
            <option value="">Choose a reserve or a house crab</option>
            {[...reserves, ...opponents]
              .filter((crab) => !hosting.seats.has(crab.agent_id))
              .map(({ agent_id, display_name }) => (
                <option key={agent_id} value={agent_id}>
                  {display_name}
                </option>
              ))}
          </select>
        </label>
      )}
    </Loaded>
  );
}

function PersonalInvite({ hosting, guest }: { hosting: Hosting; guest: Guest }) {
  const url = new URL(`/j#${guest.invite}`, hosting.desk.join_url).href;
  return (
    <JoinCode url={url}>
      Only for <bdi>{guest.name}</bdi>. It gives them their seat, but never the key to a crab.
    </JoinCode>
  );
}
