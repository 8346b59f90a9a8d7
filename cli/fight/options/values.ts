// Reading one setting. `name` is how the user gave it, such as "--matches".
import { readFileSync } from "node:fs";

export function count(name: string, text: string, least = 1, most = 999_999): number {
  const number = /^\d+([,_]\d{3})*$/.test(text.trim()) ? Number(text.replace(/[,_]/g, "")) : NaN;
  if (number >= least && number <= most) return number;
  throw new Error(`${name} takes a whole number from ${least} to ${most}, not "${text}".`);
}

/** "55", "55%" and "0.55" are the same. */
export function share(name: string, text: string): number {
  const [, digits, percent] = /^(\d*\.?\d+) ?(%?)$/.exec(text.trim()) ?? [];
  const number = Number(digits);
  const rate = percent || number > 1 ? number / 100 : number;
  if (rate > 0 && rate < 1) return rate;
  throw new Error(`${name} takes a win rate between 0% and 100%, such as 55%, not "${text}".`);
}

/** Letter case and separators make no difference, as in the arena. */
export function oneOf<T extends string>(name: string, text: string, choices: readonly T[]): T {
  const plain = (word: string) => word.toLowerCase().replace(/[-_\s]/g, "");
  const choice = choices.find((it) => plain(it) === plain(text));
  if (choice) return choice;
  throw new Error(`${name} takes one of ${choices.join(", ")}, not "${text}".`);
}

export function address(name: string, text: string): string {
  if (!/^https?:\/\//i.test(text.trim()) || !URL.canParse(text))
    throw new Error(`${name} takes a URL that starts with http:// or https://, not "${text}".`);
  const { username, password } = new URL(text);
  if (username || password) throw new Error(`${name} takes a URL with no user name or password.`);
  return text.trim();
}

/** A UTF-8 file's text, with no byte order mark and with line ends as on Unix. */
export function textIn(kind: string, file: string): string {
  const refusal = (why: string) => new Error(`The ${kind} file ${file} ${why}.`);
  let text: string;
  try {
    text = new TextDecoder("utf-8", { fatal: true }).decode(readFileSync(file));
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === "ERR_ENCODING_INVALID_ENCODED_DATA") throw refusal("is not UTF-8");
    throw refusal(code === "ENOENT" ? "does not exist" : `cannot be read (${code})`);
  }
  // UTF-16 with no byte order mark passes for UTF-8 in which every other character is this.
  if (text.includes("\0")) throw refusal("is not UTF-8");
  if (!text.trim()) throw refusal("is empty");
  return text.replace(/\r\n?/g, "\n");
}
