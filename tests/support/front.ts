// Stands in for whatever is in front of an arena, such as Cloudflare's firewall.
import { once } from "node:events";
import { createServer, type IncomingMessage, request } from "node:http";
import { type AddressInfo, connect } from "node:net";
import { pipeline } from "node:stream";
import type { Answer } from "./stand-in-model.ts";

/** Passes each request on to `arena`, unless `intercept` answers it. Gives the front's address. */
export async function inFrontOf(
  t: { after(end: () => void): void },
  arena: string,
  intercept: (request: IncomingMessage) => Answer | false | undefined,
) {
  const port = Number(new URL(arena).port);
  const server = createServer((incoming, response) => {
    const answer = intercept(incoming);
    if (answer) return response.writeHead(answer.status, answer.headers).end(answer.body);
    const { method, url: path, headers } = incoming;
    const passed = request({ host: "127.0.0.1", port, method, path, headers }, (reply) =>
      pipeline(reply, response.writeHead(reply.statusCode, reply.headers), () => {}),
    );
    pipeline(incoming, passed, () => {});
  });
  server.on("upgrade", (incoming, socket) => {
    if (intercept(incoming)) return socket.destroy();
    const inside = connect(port, "127.0.0.1");
    const headers = Object.entries(incoming.headers).map(([name, it]) => `${name}: ${it}\r\n`);
    inside.write(`GET ${incoming.url} HTTP/1.1\r\n${headers.join("")}\r\n`);
    pipeline(socket, inside, socket, () => {});
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close().closeAllConnections());
  return `http://localhost:${(server.address() as AddressInfo).port}`;
}
