// Breaks a fighter's words into lines, as large as will fit.
import { type Pen, plain } from "./ink.ts";

const LEADING = 1.2;
const SMALLER = 0.8;
const RIGHT_TO_LEFT = /^\P{L}*[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}]/u;
const graphemes = new Intl.Segmenter();
const blocks = new Map<string, Block>();

export interface Block {
  lines: string[];
  size: number;
  width: number;
  height: number;
  direction: "ltr" | "rtl";
}

export function typeset(pen: Pen, text: string, largest: number, width: number, height: number) {
  const key = `${largest} ${width} ${height} ${text}`;
  const block = blocks.get(key) ?? fit(pen, text, largest, width, height);
  if (blocks.size > 50) blocks.clear();
  blocks.set(key, block);
  return block;
}

function fit(pen: Pen, text: string, largest: number, width: number, height: number): Block {
  const widthOf = (line: string) => pen.measureText(line).width;
  // A bar's own line breaks are kept, unless there are so many that it would be tiny.
  const verses = text.split(/\s*\n\s*|\s+\/\s+/);
  const kept = verses.length > 5 ? [verses.join(" / ")] : verses;
  for (let size = largest; ; size--) {
    pen.font = plain(size);
    const within = (verse: string, most: number) => wrap(verse, (line) => widthOf(line) <= most);
    const count = kept.flatMap((verse) => within(verse, width)).length;
    if (count * size * LEADING > height && size > 8) continue;
    // A verse on one line is worth slightly smaller type, and one that wraps does so evenly.
    if (
      count > kept.length &&
      kept.every((verse) => widthOf(verse) * SMALLER < width) &&
      size > largest * SMALLER
    )
      continue;
    const lines = kept.flatMap((verse) => {
      const full = within(verse, width);
      const even = within(verse, Math.min(width, widthOf(verse) / full.length + size * 2.5));
      return even.length > full.length ? full : even;
    });
    const direction = RIGHT_TO_LEFT.test(text) ? "rtl" : "ltr";
    const widest = Math.max(...lines.map(widthOf));
    return { lines, size, width: widest, height: lines.length * size * LEADING, direction };
  }
}

/** A word too long for a line, as in scripts with no spaces, breaks between its characters. */
function wrap(verse: string, fits: (line: string) => boolean) {
  const pieces = verse
    .split(/(?<=\s)/)
    .flatMap((word) => (fits(word) ? word : [...graphemes.segment(word)].map((g) => g.segment)));
  const lines = [""];
  for (const piece of pieces) {
    const line = lines.pop() ?? "";
    lines.push(...(fits((line + piece).trimEnd()) ? [line + piece] : [line, piece]));
  }
  return lines.map((line) => line.trim());
}

/** Paints a block centred on the origin, with the first `shown` share of it in full ink. */
export function paintBlock(pen: Pen, block: Block, colour: string, shown = 1) {
  pen.save();
  pen.font = plain(block.size);
  pen.direction = block.direction;
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  pen.fillStyle = colour;
  const step = block.size * LEADING;
  let unspent = shown * block.lines.join("").length;
  for (const [i, line] of block.lines.entries()) {
    const y = (i + 0.54) * step - block.height / 2;
    const share = unspent / line.length;
    unspent -= line.length;
    pen.save();
    if (share < 1) {
      // Words still to come are faint, like a karaoke line, so that quick readers need not wait.
      pen.globalAlpha *= 0.5;
      pen.fillText(line, 0, y);
      pen.globalAlpha *= 2;
      const width = pen.measureText(line).width * (block.direction === "rtl" ? -1 : 1);
      pen.beginPath();
      pen.rect(-width / 2, y - step, width * Math.max(0, share), step * 2);
      pen.clip();
    }
    pen.fillText(line, 0, y);
    pen.restore();
  }
  pen.restore();
}
