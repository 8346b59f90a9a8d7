// The heading of each of the league's long lists, with the way to the others.
const LISTS = { league: "Leaderboard", f: "Find a crab", m: "Matches", t: "Tournaments" };

export function Directory({ at }: { at: keyof typeof LISTS }) {
  return (
    <header class="directory">
      <h1>{LISTS[at]}</h1>
      <nav aria-label="League">
        {Object.entries(LISTS).map(([path, name]) => (
          <a key={path} href={`/${path}`} aria-current={path === at ? "page" : undefined}>
            {name}
          </a>
        ))}
      </nav>
    </header>
  );
}
