// Who a person plays as, and how to call a tool as that fighter: a crab of their account if they
// have chosen one, and otherwise the one whose key this browser keeps.
import { sendSignedIn, signIn } from "./account/sign-in.ts";
import { post } from "./api.ts";
import { recall, remember } from "./stored.ts";

interface Credential {
  agent_id: string;
  fighter_key: string;
}

export const keyedCrab = () => recall<Credential>("fighter");

export const ownId = () => signIn()?.agent_id ?? keyedCrab()?.agent_id;

export function callTool<T>(tool: string, args: object = {}) {
  const [path, agent_id] = [`/api/tools/${tool}`, signIn()?.agent_id];
  if (agent_id) return sendSignedIn<T>("POST", path, { agent_id, ...args });
  return post<T>(path, { fighter_key: keyedCrab()?.fighter_key, ...args });
}

/** Makes a fighter this browser's own, or with `null` forgets the one that it has. */
export function playAs(fighter: Credential | null) {
  if (!remember("fighter", fighter)) {
    throw new Error("This browser blocks storage, so it cannot keep a crab's key.");
  }
}
