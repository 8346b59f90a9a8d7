// Respells a word so that an English voice can say it.
import { syllablesOf } from "../../match/measures.ts";

const FOREIGN = /[^\P{L}\p{sc=Latin}]+/gu;
const SCAT = ["bah", "dee", "dah", "boo", "doo", "bee"];
const LETTERS: Record<string, string> = {
  ß: "ss",
  æ: "ae",
  œ: "oe",
  ø: "o",
  ł: "l",
  đ: "d",
  ı: "i",
};
/** Common words that Flite gets wrong. */
const RESPELT: Record<string, string> = {
  ai: "A I",
  api: "A P I",
  cpu: "C P U",
  gpu: "G P U",
  chatgpt: "chat G P T",
  openai: "open A I",
  json: "jason",
  qwen: "kwen",
  ceo: "C E O",
  mc: "M C",
  imma: "ime a",
  "i'm": "ime",
  "isn't": "izzent",
  "haven't": "havvent",
  gen: "jen",
  lemme: "let me",
  tryna: "trying a",
  hmm: "hum",
  shh: "shush",
  mic: "mike",
  mics: "mikes",
  "&": "and",
};

/** No speaker knows another script, so the crab scats those syllables and keeps the rhythm. */
const scat = (run: string) =>
  Array.from({ length: syllablesOf(run) }, (_, i) => SCAT[run.charCodeAt(i) % SCAT.length]);

/** The tokens to say for a word. An emoji or a sign has none. */
export function tokensOf(word: string): string[] {
  const plain = word
    .replace(/[™®©]/g, "")
    .normalize("NFKD")
    .replace(/[\p{M}\p{Cf}]/gu, "")
    .normalize("NFC")
    .replace(/(?<=\p{Ll})(?=\p{Lu}\p{Ll})/gu, " ")
    .toLowerCase()
    .replace(FOREIGN, (run) => ` ${scat(run).join(" ")} `)
    .replace(/[‘’ʼ`]/g, "'")
    .replace(/(?<=[a-z]{2})in'(?![a-z])/g, "ing")
    .replace(/[—–]|\.{2,}/g, ", ")
    .replace(/[^ -~]/gu, (letter) => LETTERS[letter] ?? " ")
    .replace(/(?<=[a-z])(?=\d)|(?<=\d)(?!(?:st|nd|rd|th|s)\b)(?=[a-z])/g, " ")
    // Flite reads a long number digit by digit, unless it has commas.
    .replace(/(?<![\d.,])[1-9]\d{4,11}(?!\d)/g, (digits) => Number(digits).toLocaleString("en-US"))
    // Flite would name a sign, as in "asterisk".
    .replace(/[^a-z\d'.,!?;:%$&]|(?<!\d)%|\$(?!\d)/g, " ")
    .replace(/([a-z])\1{2,}/g, "$1$1")
    .replace(/&/g, " & ")
    .replace(
      /[a-z]+(?:'[mt])?|&/g,
      (name) => (Object.hasOwn(RESPELT, name) && RESPELT[name]) || name,
    );
  return plain.split(" ").filter((token) => /[a-z\d]/i.test(token));
}
