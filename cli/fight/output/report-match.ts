// One match in the report: its bars with the judge's reasons, or its rounds or strikes.
import type { Reasons, Slot, TranscriptLine } from "../../../web/wire.ts";
import type { Played } from "../run/played.ts";
import { html } from "./html.ts";

type Names = Played["names"];
type Result = Played["result"];

export function matchDetails({ number, names, failure, result }: Played) {
  const { winner, outcome_reason, totals, your_slot, replay_url, transcript } = result;
  const side = (slot: Slot) =>
    html`<span class="${slot} ${slot === winner && "winner"}">${names[slot]}</span>`;
  const [a, b] = your_slot === "a" ? [totals.you, totals.opponent] : [totals.opponent, totals.you];
  return html`<details class="match">
<summary><span class="quiet">${number + 1}</span> ${side("a")} <b>${a}–${b}</b> ${side("b")} <span class="quiet">${outcome_reason.replaceAll("_", " ")}</span></summary>
${failure && html`<p class="failure">${failure}</p>`}
${transcript.map((line) => bar(line, names))}
${rounds(result, names)}
${strikes(result, names)}
${/^https?:/.test(replay_url) && html`<p><a href="${replay_url}">Replay</a> <span class="quiet">(while its arena runs)</span></p>`}
</details>`;
}

function bar({ slot, text, total, scores, reasons, uses_move }: TranscriptLine, names: Names) {
  const dimensions = Object.entries(scores ?? {}).map(
    ([name, score]) => html`<dt>${name} <b>${score}</b><dd>${reasons?.[name as keyof Reasons]}`,
  );
  return html`<article class="${slot}"><p><span>${names[slot]}</span> <b>${total}</b> ${uses_move && html`<em>${uses_move}</em>`}</p>
<blockquote>${text}</blockquote><dl>${dimensions}</dl></article>`;
}

function rounds({ rounds }: Result, names: Names) {
  if (!rounds?.length) return null;
  const rows = rounds.map(({ round, a, b }) => {
    const cells = [a, b].map(
      ({ move, guess, damage, healed, hp }) =>
        html`<td>${move}<td>${damage || ""}<td>${guessed(guess, healed)}<td>${hp}`,
    );
    return html`<tr><td>${round}${cells}`;
  });
  const heads = (["a", "b"] as const).map(
    (slot) => html`<th class="${slot}">${names[slot]}<th>Dealt<th>Guess<th>HP`,
  );
  return html`<div class="scroll"><table><tr><th>Round${heads}${rows}</table></div>`;
}

function strikes({ strikes }: Result, names: Names) {
  if (!strikes?.length) return null;
  const rows = strikes.map(
    ({ slot, move, against, damage, guess, healed, hp }) =>
      html`<tr><td class="${slot}">${names[slot]}<td>${move}<td>${against}<td>${damage}<td>${guessed(guess, healed)}<td>${hp.a}–${hp.b}`,
  );
  return html`<div class="scroll"><table><tr><th>Striker<th>Strike<th>Against<th>Dealt<th>Target's guess<th>HP${rows}</table></div>`;
}

function guessed(guess: string | null, healed: number) {
  return healed > 0 ? html`<b>${guess} +${healed}</b>` : guess;
}
