// The report's looks, in the site's colours.
import { Html } from "./html.ts";

export const STYLE = new Html(`
:root { color-scheme: dark; --paper: #fffdf5; --gold: #ffcf3f; --aqua: #5ff0dc; --pink: #ff9db4;
  --deep: #0d1238; --panel: #1d1d58; --line: #3d3a8a; --quiet: #bcbde8; }
* { box-sizing: border-box; margin: 0; }
body { max-width: 62rem; margin: auto; padding: 2.5rem 1rem 4rem; color: var(--paper); background: var(--deep);
  font: 1rem/1.45 system-ui, sans-serif; font-variant-numeric: tabular-nums; }
h1 { margin: .4rem 0; font-size: clamp(1.5rem, 4vw, 2.3rem); line-height: 1.15; overflow-wrap: anywhere; }
h2 { font-size: 1.25rem; }
a { color: var(--aqua); }
ul { margin-top: .8rem; padding-left: 1.2rem; }
section { margin-top: 1.5rem; padding: 1.2rem; border-radius: 1rem; background: var(--panel); }
.quiet, small, dd { color: var(--quiet); }
.a { color: #ff8f73; }
.b { color: #4fd6f0; }
.brand { color: var(--gold); font-weight: 700; letter-spacing: .08em; text-transform: uppercase; }
.brand b { margin-left: .5rem; padding: .15rem .7rem; border-radius: 1rem; color: var(--deep); background: var(--gold); }
.brand .passed { background: var(--aqua); }
.brand .failed { background: var(--pink); }

.scroll { margin-top: .7rem; overflow-x: auto; }
table { width: 100%; border-collapse: collapse; }
th, td { padding: .5rem .7rem; text-align: left; white-space: nowrap; }
tr + tr { border-top: 1px solid var(--line); }
tr:first-child { color: var(--quiet); font-size: .85rem; }

.plot { width: 45%; }
.plot div { position: relative; height: 1.4rem; min-width: 8rem;
  background: linear-gradient(var(--line), var(--line)) center / 2px 100% no-repeat; }
.plot span { position: absolute; top: .45rem; height: .5rem; border-radius: .25rem;
  background: linear-gradient(90deg, var(--from, var(--aqua)), var(--aqua) 30% 70%, var(--to, var(--aqua))); }
.plot .no-low { --from: transparent; }
.plot .no-high { --to: transparent; }
.plot i { position: absolute; top: .15rem; width: 1.1rem; height: 1.1rem; margin-left: -.55rem;
  border: 3px solid var(--panel); border-radius: 50%; background: var(--gold); }
@media (max-width: 40rem) { .plot { display: none; } th, td { padding: .4rem; font-size: .85rem; white-space: normal; } }

.grid { border-collapse: separate; border-spacing: 4px; }
.grid td, .grid tr:first-child th { border-radius: .5rem; text-align: center; }
.grid a { color: inherit; font-size: .8rem; text-decoration: none; }
.grid b, .grid small { display: block; }
.grid b { font-size: 1.2rem; }
.grid small { color: inherit; font-size: inherit; }
.grid .won { background: #12665f; }
.grid .lost { background: #7d2850; }
.grid .level { background: var(--line); }
.grid .blank { background: #17184a; }

summary { padding: .5rem 0; cursor: pointer; overflow-wrap: anywhere; }
.pairing + .pairing, .match { border-top: 1px solid var(--line); }
.match { margin-left: 1rem; font-size: .95rem; }
.match[open] { padding-bottom: .8rem; }
.match > p { margin-top: .6rem; }
.match th, .match td { padding: .25rem .7rem; }
.match td b { color: var(--aqua); }
.winner { font-weight: 700; }
.winner::after { content: " ★"; }
.failure { color: var(--pink); overflow-wrap: anywhere; }
article { width: min(100%, 42rem); margin-top: .6rem; padding: .7rem 1rem; border-radius: .7rem; background: var(--deep); }
article.b { margin-left: auto; }
article b, blockquote, dt { color: var(--paper); }
blockquote { margin: .2rem 0 .5rem; font-size: 1.05rem; white-space: pre-wrap; overflow-wrap: anywhere; }
dl { display: grid; grid-template-columns: max-content 1fr; gap: 0 .8rem; font-size: .85rem; }
dt { display: flex; justify-content: space-between; gap: .6rem; text-transform: capitalize; }
dd { overflow-wrap: anywhere; }
`);
