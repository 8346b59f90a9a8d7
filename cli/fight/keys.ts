// The keys of the fighters that `pinchline fight` has made, in a file that only the user can read.
import { appendFile, chmod, mkdir, readFile } from "node:fs/promises";
import path from "node:path";
import type { Call } from "../agent.ts";

interface Entry {
  arena: string;
  name: string;
  fighter_key: string;
}

export interface Profile {
  display_name: string;
  model: string;
}

/**
 * The key of the fighter of this name, made now if there is none. Entries are only ever added:
 * one address may serve another arena tomorrow, and the first again the day after.
 */
export async function keyFor(file: string, arena: string, profile: Profile, call: Call) {
  await mkdir(path.dirname(file), { recursive: true, mode: 0o700 });
  await appendFile(file, "", { mode: 0o600 });
  await chmod(file, 0o600);

  const name = profile.display_name;
  for (const { fighter_key, ...entry } of await read(file)) {
    if (entry.arena !== arena || entry.name !== name) continue;
    try {
      await call("configure_character", { ...profile, fighter_key });
      return fighter_key;
    } catch (error) {
      if (!String(error).includes("invalid_fighter_key")) throw error;
    }
  }
  const { fighter_key, hint } = await call("configure_character", { ...profile });
  if (!fighter_key) throw new Error(`The arena made no fighter. ${hint}`);
  await appendFile(file, `${JSON.stringify({ arena, name, fighter_key } satisfies Entry)}\n`);
  return fighter_key;
}

async function read(file: string): Promise<Entry[]> {
  const lines = (await readFile(file, "utf8")).split("\n");
  return lines.flatMap((line, index) => {
    try {
      return line.trim() ? [JSON.parse(line)] : [];
    } catch {
      // The parser's own message would quote the line, key and all.
      throw new Error(`Line ${index + 1} of ${file} is not JSON. Mend it or delete it.`);
    }
  });
}
