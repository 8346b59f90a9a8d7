// Choices that are the same every time for the same match or fighter.

export type Dice = () => number;

/** FNV-1a. */
export const seedOf = (text: string) =>
  [...text].reduce((hash, c) => Math.imul(hash ^ c.charCodeAt(0), 16_777_619), 2_166_136_261);

/** Numbers from 0 up to 1, by Mulberry32. */
export function diceOf(seed: number): Dice {
  let state = seed;
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    let x = Math.imul(state ^ (state >>> 15), state | 1);
    x ^= x + Math.imul(x ^ (x >>> 7), x | 61);
    return ((x ^ (x >>> 14)) >>> 0) / 2 ** 32;
  };
}

export const pick = <T extends readonly [unknown, ...unknown[]]>(
  dice: Dice,
  choices: T,
): T[number] => choices[Math.floor(dice() * choices.length)] ?? choices[0];

export const between = (dice: Dice, least: number, most: number) => least + dice() * (most - least);
