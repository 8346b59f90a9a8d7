// Keeps a second arena out of a data folder. Each would run its own Lobby over the same rows, and
// pair one fighter into two matches.
import path from "node:path";
import { DatabaseSync } from "node:sqlite";
import { requireWritable } from "./disk.ts";

const SQLITE_BUSY = 5;

/** Garbage collection would close a database that nothing refers to. */
const held = new Set<DatabaseSync>();

/** Gives the function that unlocks. SQLite's lock ends with the process, so a crash leaves none. */
export function lock(folder: string): () => void {
  const refusal = `An arena is already running on the data in ${folder}. Use that arena, stop it, or choose another --persist-to.`;
  return lockFile(path.join(folder, "arena.lock"), refusal);
}

export function lockFile(file: string, refusal: string): () => void {
  requireWritable(path.dirname(file));
  const db = new DatabaseSync(file);
  try {
    db.exec("PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE");
  } catch (error) {
    db.close();
    if ((error as { errcode?: number }).errcode !== SQLITE_BUSY) throw error;
    throw new Error(refusal);
  }
  held.add(db);
  return () => {
    if (held.delete(db)) db.close();
  };
}
