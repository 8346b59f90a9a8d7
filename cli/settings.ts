// Where the command keeps things, and the flags that its subcommands share.
import path from "node:path";
import { fileURLToPath } from "node:url";
import envPaths from "env-paths";

/** The checkout, or the installed package. */
export const ROOT = fileURLToPath(new URL("..", import.meta.url));
export const FOLDERS = envPaths("pinchline", { suffix: "" });
export const ARENA_DATA = path.join(FOLDERS.data, "arena");
export const PORT_OPTION = { type: "string", default: "8787" } as const;

export function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65535) return Number(text);
  throw new Error(`--port takes a number from 0 to 65535, not "${text}".`);
}

/** `npm run` moves to the project's root; INIT_CWD is where the user typed the command. */
export function userPath(text: string): string {
  return path.resolve(process.env.INIT_CWD ?? "", text);
}
