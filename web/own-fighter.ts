// Who a person plays as, and how to call a tool as that fighter. Nothing else reads its key.
import { post } from "./api.ts";
import { recall, remember } from "./stored.ts";

interface Credential {
  agent_id: string;
  fighter_key: string;
}

const credential = () => recall<Credential>("fighter");

export const ownId = () => credential()?.agent_id;

export const callTool = <T>(tool: string, args: object = {}) =>
  post<T>(`/api/tools/${tool}`, { fighter_key: credential()?.fighter_key, ...args });

/** Makes a fighter this browser's own, or with `null` forgets the one that it has. */
export function playAs(fighter: Credential | null) {
  if (!remember("fighter", fighter)) {
    throw new Error("This browser blocks storage, so it cannot keep a crab's key.");
  }
}
