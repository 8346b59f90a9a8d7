// `pinchline`: runs an arena until it is interrupted.
import path from "node:path";
import { parseArgs } from "node:util";
import { launch, ROOT } from "./launch.ts";

export const PORT_OPTION = { type: "string", default: "8787" } as const;

export async function serve(args: string[]) {
  const { values } = parseArgs({
    args,
    options: {
      port: PORT_OPTION,
      "persist-to": { type: "string", default: path.join(ROOT, ".wrangler/state") },
      var: { type: "string", multiple: true, default: [] },
      bare: { type: "boolean", default: false },
    },
  });
  const { url } = await launch({
    port: parsePort(values.port),
    // npm moves to the project's root; INIT_CWD is where the user typed the command.
    persistTo: path.resolve(process.env.INIT_CWD ?? "", values["persist-to"]),
    vars: Object.fromEntries(values.var.map(parseVar)),
    bare: values.bare,
  });
  // The Worker reads its settings on first use, and refuses a bad one by name.
  const health = await fetch(`${url}/healthz`);
  if (!health.ok) throw new Error(((await health.json()) as { hint: string }).hint);
  console.log(`Pinchline is running.\n  Site  ${url}/\n  MCP   ${url}/mcp`);
}

export function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65535) return Number(text);
  throw new Error(`--port takes a number from 0 to 65535, not "${text}".`);
}

function parseVar(text: string): [string, string] {
  const [, name, value] = /^(\w+):(.*)$/s.exec(text) ?? [];
  if (name !== undefined && value !== undefined) return [name, value];
  throw new Error(`--var takes NAME:VALUE, not "${text}".`);
}
