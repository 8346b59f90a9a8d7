// Finds the move, the plan and the guesses in what a model wrote.
import type { FightMove, Strike } from "../../../web/wire.ts";
import { Fault } from "../failures.ts";
import { excerpt } from "../secrets.ts";

export const STRIKES = ["hurricane_kick", "claw_smash", "jab", "hook", "kick"] satisfies Strike[];
const OTHERS = ["advance", "retreat", "block", "dodge", "taunt"] satisfies FightMove[];

const MOVE = `(?:${[...STRIKES, ...OTHERS].join("|")})\\b`;
/** One move, or strikes that are joined as `hook|kick`. */
const CHOICE = `\\b${MOVE}(?:\\|${MOVE})*`;

/** At the start of a line or a clause, so that a JSON object's keys count too. */
const LABEL =
  /(?:^|[\n,;.{(])[ \t]*(?:my |final |next |the )*(?:(?<move>move|name|answer|action|choice)|(?<plan>then|plan)|(?<guess>guess(?:es)?|predict(?:ions?|_opponent)?)|(?:reason(?:ing)?|why|explanation))[ \t]*[:=]/g;
const ALONE = new RegExp(`^[^\\p{L}]*(${CHOICE})[^\\p{L}]*$`, "u");
const LEADING = new RegExp(`^[^\\p{L}]*(${CHOICE}) *[-–—,.!:(]`, "u");
const INTENT = new RegExp(
  `\\b(?:i|let['’]s|my (?:next )?move is)(?:['’]ll|['’]m| will| shall| am| should| going| to| choose| pick| go| with| for| use| throw| play| try| a| an| the)* (${CHOICE})`,
  "g",
);
/** A move that is named as the opponent's, or to rule it out. */
const NOT_MINE = new RegExp(
  `\\b(?:no|not|never|\\w+n['’]t|cannot|instead of|rather than|their|his|her|they(?:['’]ll)?|he|she|opponent(?:['’]s)?|expect(?:ing)?|predict|guess)(?: (?:will|may|might|could|would|to|a|an|the|another|next|use|throw|likely|probably))* ${CHOICE}`,
  "g",
);

export interface Order {
  name: string;
  plan: string[];
  guesses: string[];
}

export function orderIn(reply: string): Order {
  const text = reply
    .toLowerCase()
    .replace(/[^\S\n]+/g, " ")
    .replace(/(hurricane|claw)[ -](kick|smash)/g, "$1_$2")
    .replace(/[*`"“”#>]|(?<![a-z])_+|_+(?![a-z])|^ *(?:-|\d[.)]) /gm, "")
    .replace(/ ?\| ?/g, "|")
    // A list in JSON may take several lines.
    .replace(/\[[^[\]]*\]/g, (list) => list.replaceAll("\n", " "));
  const { move, plan, guess, rest } = byLabel(text);
  const planned = choicesIn(plan);
  const name = (move && moveIn(move)) ?? moveIn(rest) ?? planned.shift();
  if (!name) throw new Fault(`its reply named no one move: ${excerpt(reply)}`);
  const guesses = choicesIn(guess).filter((it) => (STRIKES as string[]).includes(it));
  return { name, plan: planned, guesses };
}

/** What follows each label on its line, and the rest. Of two labels of a kind, the later stands. */
function byLabel(text: string) {
  const parts: { move?: string; plan?: string; guess?: string } = {};
  const labels = [...text.matchAll(LABEL)];
  const rest = [text.slice(0, labels[0]?.index)];
  for (const [index, label] of labels.entries()) {
    const after = text.slice(label.index + label[0].length, labels[index + 1]?.index);
    const [line = "", ...others] = after.trimStart().split("\n");
    const kind = (["move", "plan", "guess"] as const).find((name) => label.groups?.[name]);
    if (kind) parts[kind] = line;
    rest.push(...others);
  }
  return { ...parts, rest: rest.join("\n").trim() };
}

/** From the plainest way to name a move to the loosest. If several are as likely, it gives none. */
function moveIn(text: string): string | undefined {
  const alone = text.split("\n").flatMap((line) => ALONE.exec(line)?.[1] ?? []);
  const named = choicesIn(text.replace(NOT_MINE, ""));
  return (
    only(alone) ??
    [...text.matchAll(INTENT)].at(-1)?.[1] ??
    (alone.length === 0 ? LEADING.exec(text)?.[1] : undefined) ??
    only(named)
  );
}

function choicesIn(text = ""): string[] {
  return [...(text.match(new RegExp(CHOICE, "g")) ?? [])];
}

function only(choices: string[]) {
  return new Set(choices).size === 1 ? choices[0] : undefined;
}
