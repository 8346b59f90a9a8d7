// `pinchline`: runs an arena until it is interrupted.
import { parseArgs } from "node:util";
import { mcpAddresses, start } from "./arena.ts";
import { lanAddress, openToLan } from "./lan.ts";
import { ARENA_DATA, PORT_OPTION, parsePort, parseVar, userPath } from "./settings.ts";

export async function serve(args: string[]) {
  const { values } = parseArgs({
    args,
    options: {
      port: PORT_OPTION,
      "persist-to": { type: "string", default: ARENA_DATA },
      var: { type: "string", multiple: true, default: [] },
      host: { type: "boolean", default: false },
      bare: { type: "boolean", default: false },
    },
  });
  const vars = Object.fromEntries(values.var.map(parseVar));
  const lanHost = values.host && (vars.LAN_HOST ?? lanAddress());
  const { url } = await start({
    port: parsePort(values.port),
    persistTo: userPath(values["persist-to"]),
    vars: lanHost ? { ...vars, LAN_HOST: lanHost } : vars,
    bare: values.bare,
  });
  // The Worker reads its settings on first use, and refuses a bad one by name.
  const health = await fetch(`${url}/healthz`);
  if (!health.ok) throw new Error(((await health.json()) as { hint: string }).hint);
  // Browsers allow no passkey at an IP address.
  const address = url.replace("127.0.0.1", "localhost");
  const site = values.bare ? "" : `  Site  ${address}/\n`;
  const room = lanHost
    ? `  Host  ${address}/host\n  Room  ${await openToLan(lanHost, new URL(url))}/ (open to this network, unencrypted)\n`
    : "";
  console.log(`Pinchline is running.\n${site}${room}${mcpAddresses(address)}`);
}
