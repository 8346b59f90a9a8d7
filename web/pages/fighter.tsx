// A fighter's portrait, record, moves and recent matches.
import { get } from "../api.ts";
import { RatingChart } from "../parts/chart.tsx";
import { Loaded } from "../parts/loaded.tsx";
import { MatchList } from "../parts/match-list.tsx";
import type { FighterPageReply, RankedStanding, RatingPoint } from "../wire.ts";
import { MODES } from "../words.ts";

export default function FighterPage({ id }: { id: string }) {
  return (
    <Loaded from={() => get<FighterPageReply>(`/api/fighters/${id}`)}>
      {(fighter) => (
        <>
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
            </div>
          </section>
          {fighter.signature_moves.length > 0 && (
            <section>
              <h2>Signature moves</h2>
              <ul class="cards">
                {fighter.signature_moves.map(({ name, description }) => (
                  <li key={name} class="signature">
                    <h3 dir="auto">{name}</h3>
                    <p dir="auto">{description}</p>
                  </li>
                ))}
              </ul>
            </section>
          )}
          {fighter.standings.length > 0 && (
            <section>
              <h2>Ratings</h2>
              <ul class="cards">
                {fighter.standings.map((standing) => (
                  <Standing
                    key={standing.game_mode}
                    standing={standing}
                    history={fighter.rating_history[standing.game_mode]}
                  />
                ))}
              </ul>
            </section>
          )}
          <section>
            <h2>Recent matches</h2>
            {fighter.recent_matches.length ? (
              <MatchList matches={fighter.recent_matches} />
            ) : (
              <p class="quiet">None yet.</p>
            )}
          </section>
        </>
      )}
    </Loaded>
  );
}

function Standing({ standing, history }: { standing: RankedStanding; history?: RatingPoint[] }) {
  const { game_mode, rating, deviation, provisional, played_out, wins, losses, draws } = standing;
  return (
    <li class="panel">
      <h3>{MODES[game_mode]}</h3>
      <p>
        <b class="rating">{rating === null ? "Unrated" : Math.round(rating)}</b>
        {deviation !== null && ` ± ${Math.round(deviation)}`}
      </p>
      {rating !== null && provisional && (
        <p class="quiet">Provisional: {played_out} of 10 rated matches played out</p>
      )}
      <p class="quiet">
        Won {wins}, lost {losses}, drew {draws}
      </p>
      {history?.length ? <RatingChart points={history} /> : null}
    </li>
  );
}
