// Matches as a wall of fight posters.
import { SLOTS } from "../match/scene.ts";
import type { MatchListing, MatchSummary } from "../wire.ts";
import { dated, MODES, result } from "../words.ts";
import { Portrait } from "./portrait.tsx";

export function MatchList({ matches }: { matches: (MatchListing | MatchSummary)[] }) {
  return (
    <ul class="match-list">
      {matches.map((match) => (
        <li key={match.match_id}>
          <MatchCard match={match} />
        </li>
      ))}
    </ul>
  );
}

function MatchCard({ match }: { match: MatchListing | MatchSummary }) {
  const ended = "totals" in match ? match : undefined;
  return (
    <a class={`match-card ${match.game_mode}`} href={`/m/${match.match_id}`}>
      <span class="kind">
        {MODES[match.game_mode]}
        {ended ? <time>{dated(ended.completed_at_ms)}</time> : <span class="badge live">Live</span>}
      </span>
      {SLOTS.map((slot) => (
        <span
          key={slot}
          class={`side ${slot} ${ended?.winner && ended.winner !== slot ? "beaten" : ""}`}
        >
          <Portrait of={match.fighters[slot]} isMirrored={slot === "b"} />
          <bdi class="brief">{match.fighters[slot].display_name}</bdi>
        </span>
      ))}
      <b class="versus">{ended ? `${ended.totals.a}–${ended.totals.b}` : "VS"}</b>
      <span class="ending">{ended ? result(ended, match.fighters) : "Watch now"}</span>
    </a>
  );
}
