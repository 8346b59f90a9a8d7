// How a bar is laid over the music: which words go in which measure. It needs no speech engine, so a
// show has the same timing with the sound on or off.

/** Four beats, at about 94 a minute. */
export const MEASURE_MS = 2_560;
/** A bar starts on a multiple of this, and the music starts a measure there. */
export const ENTRY_MS = MEASURE_MS / 2;
/** More syllables than this in a measure are hard to follow. */
const MOST_SYLLABLES = 15;
const MOST_MEASURES = 8;

export interface Word {
  text: string;
  /** Where it starts in the bar's text. */
  index: number;
  syllables: number;
}

/** A guess from the spelling. A digit takes about two to say, and a sign such as an emoji none. */
export function syllablesOf(word: string) {
  const count = (pattern: RegExp) => word.match(pattern)?.length ?? 0;
  const vowels =
    count(/[aeiouyà-ÿ]+/gi) -
    count(/[aeiouy][^aeiouy\W]+(?<![td]|[^aeiou]l)e[ds]?\b|[aeiou][td]es?\b|['’][rv]e\b/gi);
  const foreign = count(/[^\P{L}\p{sc=Latin}]/gu) / 2;
  return Math.ceil(Math.max(vowels, count(/^\P{L}*\p{sc=Latin}/gu)) + count(/\d/g) * 1.5 + foreign);
}

const weight = (words: Word[]) => words.reduce((sum, word) => sum + word.syllables, 0);

/** Deals words into measures of about the same weight, and prefers to break after punctuation. */
function deal(words: Word[], measures: number): Word[][] {
  if (measures < 2 || words.length < 2) return [words];
  const fair = weight(words) / measures;
  const costs = words.slice(0, -1).map((word, i) => {
    const pause = /[.!?…]\W*$/.test(word.text) ? 3 : /[,;:—–]\W*$/.test(word.text) ? 2.5 : 0;
    return Math.abs(weight(words.slice(0, i + 1)) - fair) - pause;
  });
  const cut = costs.indexOf(Math.min(...costs)) + 1;
  return [words.slice(0, cut), ...deal(words.slice(cut), measures - 1)];
}

/** The words of each measure. A line has a measure to itself, or several if it is long. */
export function measuresOf(text: string): Word[][] {
  const lines: Word[][] = [[]];
  for (const { 0: word, index } of text.matchAll(/\n|[^\s—–]+[—–]*/g)) {
    if (word === "\n" || word === "/") lines.push([]);
    else lines.at(-1)?.push({ text: word, index, syllables: syllablesOf(word) });
  }
  const spread = (words: Word[]) =>
    deal(words, Math.min(Math.ceil(weight(words) / MOST_SYLLABLES), MOST_MEASURES));
  const measures = lines.filter(weight).flatMap(spread);
  const isLong = measures.length > MOST_MEASURES;
  return measures.length && !isLong ? measures : spread(lines.flat());
}

/** How long a bar takes to rap. */
export const rapTime = (text: string) => measuresOf(text).length * MEASURE_MS;
