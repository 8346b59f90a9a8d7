// The JavaScript that the wrappers import. Both export what the Worker's entry does.
type Entry = typeof import("../../src/edge/entry.ts");

declare module "*/build/worker.js" {
  export const Match: Entry["Match"];
  export const Lobby: Entry["Lobby"];
  export const Room: Entry["Room"];
  const worker: { fetch(request: Request, env: unknown): Promise<Response> };
  export default worker;
}

declare module "*/meter.js" {
  export { Lobby, Match, Room } from "*/build/worker.js";

  const meter: { fetch(request: Request, env: unknown): Response | Promise<Response> };
  export default meter;
}
