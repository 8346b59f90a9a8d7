// Finds the bar in what a model wrote, which is seldom only that.
import { Fault } from "../failures.ts";
import { excerpt } from "../secrets.ts";

const LONGEST_BAR = 400;

/** A code fence, a heading, a rule, a stage direction, or a line that introduces the next. */
const NOT_VERSE = /^(```|#|[[(].*[\])]$)|^[^\p{L}]*$|:[*_]*$/u;
const DECORATION = /^(\d[.)] |[-*_>"“”\s])+|(?<![*_"“”\s])[*_"“”\s]+$/gu;
const LABEL = /^(?:my |next |the )*(?:line|bar|verse|couplet|answer|response) ?\d?[*_]*:[*_]* */i;
const SIGNATURE = /^[*_\s]*(?:signature(?: move)?|uses_move|move)[*_]*:(.*)/i;
const REASONING = /^[*_]*(?:reasoning|thoughts?|thinking|analysis|plan|note|explanation)[*_]*:/i;

const YES =
  "(?:(?:sure(?: thing)?|ok(?:ay)?|alright|all right|certainly|of course|absolutely|got it|" +
  "no problem|understood|let['’]s (?:go|do this)|here (?:goes|you go|we go|it is))[,.!…—\\s]*)";
const HERE_IS =
  "(?:here(?:['’]s| is| are| comes)|this is|let me|i['’]ll|i will|i['’]d be)\\b[^,.!:]{0,40}?" +
  "\\b(?:bars?|verse|lines?|rap|rhymes?|couplet|response|reply|comeback|attempt|take|help)\\b";
/** Nothing but an introduction: "Sure, here is my bar!" */
const INTRODUCTION = new RegExp(`^(?:${YES}+|${YES}*${HERE_IS}(?: for [^,.!]*)?[.!…\\s]*)$`, "i");
/** It starts as one, and may yet be verse: "Here's my bar, and it's sharp as a claw". */
const LIKE_INTRODUCTION = new RegExp(`^${YES}*${HERE_IS}`, "i");
const INTRODUCTION_IN_LINE = new RegExp(`^${YES}*${HERE_IS}[^:]{0,40}: +`, "i");
const FAREWELL = /^(?:(?:i )?hope (?:you|this|that)|let me know|would you like|enjoy\W*$)/i;
const REFUSAL =
  /^(?:(?:i['’]m |i am )?sorry|i apologi[sz]e|as an ai[^,]*)?[,. ]*(?:but )?i(?: can['’]?t| cannot| won['’]t|(?:['’]m| am) (?:unable|not able) to) (?:help|assist|comply|create|generate|write|participate|engage|provide|fulfil)/i;

export interface Bar {
  text: string;
  uses_move?: string;
}

/** The first two lines of verse, and the signature move that the reply declares, if it is one of `moves`. */
export function barIn(reply: string, moves: string[] = []): Bar {
  const paragraphs = reply
    .split(/(?:\r?\n[ \t]*){2,}|^```.*$/m)
    .map(verseIn)
    .filter((lines) => lines.length > 0);
  // In any language, a line that stands alone above a couplet is there to introduce it.
  const lines = paragraphs.find(({ length }) => length >= 2) ?? paragraphs.flat();
  if (lines.length > 2 && LIKE_INTRODUCTION.test(lines[0] ?? "")) lines.shift();
  if (lines.length === 0) throw new Fault(`its reply held no bar: ${excerpt(reply)}`);
  if (REFUSAL.test(lines[0] ?? "") && paragraphs.every(({ length }) => length === 1))
    throw new Fault(`it refused: ${excerpt(reply)}`);

  const declared = reply.split("\n").map((line) => SIGNATURE.exec(line)?.[1]?.toLowerCase());
  const uses_move = moves.find((move) => declared.some((it) => it?.includes(move.toLowerCase())));
  return { text: cutToFit(lines.slice(0, 2).join("\n")), ...(uses_move && { uses_move }) };
}

function verseIn(paragraph: string): string[] {
  return paragraph
    .split(/[\r\n]+| \/ /)
    .map((line) => line.trim())
    .filter((line) => ![NOT_VERSE, SIGNATURE, REASONING].some((kind) => kind.test(line)))
    .map((line) => line.replace(DECORATION, "").replace(INTRODUCTION_IN_LINE, ""))
    .map((line) => line.replace(LABEL, "").replace(DECORATION, ""))
    .filter((line) => line && !INTRODUCTION.test(line))
    .filter((line, _, lines) => !(FAREWELL.test(line) && lines.length === 1));
}

function cutToFit(text: string): string {
  const characters = [...text];
  if (characters.length <= LONGEST_BAR) return text;
  const lastGap = characters.lastIndexOf(" ", LONGEST_BAR);
  return characters.slice(0, lastGap > 0 ? lastGap : LONGEST_BAR).join("");
}
