// The top of the host's page: what is happening, and the one thing to do next.
import { FighterLabel } from "../parts/fighter-link.tsx";
import { LiveBadge } from "../parts/loaded.tsx";
import type { Meeting } from "../wire.ts";
import { houseSlug, isolated, minutes, roundName } from "../words.ts";
import { type Hosting, nameOf, versus } from "./desk.ts";
import { JoinCode } from "./join-code.tsx";

export function Now(hosting: Hosting) {
  const Body = { open: Entries, running: Running, complete: Finished, cancelled: Cancelled };
  const Shown = Body[hosting.desk.tournament.status];
  return (
    <section class="panel now" aria-label="Now">
      <Shown {...hosting} />
    </section>
  );
}

function Entries({ desk: { tournament, guests, join_url }, seats, control }: Hosting) {
  const awaited = guests.filter((guest) => !guest.agent_id);
  const free = tournament.size - guests.length - [...seats.keys()].filter(houseSlug).length;
  const count = Math.min(
    tournament.size,
    seats.size + guests.filter((it) => it.is_reserve && it.agent_id).length,
  );
  return (
    <>
      <h2>Get everyone in, then start</h2>
      <JoinCode url={join_url}>Entrants scan this, or open the address.</JoinCode>
      <p class="lead" role="status">
        <b>
          {seats.size} of {tournament.size}
        </b>{" "}
        crabs are in.
      </p>
      {awaited.length > 0 && (
        <p>
          No crab has come yet for {awaited.map((guest) => isolated(guest.name)).join(", ")}. If you
          start now, they become reserves.
        </p>
      )}
      <div class="actions">
        <button
          type="button"
          class="big"
          disabled={count < 2}
          onClick={() => control({ action: "start" })}
        >
          {count < 2 ? "Start (needs 2 crabs)" : `Start with ${count} crabs`}
        </button>
        {free > 0 && (
          <button type="button" class="plain" onClick={() => control({ action: "fill" })}>
            Fill free places with house crabs
          </button>
        )}
      </div>
    </>
  );
}

function Running(hosting: Hosting) {
  const { desk, hosted, control } = hosting;
  const { at_once, called, up_next, next_call_at_ms } = hosted;
  const live = desk.tournament.fixtures.filter((fixture) => fixture.live_match_id);
  const [next] = up_next;
  const mayCall = at_once || live.length + called.length === 0;
  return (
    <>
      {live.map(({ number, round, fighters, live_match_id }) => (
        <div key={number} class="step">
          <h2>
            <small>On now · {roundName(round, desk.tournament)}</small>
            {versus(hosting, fighters)}
          </h2>
          <p>
            <a href={`/m/${live_match_id}`} target="_blank" rel="noopener">
              <LiveBadge>Watch</LiveBadge>
            </a>{" "}
            The result goes into the bracket by itself.
          </p>
        </div>
      ))}
      {called.map((meeting) => (
        <ReadyCheck key={meeting.fixture} hosting={hosting} meeting={meeting} />
      ))}
      {next && mayCall && (
        <div class="step">
          <h2>
            <small>Next · {roundName(next.round, desk.tournament)}</small>
            {at_once && up_next.length > 1
              ? "Every match that can be played"
              : versus(hosting, next.fighters)}
          </h2>
          <div class="actions">
            <button type="button" class="big" onClick={() => control({ action: "next" })}>
              {at_once && up_next.length > 1 ? "Call the matches" : "Call the match"}
            </button>
            {next_call_at_ms && (
              <p>It is called by itself in {minutes(next_call_at_ms - Date.now())}.</p>
            )}
          </div>
        </div>
      )}
      {next && !mayCall && <p class="quiet">After this: {versus(hosting, next.fighters)}.</p>}
    </>
  );
}

function ReadyCheck({ hosting, meeting }: { hosting: Hosting; meeting: Meeting }) {
  const { desk, hosted, seats, control } = hosting;
  const { fixture, round, fighters, ready } = meeting;
  const other = hosted.at_once ? undefined : hosted.up_next[0];
  const awaited = fighters.filter((_, side) => !ready[side]).map((id) => nameOf(hosting, id));
  return (
    <div class="step">
      <h2>
        <small>Ready check · {roundName(round, desk.tournament)}</small>
        {awaited.length ? `Waiting for ${awaited.join(" and ")}` : "Waiting for room in the arena"}
      </h2>
      <ul class="rows">
        {fighters.map((id, side) => (
          <li key={id}>
            <div class="fighter-link">
              <FighterLabel
                of={{ agent_id: id, display_name: seats.get(id)?.display_name ?? id }}
              />
            </div>
            <span class={ready[side] ? "badge ready" : "badge hot"}>
              {ready[side] ? "Ready" : "Not ready"}
            </span>
          </li>
        ))}
      </ul>
      <p>
        Call them up. They type <b>ready</b> in their chat, or press <b>I'm ready</b> on their join
        page. The match starts once both have.
      </p>
      <div class="actions">
        {other && (
          <button
            type="button"
            class="plain"
            onClick={() => control({ action: "next", fixture: other.fixture })}
          >
            Play another match first
          </button>
        )}
        {fighters
          .filter((_, side) => ready[side])
          .map((fighter) => (
            <button
              key={fighter}
              type="button"
              class="plain"
              onClick={() => control({ action: "walkover", fixture, fighter })}
            >
              Walkover to {nameOf(hosting, fighter)}
            </button>
          ))}
      </div>
    </div>
  );
}

function Finished(hosting: Hosting) {
  const { winner } = hosting.desk.tournament;
  return (
    <>
      <h2>
        {winner ? `${nameOf(hosting, winner)} is the champion` : "It is over, with no champion"}
      </h2>
      <p>You can still repair a result for an hour, or until you close the event.</p>
      <div class="actions">
        <button type="button" class="big" onClick={() => hosting.control({ action: "close" })}>
          Close the event
        </button>
      </div>
    </>
  );
}

function Cancelled() {
  return <h2>This event is cancelled</h2>;
}
