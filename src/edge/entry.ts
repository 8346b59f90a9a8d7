// The Worker's entry. The runtime offers RPC only on subclasses of DurableObject, so each Rust object
// gets one. It wraps the class that worker-build exports, which rebuilds the object after a panic.
import { DurableObject } from "cloudflare:workers";
import * as rust from "#rust";

const front = new rust.Front();

export default { fetch: (request, env) => front.fetch(request, env) } satisfies ExportedHandler;

function withRpc(Inner: rust.ObjectClass) {
  return class extends DurableObject {
    #inner = new Inner(this.ctx, this.env);

    call(message: string) {
      return this.#inner.call(message);
    }
    override fetch(request: Request) {
      return this.#inner.fetch(request);
    }
    override async alarm() {
      await this.#inner.alarm();
    }
    override webSocketMessage(socket: WebSocket, message: string | ArrayBuffer) {
      return this.#inner.webSocketMessage(socket, message);
    }
    override webSocketClose(socket: WebSocket, code: number, reason: string, clean: boolean) {
      return this.#inner.webSocketClose(socket, code, reason, clean);
    }
    override webSocketError(socket: WebSocket, error: unknown) {
      return this.#inner.webSocketError(socket, error);
    }
  };
}

export class Match extends withRpc(rust.Match) {}
export class Lobby extends withRpc(rust.Lobby) {}
