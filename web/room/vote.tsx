// What covers the stage at a battle's end: the call to vote, and then both verdicts.
import type { Player } from "../match/player.ts";
import { SLOTS } from "../match/scene.ts";
import { Portrait } from "../parts/portrait.tsx";
import type { CornerPair, Slot } from "../wire.ts";
import { Name } from "./cards.tsx";
import { DoorSign } from "./door.tsx";
import type { RoomLink } from "./room-link.ts";

export function VoteCall({ player, room }: { player: Player; room: RoomLink }) {
  const { scene } = player.show.at(player.t);
  const { view, closesInMs } = room;
  if (scene.phase !== "voting" || scene.vote || !view?.phones) return null;
  const { fighters } = player.show.bill;
  return (
    <section class="card cover up-next">
      <h1>
        Vote now!{" "}
        <small>
          {view.voted} of {view.phones} have voted
        </small>
      </h1>
      {SLOTS.map((slot) => (
        <div key={slot} class={`contender side-${slot} ${slot}`}>
          <Portrait of={fighters[slot]} isMirrored={slot === "b"} pixels={720} />
          <Name text={fighters[slot].display_name} />
        </div>
      ))}
      <div class="between">
        <b role="timer">
          {closesInMs === undefined ? "…" : Math.max(0, Math.ceil(closesInMs / 1000))}
        </b>
        <DoorSign view={view} title="Not in yet?" />
      </div>
    </section>
  );
}

export function Verdicts({ player }: { player: Player }) {
  const { scene } = player.show.at(player.t);
  const { vote } = scene;
  if (!vote || scene.outcome || scene.banner) return null;
  const { fighters, billing } = player.show.bill;
  const { a, b } = vote.votes;
  const room = vote.is_void || a === b ? null : a > b ? "a" : "b";
  const roomDecides = billing?.decider === "room" && room !== null;
  return (
    <section class="card cover verdicts">
      <Verdict
        title="The judge"
        {...{ fighters, winner: vote.judge, decides: !roomDecides }}
        figures={{ a: scene.a.total, b: scene.b.total }}
      />
      <Verdict
        title={vote.is_void ? "The vote is void" : "The room"}
        {...{ fighters, winner: room, decides: roomDecides }}
        figures={vote.votes}
      />
    </section>
  );
}

interface VerdictProps {
  title: string;
  fighters: CornerPair;
  figures: Record<Slot, number>;
  winner: Slot | null;
  decides: boolean;
}

function Verdict({ title, fighters, figures, winner, decides }: VerdictProps) {
  return (
    <div class={decides ? "verdict decides" : "verdict"}>
      <h1>
        {title} {decides && <span class="badge gold">Decides</span>}
      </h1>
      {SLOTS.map((slot) => (
        <p
          key={slot}
          class={slot === winner ? `${slot} won` : slot}
          style={{ "--share": figures[slot] / Math.max(figures.a, figures.b, 1) }}
        >
          <Name text={fighters[slot].display_name} />
          <i />
          <b>{figures[slot]}</b>
        </p>
      ))}
    </div>
  );
}
