// The screen before the first match, and before each one.
import { SLOTS } from "../match/scene.ts";
import { QrCode } from "../parts/qr-code.tsx";
import type { Fixture, ScreenViewReply, TournamentReply } from "../wire.ts";
import { contestName, MODES, roundName } from "../words.ts";
import { DoorSign, typed } from "./door.tsx";

/** The newest to enter. */
const MOST_LISTED = 16;
/** In a list, a longer name is in the smallest type, and may take two lines. */
const MOST_ON_A_LINE = 28;

interface Props {
  contest: TournamentReply;
  view?: ScreenViewReply;
}

export const Crab = ({ id }: { id: string }) => (
  <img class="crab" src={`/api/fighters/${id}/portrait.svg`} alt="" />
);

export const nameIn = ({ standings }: TournamentReply, id: string | null) =>
  standings.find(({ agent_id }) => agent_id === id)?.display_name;

/** A long name is set smaller, so that it stays whole. */
export function Name({ text = "" }) {
  const { length } = [...text];
  return (
    <bdi class={length > MOST_ON_A_LINE ? "name long" : "name"} style={{ "--length": length }}>
      {text}
    </bdi>
  );
}

export function Doors({ contest, view }: Props) {
  const entrants = contest.standings.toSorted((x, y) => x.seed - y.seed).slice(-MOST_LISTED);
  const isFull = contest.entered >= contest.size;
  return (
    <section class="card doors">
      <h1 dir="auto">{contestName(contest)}</h1>
      {view && !isFull && (
        <figure class="sign entry">
          <QrCode text={view.join_url} />
          <figcaption>
            Enter your crab{" "}
            {typed(view.join_url)
              .split(/(?<=\/j\/)/)
              .map((part) => (
                <small key={part}>{part}</small>
              ))}
          </figcaption>
        </figure>
      )}
      <div class="field-list">
        <h2>
          {MODES[contest.game_mode]} · {contest.entered} of {contest.size} crabs
        </h2>
        <ul>
          {entrants.map(({ agent_id, display_name }) => (
            <li key={agent_id}>
              <Crab id={agent_id} />
              <Name text={display_name} />
            </li>
          ))}
        </ul>
      </div>
      <DoorSign view={view} title={invitation(contest)} />
    </section>
  );
}

const invitation = ({ game_mode }: TournamentReply) =>
  game_mode === "rap-battle" ? "Cheer and vote" : "Cheer them on";

interface UpNextProps extends Props {
  meeting: Pick<Fixture, "round" | "fighters"> & { ready?: boolean[] };
}

export function UpNext({ contest, meeting, view }: UpNextProps) {
  const isCalled = contest.hosted?.called.some((called) => called === meeting);
  return (
    <section class="card up-next">
      <h1>
        Up next <small>{roundName(meeting.round, contest)}</small>
      </h1>
      {SLOTS.map((place, side) => {
        const id = meeting.fighters[side];
        if (!id) return null;
        return (
          <div key={id} class={`contender side-${place}`}>
            <Crab id={id} />
            <Name text={nameIn(contest, id)} />
            {isCalled && (
              <span class={meeting.ready?.[side] ? "badge gold" : "badge hot"}>
                {meeting.ready?.[side] ? "Ready" : "To the stage!"}
              </span>
            )}
          </div>
        );
      })}
      <div class="between">
        <b>VS</b>
        <DoorSign view={view} title={invitation(contest)} />
      </div>
    </section>
  );
}
