// A tournament or challenge: its bracket or rounds, and its table.
import { get } from "../api.ts";
import { FighterLink } from "../parts/fighter-link.tsx";
import { Loaded } from "../parts/loaded.tsx";
import type { DecidedBy, Fixture, Placing, TournamentReply } from "../wire.ts";
import { contestName, dated } from "../words.ts";

const REFRESH_MS = 10_000;
const LAST_ROUNDS = ["Final", "Semi-finals", "Quarter-finals"];
const NOTES: Record<DecidedBy, string> = {
  play: "",
  bye: "",
  draw: "Drawn",
  walkover: "Walkover",
  seeding: "On seeding",
};

export default function TournamentPage({ id }: { id: string }) {
  return (
    <Loaded from={() => get<TournamentReply>(`/api/tournaments/${id}`)} everyMs={REFRESH_MS}>
      {(contest) => <Tournament contest={contest} />}
    </Loaded>
  );
}

function Tournament({ contest }: { contest: TournamentReply }) {
  const entrants = new Map(contest.standings.map((placing) => [placing.agent_id, placing]));
  const rounds = [...Map.groupBy(contest.fixtures, (fixture) => fixture.round)];
  const champion = entrants.get(contest.winner ?? "");
  const isKnockout = contest.format === "knockout";
  return (
    <>
      <h1>{contestName(contest)}</h1>
      <p class="lead">
        <span class={contest.status === "running" ? "badge live" : "badge"}>{contest.status}</span>{" "}
        {contest.entered} of {contest.size} crabs, at {contest.pace} pace.
        {contest.status === "open" && ` Entries close by ${dated(contest.invite_expires_at_ms)}.`}
      </p>
      {champion && (
        <section class="champion">
          <h2>Champion</h2>
          <FighterLink of={champion} />
        </section>
      )}
      {rounds.length > 0 && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
        <section class={`rounds ${contest.format}`} aria-label="Fixtures" tabIndex={0}>
          {rounds.map(([round, fixtures], i) => (
            <div key={round}>
              <h2>{(isKnockout && LAST_ROUNDS[rounds.length - 1 - i]) || `Round ${round}`}</h2>
              <ol>
                {fixtures.map((fixture, place) => (
                  <li key={place}>
                    <Tie fixture={fixture} entrants={entrants} />
                  </li>
                ))}
              </ol>
            </div>
          ))}
        </section>
      )}
      <section class="panel">
        <h2>Standings</h2>
        <table class="ranking">
          <thead>
            <tr>
              <th>#</th>
              <th>Fighter</th>
              <th class="figure roomy">Won–lost–drew</th>
              <th class="figure">Points</th>
            </tr>
          </thead>
          <tbody>
            {contest.standings.map((placing, i) => (
              <tr key={placing.agent_id}>
                <td>{i + 1}</td>
                <td>
                  <FighterLink of={placing} />
                </td>
                <td class="figure roomy">
                  {placing.wins}–{placing.losses}–{placing.draws}
                </td>
                <td class="figure">
                  <b class="rating">{placing.points}</b>
                  {placing.withdrawn && <small>withdrew</small>}
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </section>
    </>
  );
}

function Tie({ fixture, entrants }: { fixture: Fixture; entrants: Map<string, Placing> }) {
  const { fighters, winner, decided_by, matches, live_match_id } = fixture;
  return (
    <div class="tie">
      {fighters.map((id, side) => {
        const entrant = entrants.get(id ?? "");
        const hasWon = id !== null && id === winner;
        return (
          <p key={side} class={hasWon ? "won" : ""}>
            {entrant ? <FighterLink of={entrant} /> : <i>{decided_by ? "Bye" : "To be decided"}</i>}
            {hasWon && <span class="badge gold">Won</span>}
          </p>
        );
      })}
      <p class="links">
        {decided_by && NOTES[decided_by]}
        {matches.map(({ match_id }, i) => (
          <a key={match_id} href={`/m/${match_id}`}>
            Replay {matches.length > 1 && i + 1}
          </a>
        ))}
        {live_match_id && (
          <a class="badge live" href={`/m/${live_match_id}`}>
            Watch live
          </a>
        )}
      </p>
    </div>
  );
}
