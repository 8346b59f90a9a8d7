// Runs in workerd around the built Worker. `GET /probe` gives the Lobby's open sockets, and the id
// of its instance in memory, which changes when the Lobby has slept.
import Worker, * as built from "../../build/worker.js";

export const Match = built.Match;

export class Lobby extends built.Lobby {
  #instance = crypto.randomUUID();

  probe() {
    const open = this.ctx.getWebSockets().filter((socket) => socket.readyState === WebSocket.OPEN);
    return { instance: this.#instance, sockets: open.length };
  }
}

export const { Room } = built;

export default {
  async fetch(request, env) {
    if (!request.url.endsWith("/probe")) return Worker.fetch(request, env);
    return Response.json(await env.LOBBY.getByName("lobby").probe());
  },
};
