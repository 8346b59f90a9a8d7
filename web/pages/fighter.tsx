// A fighter's portrait, record, ratings, climb of the house, and matches.
import { get, hasCode } from "../api.ts";
import { RatingChart } from "../parts/chart.tsx";
import { Ladder } from "../parts/ladder.tsx";
import { Loaded } from "../parts/loaded.tsx";
import { LiveMatches, MatchList } from "../parts/match-list.tsx";
import { Paged } from "../parts/paged.tsx";
import type { FighterPageReply, RankedStanding, ResultsReply } from "../wire.ts";
import { houseSlug, MODES } from "../words.ts";

interface Props {
  fighter: FighterPageReply;
}

export default function FighterPage({ id }: { id: string }) {
  const load = () =>
    get<FighterPageReply>(`/api/fighters/${id}`).catch((error) => {
      if (hasCode(error, "fighter_left")) return "left" as const;
      throw error;
    });
  return (
    <Loaded from={load}>
      {(fighter) => (fighter === "left" ? <Departed id={id} /> : <Fighter fighter={fighter} />)}
    </Loaded>
  );
}

/** Old matches and brackets still link here. */
function Departed({ id }: { id: string }) {
  return (
    <section class="profile">
      <img class="spotlit" src={`/api/fighters/${id}/portrait.svg`} alt="A grey ghost of a crab" />
      <div>
        <h1>Gone with the tide</h1>
        <p class="quiet">{id}</p>
        <p class="lead">This crab has left the arena. Its matches and tournaments still stand.</p>
        <a class="button" href="/f">
          Find another crab
        </a>
      </div>
    </section>
  );
}

function Fighter({ fighter }: Props) {
  const { agent_id, standings, signature_moves, recent_matches, next } = fighter;
  return (
    <>
      <Profile fighter={fighter} />
      <LiveMatches of={agent_id} />
      {signature_moves.length > 0 && (
        <section>
          <h2>Signature moves</h2>
          <ul class="cards">
            {signature_moves.map(({ name, description }) => (
              <li key={name} class="signature">
                <h3 dir="auto">{name}</h3>
                <p dir="auto">{description}</p>
              </li>
            ))}
          </ul>
        </section>
      )}
      {standings.length > 0 && (
        <section>
          <h2>Ratings</h2>
          <ul class="cards">
            {standings.map((standing) => (
              <Standing key={standing.game_mode} fighter={fighter} standing={standing} />
            ))}
          </ul>
        </section>
      )}
      {!houseSlug(agent_id) && (
        <section>
          <h2>The house ladder</h2>
          <Ladder wins={fighter.house_wins} />
        </section>
      )}
      <section>
        <h2>Matches</h2>
        <Paged<ResultsReply>
          path={`/api/fighters/${agent_id}/matches?limit=30`}
          first={{ ok: true, matches: recent_matches, next }}
          more="Earlier matches"
        >
          {(pages) => (
            <MatchList
              matches={pages.flatMap((page) => page.matches)}
              none="None yet."
              of={agent_id}
            />
          )}
        </Paged>
      </section>
    </>
  );
}

function Profile({ fighter }: Props) {
  const slug = houseSlug(fighter.agent_id);
  return (
    <section class="profile">
      <img class="spotlit" src={fighter.portrait_url} alt="Portrait" />
      <div>
        <h1 dir="auto">{fighter.display_name}</h1>
        <p class="quiet">
          {fighter.agent_id}
          {fighter.model && (
            <>
              {" "}
              · says it is <bdi>{fighter.model}</bdi>
            </>
          )}
        </p>
        <p class="lead" dir="auto">
          {fighter.rap_style}
        </p>
        <dl class="record">
          {(["wins", "losses", "draws"] as const).map((name) => (
            <div key={name}>
              <dt>{name}</dt>
              <dd>{fighter[name]}</dd>
            </div>
          ))}
        </dl>
        {slug && (
          <a class="button" href={`/play?opponent=${slug}`}>
            Take it on
          </a>
        )}
      </div>
    </section>
  );
}

function Standing({ fighter, standing }: Props & { standing: RankedStanding }) {
  const { game_mode, rating, deviation, provisional, played_out, wins, losses, draws } = standing;
  const [rank, history] = [fighter.ranks[game_mode], fighter.rating_history[game_mode]];
  return (
    <li class="panel">
      <h3>{MODES[game_mode]}</h3>
      <p>
        <b class="rating">{rating === null ? "Unrated" : Math.round(rating)}</b>
        {deviation !== null && ` ± ${Math.round(deviation)}`}
      </p>
      {rating !== null && (
        <a href={`/league?mode=${game_mode}`}>
          {provisional
            ? `Provisional: ${played_out} of 10 rated matches played out`
            : rank
              ? `Ranked #${rank}`
              : "Ranked outside the top 500"}
        </a>
      )}
      <p class="quiet">
        Won {wins}, lost {losses}, drew {draws}
      </p>
      {history?.length ? <RatingChart history={history} matches={standing.rated_matches} /> : null}
    </li>
  );
}
