// The keys of the fighters that `pinchline fight` has made, in a file that only the user can read.
import { appendFile, chmod, mkdir, readFile } from "node:fs/promises";
import path from "node:path";
import type { SignatureMove } from "../../../web/wire.ts";
import type { Call } from "../../agent.ts";

interface Entry {
  arena: string;
  name: string;
  /** A fighter plays one match at a time, so each job after the first has a namesake. */
  job?: number;
  fighter_key: string;
}

export interface Profile {
  display_name: string;
  model?: string;
  signature_moves?: SignatureMove[];
  /** The arena spends it only on a new fighter. */
  registration_code?: string;
}

/**
 * The key of the fighter of this name, made now if there is none. Entries are only ever added:
 * one address may serve another arena tomorrow, and the first again the day after.
 */
export async function keyFor(file: string, arena: string, profile: Profile, call: Call, job = 0) {
  await mkdir(path.dirname(file), { recursive: true, mode: 0o700 });
  await appendFile(file, "", { mode: 0o600 });
  const text = await readFile(file, "utf8");
  const entries = parse(text, file);
  await chmod(file, 0o600);

  const name = profile.display_name;
  for (const { fighter_key, ...entry } of entries) {
    if (entry.arena !== arena || entry.name !== name || (entry.job ?? 0) !== job) continue;
    try {
      await call("configure_character", { ...profile, fighter_key });
      return fighter_key;
    } catch (error) {
      if (!String(error).includes("invalid_fighter_key")) throw error;
    }
  }
  const { fighter_key, hint } = await call("configure_character", { ...profile }).catch((error) => {
    if (profile.registration_code || !String(error).includes("registration_closed")) throw error;
    throw new Error(
      "This arena makes new fighters by invitation. Ask its operator for a code, and give it with --registration-code.",
    );
  });
  if (!fighter_key) throw new Error(`The arena made no fighter. ${hint}`);
  // An editor may have saved the last line without its end.
  const gap = text && !text.endsWith("\n") ? "\n" : "";
  const entry: Entry = { arena, name, job: job || undefined, fighter_key };
  await appendFile(file, `${gap}${JSON.stringify(entry)}\n`);
  return fighter_key;
}

function parse(text: string, file: string): Entry[] {
  return text.split("\n").flatMap((line, index) => {
    if (!line.trim()) return [];
    try {
      // Trimming takes a byte order mark too.
      const entry = JSON.parse(line.trim());
      if (typeof entry.fighter_key === "string") return [entry];
    } catch {
      // The parser's own message would quote the line, key and all.
    }
    throw new Error(
      `Line ${index + 1} of ${file} is not a fighter's entry. Mend it, or choose another --keys.`,
    );
  });
}
