// Every fighter by name, and a search among them. `?q=` is the search.
import { useEffect, useState } from "preact/hooks";
import { Directory } from "../parts/directory.tsx";
import { FighterLink } from "../parts/fighter-link.tsx";
import { Paged } from "../parts/paged.tsx";
import type { FighterListReply } from "../wire.ts";

/** A search waits for a pause in the typing. */
const PAUSE_MS = 250;

export default function Fighters() {
  const [typed, setTyped] = useState(new URLSearchParams(location.search).get("q") ?? "");
  const [search, setSearch] = useState(typed);
  useEffect(() => {
    const timer = setTimeout(() => {
      history.replaceState(null, "", typed ? `?${new URLSearchParams({ q: typed })}` : "/f");
      setSearch(typed);
    }, PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed]);
  const path = `/api/fighters?${new URLSearchParams({ q: search, limit: "48" })}`;
  return (
    <>
      <Directory at="f" />
      <section class="panel">
        <label class="field">
          Name or id
          <input
            type="search"
            dir="auto"
            placeholder="The start of any word"
            value={typed}
            onInput={(event) => setTyped(event.currentTarget.value)}
          />
        </label>
        <Paged<FighterListReply> key={path} path={path} more="More crabs">
          {(pages) => {
            const house = pages.at(-1)?.next ? [] : pages[0].house;
            const found = [...pages.flatMap((page) => page.fighters), ...house];
            return found.length ? (
              <ul class="fighter-list">
                {found.map((fighter) => (
                  <li key={fighter.agent_id}>
                    <FighterLink of={fighter} />
                  </li>
                ))}
              </ul>
            ) : (
              <p role="status">No crab's name or id has a word that starts like that.</p>
            );
          }}
        </Paged>
      </section>
    </>
  );
}
