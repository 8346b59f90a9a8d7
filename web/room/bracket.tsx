// The standings on the screen. Sixteen crabs fit at once, and more take turns by `page`.
import type { Fixture, TournamentReply } from "../wire.ts";
import { roundName } from "../words.ts";
import { Crab, Name, nameIn } from "./cards.tsx";
import { type Slotted, withoutSpoilers } from "./running-order.ts";
import type { Scores } from "./scores.ts";

const ROUNDS_SHOWN = 4;
const CRABS_SHOWN = 2 ** ROUNDS_SHOWN;
const NOTES: Record<string, string> = { walkover: "Walkover", seeding: "On seeding" };

interface Props {
  contest: TournamentReply;
  page: number;
}

interface BracketProps extends Props {
  ahead: Slotted[];
  next?: Pick<Fixture, "fighters">;
  scores: Map<string, Scores>;
}

export function Bracket({ contest, ahead, next, scores, page }: BracketProps) {
  const fixtures = withoutSpoilers(contest.fixtures, ahead);
  const current = fixtures.find(({ decided_by }) => !decided_by)?.round ?? contest.rounds;
  const first = Math.max(1, Math.min(current, contest.rounds - ROUNDS_SHOWN + 1));
  const rounds = [...Map.groupBy(fixtures, ({ round }) => round)].slice(first - 1);
  const parts = 2 ** Math.max(0, rounds.length - ROUNDS_SHOWN);
  const isNext = ({ fighters }: Fixture) => `${fighters}` === `${next?.fighters}`;
  return (
    <section class="card bracket" aria-label="Bracket">
      {rounds.slice(0, ROUNDS_SHOWN).map(([round, all]) => {
        const size = all.length / parts;
        const start = (page % parts) * size;
        return (
          <div key={round}>
            <h2>{roundName(round, contest)}</h2>
            <ol>
              {all.slice(start, start + size).map((fixture, place) => (
                <li key={place} class={fixture.decided_by === "bye" ? "bye" : undefined}>
                  <Pairing {...{ contest, fixture, scores }} isNext={isNext(fixture)} />
                </li>
              ))}
            </ol>
          </div>
        );
      })}
    </section>
  );
}

interface PairingProps extends Pick<BracketProps, "contest" | "scores"> {
  fixture: Fixture;
  isNext: boolean;
}

function Pairing({ contest, fixture, scores, isNext }: PairingProps) {
  const { fighters, winner, matches, decided_by, live_match_id, number } = fixture;
  const last = scores.get(matches.at(-1)?.match_id ?? "");
  const isSeries = contest.best_of > 1;
  const repair = contest.hosted?.repairs.findLast(({ fixtures }) => fixtures.includes(number));
  const doing = live_match_id ? "Live" : isNext && "Next";
  const how = NOTES[decided_by ?? ""] ?? (last?.isVoted && !isSeries ? "Votes" : repair?.kind);
  return (
    <div class={doing ? "pairing on" : "pairing"}>
      {fighters.map((id, side) => (
        <p key={side} class={id && winner ? (id === winner ? "won" : "lost") : undefined}>
          {id && <Crab id={id} />}
          <Name text={nameIn(contest, id)} />
          <b>
            {isSeries ? matches.length > 0 && fixture.score[side] : last?.figures.get(id ?? "")}
          </b>
        </p>
      ))}
      {(doing || how) && <span class={doing ? "badge hot" : "badge"}>{doing || how}</span>}
    </div>
  );
}

export function Table({ contest, page }: Props) {
  const start = (page % Math.ceil(contest.standings.length / CRABS_SHOWN)) * CRABS_SHOWN;
  const rows = contest.standings.slice(start, start + CRABS_SHOWN);
  return (
    <section class="card points">
      <h1>Standings</h1>
      <ol
        style={{
          "--rows": rows.length > CRABS_SHOWN / 2 ? Math.ceil(rows.length / 2) : rows.length,
        }}
      >
        {rows.map(({ agent_id, display_name, place, wins, losses, draws, points }) => (
          <li key={agent_id}>
            <span>{place ?? "–"}</span>
            <Crab id={agent_id} />
            <Name text={display_name} />
            <small>
              {wins}–{losses}–{draws}
            </small>
            <b>{points}</b>
          </li>
        ))}
      </ol>
    </section>
  );
}
