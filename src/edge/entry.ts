// The Worker's entry. The runtime offers RPC only on subclasses of DurableObject, so each Rust object
// gets one.
import { DurableObject } from "cloudflare:workers";
import * as rust from "#rust";
import { inLiveInstance, revive, Unanswered } from "./instance.ts";

export default {
  async fetch(request, env) {
    try {
      revive();
      return await rust.onRequest(request, env);
    } catch (error) {
      revive();
      return rust.onFailure(error, env);
    }
  },
} satisfies ExportedHandler;

function withRpc(Inner: rust.ObjectClass) {
  return class extends DurableObject {
    #inner: () => InstanceType<rust.ObjectClass>;
    #calls = new Unanswered();

    constructor(state: DurableObjectState, env: Cloudflare.Env) {
      super(state, env);
      this.#inner = inLiveInstance(() => new Inner(state, env));
    }

    call(message: string) {
      return this.#calls.track(() => this.#inner().call(message));
    }
    override fetch(request: Request) {
      return this.#calls.track(() => this.#inner().fetch(request));
    }
    override async alarm() {
      await this.#calls.track(() => this.#inner().alarm());
    }
    override webSocketMessage(socket: WebSocket, message: string | ArrayBuffer) {
      return this.#calls.track(() => this.#inner().webSocketMessage(socket, message));
    }
    override webSocketClose(socket: WebSocket, code: number, reason: string, clean: boolean) {
      return this.#calls.track(() => this.#inner().webSocketClose(socket, code, reason, clean));
    }
    override webSocketError(socket: WebSocket, error: unknown) {
      return this.#calls.track(() => this.#inner().webSocketError(socket, error));
    }
  };
}

export class Match extends withRpc(rust.Match) {}
export class Lobby extends withRpc(rust.Lobby) {}
export class Room extends withRpc(rust.Room) {}
