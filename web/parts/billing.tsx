// A match's place in its tournament, as a link to the bracket.
import { useEffect, useState } from "preact/hooks";
import { roundsFrom } from "../tournament.ts";
import type { Billing, TournamentReply } from "../wire.ts";
import { contestName, roundName } from "../words.ts";

export function BillingLink({ billing: { tournament_id, round } }: { billing: Billing }) {
  const [contest, setContest] = useState<TournamentReply>();
  useEffect(() => {
    roundsFrom(tournament_id, round).then(setContest, console.warn);
  }, []);
  return (
    <a class="billing" href={`/t/${tournament_id}`}>
      {contest ? (
        <>
          {!contest.is_challenge && <b>{roundName(round, contest)}</b>}{" "}
          <bdi>{contestName(contest)}</bdi>
        </>
      ) : (
        <b>Round {round}</b>
      )}
    </a>
  );
}
