// Finds the bar or the move in what a model wrote, which is seldom only that.
import { excerpt } from "./model.ts";

const LONGEST_BAR = 400;

/** A code fence, a heading, a rule, a stage direction, or a line that introduces the next. */
const CHATTER = /^(```|#|[[(].*[\])]$)|^[^\p{L}]*$|:[*_]*$/u;
const DECORATION = /^(\d[.)] |[-*_>"“”\s])+|(?<![*_"“”\s])[*_"“”\s]+$/gu;

/** The first two lines of verse, cut at a word if they are longer than a bar may be. */
export function barIn(reply: string): string {
  const lines = reply.split(/[\r\n]+| \/ /).map((line) => line.trim());
  const verse = lines.filter((line) => !CHATTER.test(line)).slice(0, 2);
  const bar = [...verse.map((line) => line.replace(DECORATION, "")).join("\n")];
  if (bar.length === 0) throw new Error(`its reply held no bar: ${excerpt(reply)}`);
  if (bar.length <= LONGEST_BAR) return bar.join("");
  const lastGap = bar.lastIndexOf(" ", LONGEST_BAR);
  return bar.slice(0, lastGap > 0 ? lastGap : LONGEST_BAR).join("");
}

/** The last move that is named, as a model that reasons aloud ends on its choice. */
export function moveIn(reply: string, moves: string[]): string {
  const names = new RegExp(`\\b(${moves.join("|").replaceAll("_", "[ _-]")})\\b`, "g");
  const named = reply.toLowerCase().match(names)?.at(-1);
  if (!named) throw new Error(`its reply named no legal move: ${excerpt(reply)}`);
  return named.replace(/[ -]/g, "_");
}
