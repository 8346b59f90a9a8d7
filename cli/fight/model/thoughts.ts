// Takes a model's reasoning out of its reply, however it is marked.

/** Marks that are not XML, and the tag that each stands for. */
const OTHER_MARKS: [RegExp, string][] = [
  [/\[(\/?)think(?:ing)?\]|◁(\/?)think▷/gi, "<$1$2think>"],
  [/<\|(?:begin|start)_(?:of_)?(?:thought|thinking)\|>/gi, "<think>"],
  [/<\|channel\|?>(?:analysis|thought)/g, "<think>"],
  [/<\|end_(?:of_)?(?:thought|thinking)\|>|<channel\|>|<\|channel\|>final/gi, "</think>"],
  [/```(?:thinking|thought|reasoning)\n(.*?)```/gis, ""],
  [/<\|\w+\|>/g, ""],
  [/<br ?\/?>/gi, "\n"],
];

const THOUGHT =
  "[\\w:-]{0,20}(?:think|thought|reason|reflect|analysis|scratch|monologue)[\\w:-]{0,20}";
const UP_TO_LAST_THOUGHT = new RegExp(`^.*</${THOUGHT}>`, "is");
const CLOSED_THOUGHT = new RegExp(`<(${THOUGHT})(?: [^<>]*)?>.*?</\\1>`, "gis");
const OPEN_THOUGHT = new RegExp(`<${THOUGHT}(?: [^<>]*)?>.*`, "is");

const ANSWER = /<(answer|final(?:_answer)?|response|output|bar|verse)>(.*?)(?:<\/\1>|$)/is;
/** Tags around a part of the answer, which read as its label. */
const LABELLED = /<(move|then|guess|signature)>(.*?)<\/\1>/gis;
const STYLE = /<\/?(?:b|i|em|strong|p|line\d?)>/gi;
/** Only at the start of a line, as a bar may well mention a `<div>`. */
const CLOSED_BLOCK = /^[ \t]*<([a-z][\w:-]*)(?: [^<>]*)?>(.*?)<\/\1>/gims;
const OPEN_BLOCK = /^[ \t]*<[a-z][\w:-]*>.*/ims;

/** How reasoning begins when nothing marks it. */
const DELIBERATION =
  /^\W*(?:ok(?:ay)?|alright|hm+|so|first|let['’]s (?:see|think))\b|\b(?:the (?:user|opponent|task)|my opponent|(?:i|we) (?:need|should|must|have to)|let me|think(?:ing)? (?:about|process)|rhymes? (?:with|for))\b/i;

export function soundsLikeThought(text: string): boolean {
  return DELIBERATION.test(text.slice(0, 300));
}

export function withoutThoughts(reply: string): string {
  const tagged = OTHER_MARKS.reduce((text, [mark, tag]) => text.replace(mark, tag), reply);
  // A chat template may open the first thought itself, so that only its end is in the reply.
  const said = tagged
    .replace(CLOSED_THOUGHT, "")
    .replace(UP_TO_LAST_THOUGHT, "")
    .replace(OPEN_THOUGHT, "")
    .replace(LABELLED, "\n$1: $2\n")
    .replace(STYLE, "");
  const answer = ANSWER.exec(said)?.[2];
  if (answer !== undefined)
    return [answer.trim(), ...labelsIn(said.replace(ANSWER, ""))].join("\n");
  // A block in a tag that we do not know is a thought too, unless it is the last thing said.
  const outside = said.replace(CLOSED_BLOCK, "").replace(OPEN_BLOCK, "").trim();
  return outside || ([...said.matchAll(CLOSED_BLOCK)].at(-1)?.[2]?.trim() ?? "");
}

function labelsIn(text: string): string[] {
  return text.match(/^(?:then|guess|signature): .*/gim) ?? [];
}
