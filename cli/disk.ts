// Why a data folder cannot be written. The runtime tells the Worker only of an "internal error".
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";

/** About what a new match's files need. */
const TRIAL = Buffer.alloc(128 * 1024);

/** The error of a trial write, such as "ENOSPC: no space left on device", or nothing. */
export function diskError(folder: string): string | undefined {
  const file = path.join(folder, ".pinchline-trial");
  try {
    mkdirSync(folder, { recursive: true });
    try {
      writeFileSync(file, TRIAL);
    } finally {
      rmSync(file, { force: true });
    }
  } catch (error) {
    return (error as Error).message;
  }
}

/** Makes the folder if need be. */
export function requireWritable(folder: string) {
  const error = diskError(folder);
  if (error) throw new Error(`${folder} cannot be written. ${error}`);
}
