// The report of a run: one HTML file that loads nothing and runs no script.
import type { Played } from "../run/played.ts";
import type { Pairing } from "../stats/pairing.ts";
import { type Html, html } from "./html.ts";
import { matchDetails } from "./report-match.ts";
import { STYLE } from "./report-style.ts";
import type { HeadToHead, Standing, Summary } from "./summary.ts";
import {
  counted,
  headline,
  notes,
  percent,
  rateRange,
  ratingRange,
  recordOf,
  signed,
  tokensOf,
  whole,
} from "./words.ts";

export function report(summary: Summary, pairings: Pairing<Played>[]): string {
  const { mode, pace, seed, matches, tokens, pass } = summary;
  return html`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${headline(summary)} · Pinchline</title>
<style>${STYLE}</style>
<header>
  <p class="brand">Pinchline report ${pass && html`<b class="${pass.result}">${pass.result}</b>`}</p>
  <h1>${headline(summary)}</h1>
  <p class="quiet">${counted(matches.length, "match", "matches")} · ${mode} · ${pace} · ${counted(tokens, "token")} · seed ${seed}</p>
  <ul>${notes(summary).map((note) => html`<li>${note}`)}</ul>
</header>
<main>
${ranking(summary.ranking)}
${grid(summary)}
${tokens > 0 && spending(summary.ranking)}
<section>
  <h2>Matches</h2>
  ${summary.pairings.map(
    (
      pairing,
      index,
    ) => html`<details id="pairing-${index}" class="pairing" ${pairings.length === 1 && "open"}>
    <summary><b>${pairing.first}</b> against <b>${pairing.second}</b> <span class="quiet">${recordOf(pairing)}</span></summary>
    ${pairings[index]?.games.map(matchDetails)}
  </details>`,
  )}
</section>
</main>
</html>
`.markup;
}

function ranking(standings: Standing[]) {
  const ends = standings.flatMap(({ rating, low, high }) => [rating, low ?? 0, high ?? 0]);
  const reach = 1.15 * Math.max(50, ...ends.map(Math.abs));
  const at = (rating: number) => (50 + (50 * rating) / reach).toFixed(1);
  const rows = standings.map((it, index) => {
    const [left, right] = [at(it.low ?? -reach), at(-(it.high ?? reach))];
    const open = `${it.low === null ? "no-low" : ""} ${it.high === null ? "no-high" : ""}`;
    return html`<tr><td class="quiet">${index + 1}<th scope="row">${it.name}<td><b>${signed(it.rating)}</b>
    <td class="plot"><div aria-hidden="true"><span class="${open}" style="left:${left}%;right:${right}%"></span><i style="left:${at(it.rating)}%"></i></div>
    <td>${ratingRange(it)}<td>${it.won}–${it.drew}–${it.lost}`;
  });
  return table(
    "Ranking",
    "Bradley-Terry ratings, whose mean is 0. A lead of 200 points wins about 3 matches in 4. A bar that fades has no known end.",
    html`<tr><td><th>Entrant<th>Rating<td><th>95% interval<th>Won–drew–lost${rows}`,
  );
}

function grid({ ranking, pairings }: Summary) {
  const cell = (row: string, column: string) => {
    const index = pairings.findIndex(
      ({ first, second }) => [first, second].includes(row) && [first, second].includes(column),
    );
    const pairing = pairings[index];
    if (row === column || !pairing || pairing.win_rate === null) return html`<td class="blank">`;
    const { win_rate, better, ...range } = row === pairing.first ? pairing : turned(pairing);
    const [kind, word] = !better
      ? ["level", "not told apart"]
      : better === row
        ? ["won", "better"]
        : ["lost", "worse"];
    return html`<td class="${kind}"><a href="#pairing-${index}"><b>${percent(win_rate ?? 0)}</b> ${word}<small>${rateRange(range)}</small></a>`;
  };
  const rows = ranking.map(
    ({ name }) => html`<tr><th scope="row">${name}${ranking.map((it) => cell(name, it.name))}`,
  );
  return table(
    "Head to head",
    "The row's win rate against the column, with a draw as half a win, and its 95% interval. Whether it is better also goes by how both did against the same opponents.",
    html`<tr><td>${ranking.map(({ name }) => html`<th>${name}`)}${rows}`,
    "grid",
  );
}

function turned(pairing: HeadToHead): HeadToHead {
  const { win_rate, low, high } = pairing;
  return { ...pairing, win_rate: 1 - (win_rate ?? 0), low: 1 - high, high: 1 - low };
}

function spending(standings: Standing[]) {
  const rows = standings
    .filter(({ requests }) => requests > 0)
    .map((it) => {
      const each = (it.input_tokens + it.output_tokens) / Math.max(1, it.won + it.drew + it.lost);
      return html`<tr><th scope="row">${it.name}<td>${whole(it.requests)}<td>${tokensOf(it.input_tokens, it)}
      <td>${tokensOf(it.output_tokens, it)}<td>${tokensOf(each, it)}<td>${whole(it.latency_ms / it.requests)} ms`;
    });
  return table(
    "Tokens",
    "Every request, also those that were repeated or whose match did not count.",
    html`<tr><th>Entrant<th>Requests<th>In<th>Out<th>For each match<th>Mean latency${rows}`,
  );
}

function table(title: string, caption: string, rows: Html, kind = "") {
  return html`<section><h2>${title}</h2><p class="quiet">${caption}</p>
  <div class="scroll" tabindex="0" role="group" aria-label="${title}"><table class="${kind}">${rows}</table></div></section>`;
}
