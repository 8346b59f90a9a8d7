// The end of the night: the podium, and the best bar.
import type { TournamentReply } from "../wire.ts";
import { directionOf } from "../words.ts";
import { Crab, Name } from "./cards.tsx";
import type { BestBar } from "./scores.ts";

/** From left to right. In a knockout, both beaten semi-finalists are third. */
const STEPS = [2, 1, 3];

/** A couplet gets a row for each line. There is no room for more rows. */
function laidOut(bar: string) {
  const lines = bar.split(/\s*\n\s*| \/ /);
  return lines.join(lines.length > 2 ? " / " : "\n");
}

export function Finale({ contest, best }: { contest: TournamentReply; best?: BestBar }) {
  if (!contest.winner) {
    return (
      <section class="card">
        <h1>{contest.status === "cancelled" ? "Called off" : "No champion tonight"}</h1>
      </section>
    );
  }
  const placed = STEPS.flatMap((step) => contest.standings.filter(({ place }) => place === step));
  return (
    <section class="card finale">
      <ol class="podium" aria-label="Podium">
        {placed.map(({ agent_id, display_name, place }) => (
          <li key={agent_id} class={`place-${place}`}>
            <Name text={display_name} />
            <Crab id={agent_id} />
            <b>{place === 1 ? "Champion" : place}</b>
          </li>
        ))}
      </ol>
      {best && (
        <figure class="best-bar" style={{ "--length": best.text.length }}>
          <figcaption>
            Bar of the night · <bdi>{best.by.display_name}</bdi> · {best.total} of 12
          </figcaption>
          <blockquote dir={directionOf(best.text)}>{laidOut(best.text)}</blockquote>
        </figure>
      )}
    </section>
  );
}
