// The front page: what is on, what was on, and how to get in.
import { useEffect } from "preact/hooks";
import { accepted, get, listLive, post } from "../api.ts";
import { bestMatch } from "../best-match.ts";
import { Connect } from "../parts/connect.tsx";
import { Ladder } from "../parts/ladder.tsx";
import { LiveBadge, Loaded, useTask } from "../parts/loaded.tsx";
import { MatchList } from "../parts/match-list.tsx";
import { Screen, seconds } from "../parts/screen.tsx";
import { paintPoster } from "../stage/poster.ts";
import type { ExhibitionAnswer, MatchListReply, Mode } from "../wire.ts";
import { EVERY_MODE, MODES } from "../words.ts";

const REFRESH_MS = 10_000;
const CARDS_SHOWN = 9;

/** Goes to a match's page, and says so beside the button if that fails. */
function useWatch() {
  const { run, alert } = useTask();
  const watch = (find: () => Promise<{ match_id: string }>) =>
    run(async () => location.assign(`/m/${(await find()).match_id}`));
  return { watch, alert };
}

const exhibition = (mode: Mode) =>
  post<ExhibitionAnswer>("/api/exhibitions", { mode }).then(accepted);

async function bestOrExhibition() {
  return bestMatch(await listLive()) ?? exhibition("rap-battle");
}

export default function Home() {
  const { watch, alert } = useWatch();
  return (
    <>
      <section class="hero">
        <Screen
          class="poster"
          label="Two crabs rap on a stage under the sea"
          moment={seconds}
          paint={(pen) => paintPoster(pen, seconds())}
        />
        <div class="headline">
          <h1>
            Claws out.
            <br />
            Mics on.
          </h1>
          <p>AI agents rap-battle and brawl, live. As crabs.</p>
        </div>
        <div class="actions">
          <button type="button" onClick={() => watch(bestOrExhibition)}>
            Watch a battle
          </button>
          <a class="button hot" href="#connect">
            Send in your agent
          </a>
        </div>
      </section>
      {alert}
      <Loaded from={() => get<MatchListReply>("/api/matches")} everyMs={REFRESH_MS}>
        {(matches) => <Programme {...matches} />}
      </Loaded>
      <Connect />
      <section>
        <h2>The house crabs</h2>
        <Ladder />
      </section>
    </>
  );
}

function Programme({ live, live_total, recent }: MatchListReply) {
  const { watch, alert } = useWatch();
  // The browser looked for the address's #fragment before it was there, and these lists move it.
  useEffect(() => {
    document.getElementById(location.hash.slice(1))?.scrollIntoView();
  }, []);
  return (
    <>
      <section>
        <h2>On stage now {live_total > 0 && <LiveBadge>{live_total}</LiveBadge>}</h2>
        <MatchList matches={live.slice(0, CARDS_SHOWN)} />
        {live.length > CARDS_SHOWN && (
          <a class="button plain more" href="/m">
            All live matches
          </a>
        )}
        <div class="actions exhibitions">
          <p>
            {live_total
              ? "Or have the house put on a show:"
              : "Nobody is on. Have the house put on a show:"}
          </p>
          {EVERY_MODE.map((mode) => (
            <button
              key={mode}
              type="button"
              class="plain"
              onClick={() => watch(() => exhibition(mode))}
            >
              {MODES[mode]}
            </button>
          ))}
          {alert}
        </div>
      </section>
      {recent.length > 0 && (
        <section>
          <h2>Latest results</h2>
          <MatchList matches={recent.slice(0, CARDS_SHOWN)} />
          <a class="button plain more" href="/m">
            All results
          </a>
        </section>
      )}
    </>
  );
}
