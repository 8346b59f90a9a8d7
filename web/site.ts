// The site's entry. Each page is an ordinary navigation, and loads only its own code.
// It has no static import, which would hold the page's code up for a round trip.
import type { ComponentType } from "preact";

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

const page = PAGES[section]?.().then(
  (module) => module.default,
  () => "unfetched" as const,
);
const [{ showPage }, Page] = await Promise.all([import("./frame.tsx"), page]);
showPage(Page, section, id);
