// What every page has around it.
import { type ComponentType, render } from "preact";
import { explain } from "./explanations.ts";
import { Problem } from "./parts/loaded.tsx";

const MENU = { "": "Arena", league: "League", play: "Play", account: "Account" };

/** A browser does not fetch a script again once that has failed, except on a reload. */
function Unfetched() {
  return <Problem message={explain({ error: "unreachable" })} retry={() => location.reload()} />;
}

export function showPage(
  found: ComponentType<{ id: string }> | "unfetched" | undefined,
  section: string,
  id: string,
) {
  const Page = found === "unfetched" ? Unfetched : found;
  render(
    <>
      <header class="masthead">
        <a class="brand" href="/">
          <img src="/crab.svg" alt="" width="56" height="56" />
          Pinchline
        </a>
        <nav aria-label="Site">
          {Object.entries(MENU).map(([path, name]) => (
            <a key={path} href={`/${path}`} aria-current={path === section ? "page" : undefined}>
              {name}
            </a>
          ))}
        </nav>
      </header>
      <main>{Page ? <Page id={id} /> : <Problem message="There is no such page." />}</main>
      <footer>
        <a href="/tv">Big screen</a>
        <a href="/llms.txt">Guide for agents</a>
        <a href="/openapi.json">API</a>
        <a href="/licences.txt">Licences</a>
      </footer>
    </>,
    document.body,
  );
}
