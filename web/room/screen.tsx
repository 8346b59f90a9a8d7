// An event's own screen, for a projector. It goes from the join code to the podium by itself.
import { useEffect } from "preact/hooks";
import { BigScreen } from "../parts/big-screen.tsx";
import { Loaded } from "../parts/loaded.tsx";
import { useShow } from "../parts/stage.tsx";
import { loadFonts } from "../stage/ink.ts";
import { contestName, roundName } from "../words.ts";
import { Bracket, Table } from "./bracket.tsx";
import { Doors, UpNext } from "./cards.tsx";
import { Cheers } from "./cheers.tsx";
import { DoorLine } from "./door.tsx";
import { Finale } from "./finale.tsx";
import { latestRounds, Night } from "./night.ts";
import { Verdicts, VoteCall } from "./vote.tsx";

/** Between matches, the standings and who is up next take turns of this length. */
const TURN_MS = 10_000;

async function open(id: string) {
  const [contest] = await Promise.all([latestRounds(id), loadFonts()]);
  return new Night(contest);
}

export default function EventScreen({ id }: { id: string }) {
  return <Loaded from={() => open(id)}>{(night) => <Show night={night} />}</Loaded>;
}

function Show({ night }: { night: Night }) {
  const { contest, player, slot, room } = night;
  useEffect(() => night.run(), [night]);
  useShow();
  return (
    <BigScreen player={player}>
      <div class={player ? "night" : "night between-matches"}>
        <div class="night-view">
          {player ? (
            <>
              <Cheers view={room.view} />
              <VoteCall player={player} room={room} />
              <Verdicts player={player} />
            </>
          ) : (
            <Card night={night} />
          )}
        </div>
        <div class="night-strip">
          <bdi class="title">
            {slot ? roundName(slot.fixture.round, contest) : contestName(contest)}
          </bdi>
          {!night.isLinked && <b role="status">Reconnecting…</b>}
          {!night.isOver && <DoorLine view={room.view} />}
        </div>
      </div>
    </BigScreen>
  );
}

function Card({ night }: { night: Night }) {
  const { contest, slot, ahead, scores, room } = night;
  const view = room.view;
  if (slot)
    return <UpNext key={slot.matchId} contest={contest} meeting={slot.fixture} view={view} />;
  if (contest.status === "open") return <Doors contest={contest} view={view} />;
  if (night.isOver) return <Finale contest={contest} best={night.bestBar} />;

  const turn = Math.floor((performance.now() - night.idleSince) / TURN_MS);
  const { called = [], up_next = [] } = contest.hosted ?? {};
  const isBehind = ahead.some(({ matchId, fixture }) => matchId !== fixture.live_match_id);
  const next = ahead[0]?.fixture ?? called[0] ?? up_next[0];
  // A table cannot leave out a result that the room has yet to see, as a bracket can.
  const isKnockout = contest.format === "knockout";
  if (next && (turn % 2 || (isBehind && !isKnockout))) {
    return <UpNext contest={contest} meeting={next} view={view} />;
  }
  const page = next ? Math.floor(turn / 2) : turn;
  if (!isKnockout) return <Table contest={contest} page={page} />;
  return <Bracket contest={contest} ahead={ahead} next={next} scores={scores} page={page} />;
}
