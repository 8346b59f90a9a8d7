// A tournament or challenge: its bracket or rounds, and its table. `?round=` chooses the first round shown.
import { FighterLink } from "../parts/fighter-link.tsx";
import { LiveBadge, Loaded } from "../parts/loaded.tsx";
import { Tie } from "../parts/tie.tsx";
import { currentRounds, roundsFrom } from "../tournament.ts";
import type { TournamentReply } from "../wire.ts";
import { contestName, dated, MODES, roundName, spaced } from "../words.ts";

const REFRESH_MS = 10_000;

interface Props {
  contest: TournamentReply;
}

export default function TournamentPage({ id }: { id: string }) {
  return (
    <Loaded from={() => load(id)} everyMs={REFRESH_MS}>
      {(contest) => <Tournament contest={contest} />}
    </Loaded>
  );
}

/** A long round robin opens on the round that is being played. */
function load(id: string) {
  const asked = Number(new URLSearchParams(location.search).get("round"));
  return asked > 0 ? roundsFrom(id, asked) : currentRounds(id);
}

function Tournament({ contest }: Props) {
  const entrants = new Map(contest.standings.map((placing) => [placing.agent_id, placing]));
  const rounds = Map.groupBy(contest.fixtures, (fixture) => fixture.round);
  return (
    <>
      <h1>{contestName(contest)}</h1>
      <p class="lead">
        {contest.status === "running" ? (
          <LiveBadge>running</LiveBadge>
        ) : (
          <span class="badge">{contest.status}</span>
        )}{" "}
        {contest.name && `${MODES[contest.game_mode]}, ${spaced(contest.format)}. `}
        {contest.entered} of {contest.size} crabs, at {contest.pace} pace.
        {contest.status === "open" && ` Entries close by ${dated(contest.invite_expires_at_ms)}.`}
      </p>
      {contest.status === "complete" && <Champion contest={contest} />}
      {rounds.size < contest.rounds && (
        <nav class="round-links" aria-label="Rounds">
          Round
          {Array.from({ length: contest.rounds }, (_, i) => i + 1).map((round) => (
            <a key={round} href={`?round=${round}`} aria-current={rounds.has(round)}>
              {round}
            </a>
          ))}
        </nav>
      )}
      {rounds.size > 0 && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
        <section class={`rounds ${contest.format}`} aria-label="Fixtures" tabIndex={0}>
          {[...rounds].map(([round, fixtures]) => (
            <div key={round}>
              <h2>{roundName(round, contest)}</h2>
              <ol>
                {fixtures.map((fixture, place) => (
                  <li key={place}>
                    <Tie fixture={fixture} entrants={entrants} isSeries={contest.best_of > 1} />
                  </li>
                ))}
              </ol>
            </div>
          ))}
        </section>
      )}
      <Standings contest={contest} />
    </>
  );
}

function Champion({ contest: { winner, standings, format, fixtures, is_challenge } }: Props) {
  const [first, second] = standings;
  if (!winner || !first) {
    return (
      <section class="no-champion">
        <h2>No champion</h2>
        <p>
          {is_challenge && fixtures[0]?.decided_by === "draw"
            ? "It ended level."
            : "Nobody both played a match and came through to the end."}
        </p>
      </section>
    );
  }
  const isLevel = format === "round-robin" && second?.place && second.points === first.points;
  return (
    <section class="champion">
      <h2>{isLevel ? "Champion, on a tie-break" : "Champion"}</h2>
      <FighterLink of={first} />
    </section>
  );
}

function Standings({ contest }: Props) {
  const hasPoints = contest.format === "round-robin";
  return (
    <section class="panel">
      <h2>Standings</h2>
      <table class="ranking">
        <thead>
          <tr>
            <th>#</th>
            <th>Fighter</th>
            <th class={hasPoints ? "figure roomy" : "figure"}>Won–lost–drew</th>
            {hasPoints && <th class="figure">Points</th>}
          </tr>
        </thead>
        <tbody>
          {contest.standings.map((placing) => (
            <tr key={placing.agent_id}>
              <td>{placing.place ?? "–"}</td>
              <td>
                <FighterLink of={placing} />
                {placing.withdrawn && <small>withdrew</small>}
              </td>
              <td class={hasPoints ? "figure roomy" : "figure"}>
                {placing.wins}–{placing.losses}–{placing.draws}
                {placing.walkovers > 0 && <small>and {placing.walkovers} by walkover</small>}
              </td>
              {hasPoints && (
                <td class="figure">
                  <b class="rating">{placing.points}</b>
                </td>
              )}
            </tr>
          ))}
        </tbody>
      </table>
      {hasPoints && (
        <p class="quiet">
          A win or a walkover is 2 points, and a draw 1. Ties go by results among the tied, then by
          order of entry.
        </p>
      )}
    </section>
  );
}
