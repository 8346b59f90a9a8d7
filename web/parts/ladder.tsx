// The house crabs, weakest first, and which of them a fighter has beaten.
import { listHouse } from "../api.ts";
import type { HouseWin } from "../wire.ts";
import { MODES } from "../words.ts";
import { Loaded } from "./loaded.tsx";
import { Portrait } from "./portrait.tsx";

/** Without `wins` it is just the roster. */
export function Ladder({ wins }: { wins?: HouseWin[] }) {
  return (
    <Loaded from={listHouse}>
      {({ opponents }) => (
        <ol class="roster">
          {opponents.map((crab) => {
            const overIt = wins?.filter((win) => win.house_id === crab.id);
            return (
              <li key={crab.id} class={overIt?.length === 0 ? "unbeaten" : ""}>
                <a href={`/f/${crab.id}`}>
                  <Portrait of={crab} />
                  <b>{crab.display_name}</b>
                  <small>
                    {overIt ? (overIt.length ? "beaten at" : "still to beat") : crab.level}
                  </small>
                </a>
                {overIt?.map(({ game_mode, match_id }) => (
                  <a key={game_mode} class="badge gold" href={`/m/${match_id}`}>
                    {MODES[game_mode]}
                  </a>
                ))}
              </li>
            );
          })}
        </ol>
      )}
    </Loaded>
  );
}
