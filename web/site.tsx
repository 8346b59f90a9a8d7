// The site's entry. Each page is an ordinary navigation, and loads only its own code.
import { type ComponentType, render } from "preact";
import { explain } from "./explanations.ts";
import { Problem } from "./parts/loaded.tsx";

const [, section = "", id = ""] = location.pathname.split("/");

const PAGES: Record<string, () => Promise<{ default: ComponentType<{ id: string }> }>> = {
  "": () => import("./pages/home.tsx"),
  tv: () => (id ? import("./room/screen.tsx") : import("./pages/tv.tsx")),
  league: () => import("./pages/league.tsx"),
  account: () => import("./pages/account.tsx"),
  claim: () => import("./pages/claim.tsx"),
  oauth: () => import("./pages/consent.tsx"),
  host: () => (id ? import("./pages/event.tsx") : import("./pages/host.tsx")),
  j: () => import("./pages/join.tsx"),
  play: () => import("./pages/play.tsx"),
  v: () => import("./pages/vote.tsx"),
  m: () => (id ? import("./pages/match.tsx") : import("./pages/matches.tsx")),
  f: () => (id ? import("./pages/fighter.tsx") : import("./pages/fighters.tsx")),
  t: () => (id ? import("./pages/tournament.tsx") : import("./pages/tournaments.tsx")),
};
const MENU = { "": "Arena", league: "League", play: "Play", account: "Account" };

const Page = (await PAGES[section]?.().catch(() => ({ default: Unfetched })))?.default;

/** A browser does not fetch a script again once that has failed, except on a reload. */
function Unfetched() {
  return <Problem message={explain({ error: "unreachable" })} retry={() => location.reload()} />;
}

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
