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

export function parseVar(text: string): [string, string] {
  const [, name, value] = /^(\w+):(.*)$/s.exec(text) ?? [];
  if (name !== undefined && value !== undefined) return [name, value];
  throw new Error(`--var takes NAME:VALUE, not "${text}".`);
}

/** An arena's origin, from any of its addresses. With no scheme it is https, unless it is local. */
export function originOf(text: string): string {
  const address = text.trim();
  const scheme = /^(localhost|[\d.]+)(?![\w.-])/i.test(address) ? "http" : "https";
  const url = URL.parse(address.includes("://") ? address : `${scheme}://${address}`);
  if (url && /^https?:$/.test(url.protocol)) return url.origin;
  throw new Error(`"${text}" is not an arena's address, such as https://arena.example.`);
}

/** `npm run` moves to the project's root; INIT_CWD is where the user typed the command. */
export function userPath(text: string): string {
  return path.resolve(process.env.INIT_CWD ?? "", text);
}
