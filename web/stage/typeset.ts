// Breaks a fighter's words, or its name, into lines that are as large as will fit.
import { directionOf } from "../words.ts";
import { type Lettering, letter, loud, type Pen, plain, SMALL } from "./ink.ts";

const LEADING = 1.2;
const NAME_LEADING = 1.04;
const SMALLER = 0.8;
const TINY = 8;
const graphemes = new Intl.Segmenter();
const blocks = new Map<string, Block>();

export interface Block {
  lines: string[];
  size: number;
  width: number;
  height: number;
  direction: "ltr" | "rtl";
}

/** The largest type, and the most space, that some text may take. */
interface Room {
  size: number;
  width: number;
  height: number;
}

export function typeset(pen: Pen, text: string, room: Room) {
  return remembered("words", text, room, () => {
    const verses = text.split(/\s*\n\s*|\s+\/\s+/);
    const block = fit(pen, verses, room, plain, LEADING);
    // A bar's own line breaks are kept, unless they would make it hard to read.
    return block.size < SMALL ? fit(pen, [verses.join(" / ")], room, plain, LEADING) : block;
  });
}

/** Letters a whole name, centred on `y`. Two names may differ only at the end, so none is cut. */
export function letterName(pen: Pen, name: string, x: number, y: number, style: Lettering & Room) {
  const block = remembered("name", name, style, () => fit(pen, [name], style, loud, NAME_LEADING));
  pen.save();
  pen.direction = block.direction;
  for (const [i, line] of block.lines.entries()) {
    const offset = (i + 0.5) * block.size * NAME_LEADING - block.height / 2;
    letter(pen, line, x, y + offset, { ...style, size: block.size });
  }
  pen.restore();
}

function remembered(kind: string, text: string, room: Room, make: () => Block) {
  const key = `${kind} ${room.size} ${room.width} ${room.height} ${text}`;
  const block = blocks.get(key) ?? make();
  if (blocks.size > 50) blocks.clear();
  blocks.set(key, block);
  return block;
}

function fit(pen: Pen, verses: string[], room: Room, font: typeof plain, leading: number): Block {
  const { size: largest, width, height } = room;
  const widthOf = (line: string) => pen.measureText(line).width;
  const within = (verse: string, most: number) => wrap(verse, (line) => widthOf(line) <= most);
  for (let size = largest; ; size--) {
    pen.font = font(size);
    const count = verses.flatMap((verse) => within(verse, width)).length;
    if (count * size * leading > height && size > TINY) continue;
    // A verse on one line is worth slightly smaller type, and one that wraps does so evenly.
    if (
      count > verses.length &&
      verses.every((verse) => widthOf(verse) * SMALLER < width) &&
      size > Math.max(SMALL, largest * SMALLER)
    )
      continue;
    const lines = verses.flatMap((verse) => {
      const full = within(verse, width);
      const even = within(verse, Math.min(width, widthOf(verse) / full.length + size * 2.5));
      return even.length > full.length ? full : even;
    });
    const direction = directionOf(verses.join(" "));
    const widest = Math.max(...lines.map(widthOf));
    return { lines, size, width: widest, height: lines.length * size * leading, direction };
  }
}

/** Breaks after a space or a hyphen. A word too long for a line, as in scripts with no spaces, breaks between its characters. */
function wrap(verse: string, fits: (line: string) => boolean) {
  const pieces = verse
    .split(/(?<=[\s_-])(?!\s)/)
    .flatMap((word) => (fits(word) ? word : [...graphemes.segment(word)].map((g) => g.segment)));
  const lines = [""];
  for (const piece of pieces) {
    const line = lines.pop() ?? "";
    lines.push(...(fits((line + piece).trimEnd()) ? [line + piece] : [line, piece]));
  }
  return lines.map((line) => line.trim());
}

/** Spaces and slashes do not count, as typesetting drops and adds them. */
const marksIn = (text: string) => text.replace(/[\s/]/g, "").length;

/** Paints a block centred on the origin. If only its start has been `said`, the rest is faint. */
export function paintBlock(pen: Pen, block: Block, colour: string, said?: string) {
  pen.save();
  pen.font = plain(block.size);
  pen.direction = block.direction;
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  pen.fillStyle = colour;
  const step = block.size * LEADING;
  let unspent = said === undefined ? Infinity : marksIn(said);
  for (const [i, line] of block.lines.entries()) {
    const y = (i + 0.54) * step - block.height / 2;
    let lit = "";
    for (const character of line) {
      unspent -= marksIn(character);
      if (unspent >= 0) lit += character;
    }
    pen.save();
    if (unspent < 0) {
      // Words still to come are faint, like a karaoke line, so that quick readers need not wait.
      pen.globalAlpha *= 0.5;
      pen.fillText(line, 0, y);
      pen.globalAlpha *= 2;
      const widthOf = (text: string) =>
        pen.measureText(text).width * (block.direction === "rtl" ? -1 : 1);
      pen.beginPath();
      pen.rect(-widthOf(line) / 2, y - step, widthOf(lit), step * 2);
      pen.clip();
    }
    pen.fillText(line, 0, y);
    pen.restore();
  }
  pen.restore();
}
