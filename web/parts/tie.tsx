// One fixture of a tournament or challenge: who met, and how it was decided.
import type { DecidedBy, Fixture, Placing } from "../wire.ts";
import { ENDINGS } from "../words.ts";
import { FighterLink } from "./fighter-link.tsx";
import { LiveBadge } from "./loaded.tsx";

const DECISIONS: Record<DecidedBy, string> = {
  play: "Won",
  bye: "Bye",
  walkover: "Walkover",
  seeding: "On seeding",
  draw: "Drawn",
  no_contest: "No contest",
};

interface Props {
  fixture: Fixture;
  entrants: Map<string, Placing>;
  isSeries: boolean;
}

export function Tie({ fixture, entrants, isSeries }: Props) {
  const { fighters, score, winner, decided_by, matches, live_match_id } = fixture;
  const decision = decided_by && DECISIONS[decided_by];
  // A single match's link already says how it ended.
  const needsNote = !winner && decided_by !== "bye" && matches.length !== 1;
  function scoreAfter(last: number) {
    const played = matches.slice(0, last + 1);
    return fighters.map((id) => played.filter((match) => match.winner === id).length).join("–");
  }
  return (
    <div class="tie">
      {fighters.map((id, side) => {
        const entrant = entrants.get(id ?? "");
        const goesThrough = id !== null && id === winner;
        return (
          <p key={side} class={goesThrough ? "won" : ""}>
            {entrant ? (
              <FighterLink of={entrant} />
            ) : (
              <i>{decision ? "Nobody" : "To be decided"}</i>
            )}
            {goesThrough && (
              <span class={decided_by === "play" ? "badge gold" : "badge"}>{decision}</span>
            )}
            {isSeries && <b class="rating">{score[side]}</b>}
          </p>
        );
      })}
      <p class="links">
        {needsNote && decision}
        {matches.map((match, i) => (
          <a key={match.match_id} href={`/m/${match.match_id}`}>
            {isSeries ? scoreAfter(i) : matches.length > 1 ? `${i + 1}.` : match.winner && "Won"}{" "}
            {ENDINGS[match.outcome_reason]}
          </a>
        ))}
        {live_match_id && (
          <a href={`/m/${live_match_id}`}>
            <LiveBadge>Watch live</LiveBadge>
          </a>
        )}
      </p>
    </div>
  );
}
