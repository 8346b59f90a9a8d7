// The bracket as a list, in which each fixture can be called or repaired.
import type { Fixture } from "../wire.ts";
import { ENDINGS, roundName, spaced } from "../words.ts";
import { type Hosting, nameOf, versus } from "./desk.ts";
import { Drawer } from "./drawer.tsx";

export function Fixtures(hosting: Hosting) {
  const { tournament } = hosting.desk;
  const meetings = tournament.fixtures.filter(
    (it) => it.decided_by !== "bye" && it.fighters.some(Boolean),
  );
  return (
    <section class="panel" aria-label="Fixtures">
      <h2>Fixtures</h2>
      <p class="quiet">
        Open one to replay it or give a walkover. You are asked before anything is undone.
      </p>
      {[...Map.groupBy(meetings, (fixture) => fixture.round)].map(([round, fixtures]) => (
        <div key={round}>
          <h3>{roundName(round, tournament)}</h3>
          <ul class="drawers">
            {fixtures.map((fixture) => (
              <Row key={fixture.number} hosting={hosting} fixture={fixture} />
            ))}
          </ul>
        </div>
      ))}
    </section>
  );
}

function Row({ hosting, fixture }: { hosting: Hosting; fixture: Fixture }) {
  const { desk, hosted, seats, control } = hosting;
  const { number, fighters, matches, live_match_id, winner, decided_by } = fixture;
  const pair = fighters.every(Boolean) ? fighters.flatMap((id) => id ?? []) : [];
  const present = pair.filter((id) => !seats.get(id)?.withdrawn);
  const isCalled = hosted.called.some((meeting) => meeting.fixture === number);
  const hasBegun = decided_by || live_match_id || matches.length > 0;
  const repair = hosted.repairs.findLast((it) => it.fixtures.includes(number));
  const act = (action: string, label: string, fighter?: string) => (
    <button
      key={label}
      type="button"
      class="plain"
      onClick={() => control({ action, fixture: number, fighter })}
    >
      {label}
    </button>
  );
  return (
    <Drawer
      summary={
        <>
          <p>
            {versus(hosting, fighters)}
            <small>
              {[standing(hosting, fixture), repair && `repaired (${repair.kind})`]
                .filter(Boolean)
                .join(" · ")}
            </small>
          </p>
          {live_match_id && <span class="badge live">On now</span>}
          {isCalled && <span class="badge gold">Called</span>}
        </>
      }
    >
      <div class="actions">
        {pair.length === 0 && <p class="quiet">This waits for an earlier fixture.</p>}
        {pair.length > 0 &&
          !decided_by &&
          !live_match_id &&
          !isCalled &&
          act("next", "Call this match")}
        {decided_by &&
          pair
            .filter((id) => desk.absentees.includes(id))
            .map((id) => act("reinstate", `Reinstate ${nameOf(hosting, id)}`, id))}
        {hasBegun && present.length === 2 && act("replay", "Replay")}
        {present
          .filter((id) => id !== winner)
          .map((id) => act("walkover", `Walkover to ${nameOf(hosting, id)}`, id))}
      </div>
    </Drawer>
  );
}

/** How a fixture stands, in a few words. */
export function standing(hosting: Hosting, { winner, decided_by, matches, score }: Fixture) {
  const tally = hosting.desk.tournament.best_of > 1 && matches.length > 0 && score.join("–");
  const [last] = matches.slice(-1);
  if (!decided_by) return tally || "";
  if (!winner) return decided_by === "draw" ? ENDINGS.draw : ENDINGS.no_contest;
  const how =
    decided_by === "play" && last
      ? tally || ENDINGS[last.outcome_reason]
      : `by ${spaced(decided_by)}`;
  return `${nameOf(hosting, winner)} won ${how}`;
}
