// A tour makes calls in an order in which each succeeds. Whoever runs it times them.
import type { ConfiguredAnswer } from "../../web/wire.ts";
import type { Call, Method, Tool } from "../support/calls.ts";
import type { Store } from "../support/stores.ts";

export type Keyed = ConfiguredAnswer & { fighter_key: string };

/** `id` goes where `path` has `{id}`, and `next` where it has `{next}`. */
export type Route = <Reply>(
  method: Method,
  path: string,
  more?: { id?: string; next?: string; body?: object; key?: string },
) => Promise<Reply>;

export interface Caller extends Store {
  tool: Tool;
  route: Route;
  /** Any other request, under a name of its own. */
  timed<Reply>(name: string, call: Call): Promise<Reply>;
  /** A route under `/api/operator/`. */
  operate(method: Method, path: string, id?: string, body?: object): Promise<unknown>;
}

export const carrying =
  (tool: Tool, fixed: object): Tool =>
  (name, args) =>
    tool(name, { ...fixed, ...args });
