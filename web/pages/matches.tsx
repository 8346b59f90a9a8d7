// Every match: those that are on, and then the finished ones, newest first.
import { Directory } from "../parts/directory.tsx";
import { LiveMatches, MatchList } from "../parts/match-list.tsx";
import { Paged } from "../parts/paged.tsx";
import type { ResultsReply } from "../wire.ts";

export default function Matches() {
  return (
    <>
      <Directory at="m" />
      <LiveMatches />
      <section>
        <h2>Results</h2>
        <Paged<ResultsReply> path="/api/results?limit=30" more="Earlier matches">
          {(pages) => (
            <MatchList matches={pages.flatMap((page) => page.matches)} none="None yet." />
          )}
        </Paged>
      </section>
    </>
  );
}
