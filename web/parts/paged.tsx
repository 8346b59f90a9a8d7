// A long list, which grows by a page when asked.
import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import { get } from "../api.ts";
import { Loaded, useTask } from "./loaded.tsx";

interface Page {
  next?: string | null;
}

interface Props<P> {
  /** With a query, to which `after` is added. */
  path: string;
  /** The first page, if another reply has brought it. */
  first?: P;
  /** Loads every page that is shown again this often. */
  everyMs?: number;
  /** What the button says. */
  more: string;
  children(pages: [P, ...P[]]): ComponentChildren;
}

/** Give it a new `key` to list something else. */
export function Paged<P extends Page>({ path, first, everyMs, more, children }: Props<P>) {
  const wanted = useRef(1);
  const { run, isBusy, alert } = useTask();
  async function addTo(pages: P[]) {
    pages.push(await get<P>(`${path}&after=${pages.at(-1)?.next}`));
    wanted.current = Math.max(wanted.current, pages.length);
  }
  async function load() {
    const pages: [P, ...P[]] = [first ?? (await get<P>(path))];
    while (pages.length < wanted.current && pages.at(-1)?.next) await addTo(pages);
    return pages;
  }
  return (
    <Loaded from={load} everyMs={everyMs}>
      {(pages) => (
        <>
          {children(pages)}
          {pages.at(-1)?.next && (
            <div class="actions more">
              <button type="button" class="plain" onClick={() => run(() => addTo(pages))}>
                {isBusy ? "Scuttling…" : more}
              </button>
              {alert}
            </div>
          )}
        </>
      )}
    </Loaded>
  );
}
