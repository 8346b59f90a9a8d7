// Matches as a wall of fight posters.
import { SLOTS } from "../match/scene.ts";
import type { LiveMatchesReply, MatchListing, MatchSummary, Unrated } from "../wire.ts";
import { dated, MODES, result } from "../words.ts";
import { LiveBadge } from "./loaded.tsx";
import { Paged } from "./paged.tsx";
import { Portrait } from "./portrait.tsx";

const REFRESH_MS = 10_000;
const UNRATED: Record<Unrated, string> = {
  house_opponent: "against the house",
  sprint_pace: "at sprint pace",
  challenge: "a challenge",
  tournament: "in a tournament",
  repeat_pairing: "they had met too often that day",
  same_account: "one account has both",
  never_notified: "the loser never heard of it",
  no_contest: "no contest",
};

interface Props {
  matches: (MatchListing | MatchSummary)[];
  /** What to say if there are no matches. */
  none?: string;
  /** The fighter whose rating's changes are shown. */
  of?: string;
}

export function MatchList({ matches, none, of }: Props) {
  if (!matches.length) return none && <p class="quiet">{none}</p>;
  return (
    <ul class="match-list">
      {matches.map((match) => (
        <li key={match.match_id}>
          <MatchCard match={match} of={of} />
        </li>
      ))}
    </ul>
  );
}

/** One fighter's or, with none, everyone's. It shows nothing while none is on. */
export function LiveMatches({ of = "" }: { of?: string }) {
  const path = `/api/live?limit=12&fighters=${of}`;
  return (
    <section class="live-matches">
      <Paged<LiveMatchesReply> path={path} everyMs={REFRESH_MS} more="More live matches">
        {(pages) =>
          pages[0].matches.length > 0 && (
            <>
              <h2>On stage now</h2>
              <MatchList matches={pages.flatMap((page) => page.matches)} />
            </>
          )
        }
      </Paged>
    </section>
  );
}

function MatchCard({ match, of }: { match: MatchListing | MatchSummary; of?: string }) {
  const ended = "totals" in match ? match : undefined;
  return (
    <a class={`match-card ${match.game_mode}`} href={`/m/${match.match_id}`}>
      <span class="kind">
        {MODES[match.game_mode]}
        {ended ? <time>{dated(ended.completed_at_ms)}</time> : <LiveBadge>Live</LiveBadge>}
      </span>
      {SLOTS.map((slot) => (
        <span
          key={slot}
          class={`side ${slot} ${ended?.winner && ended.winner !== slot ? "beaten" : ""}`}
        >
          <Portrait of={match.fighters[slot]} isMirrored={slot === "b"} />
          <bdi>{match.fighters[slot].display_name}</bdi>
        </span>
      ))}
      <b class="versus">{ended ? `${ended.totals.a}–${ended.totals.b}` : "VS"}</b>
      <span class="ending">
        {ended ? result(ended, match.fighters) : "Watch now"}
        {ended && of && <small>{ratingNote(ended, of)}</small>}
      </span>
    </a>
  );
}

function ratingNote({ fighters, rating_change, unrated_because }: MatchSummary, agentId: string) {
  if (unrated_because) return `Unrated: ${UNRATED[unrated_because]}`;
  const change = rating_change?.[fighters.a.agent_id === agentId ? "a" : "b"] ?? 0;
  return `Rating ${change < 0 ? "−" : "+"}${Math.abs(change).toFixed(1)}`;
}
