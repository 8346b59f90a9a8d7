// `--host`: letting the other devices on this network in.
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { networkInterfaces } from "node:os";
import { pipeline } from "node:stream";

/** Home and office networks use these more often than VPNs and containers do. */
const LIKELIEST = ["192.168.", "10.", ""];

export function lanAddress(interfaces = networkInterfaces()) {
  const addresses = Object.values(interfaces)
    .flatMap((listed) => listed ?? [])
    .filter(({ family, internal }) => family === "IPv4" && !internal)
    .map(({ address }) => address);
  const [chosen] = LIKELIEST.flatMap((start) => addresses.filter((it) => it.startsWith(start)));
  if (!chosen) throw new Error("--host found no network. Connect to one, and start again.");
  return chosen;
}

/**
 * Passes connections at `host` on to the arena, on the same port. Miniflare could listen there
 * itself, but it would then open its internal server to the network too.
 */
export async function openToLan(host: string, arena: URL) {
  const port = Number(arena.port);
  const server = createServer({ noDelay: true }, (guest) => {
    const inside = connect({ host: arena.hostname, port, noDelay: true });
    // A phone that drops off is no failure.
    pipeline(guest, inside, guest, () => {});
  });
  await once(server.listen(port, host), "listening");
  return `http://${host}:${port}`;
}
