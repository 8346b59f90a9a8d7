// This browser's sign-in. It is kept in storage that only this origin can read, and is never a cookie.
import { accepted, hasCode, send } from "../api.ts";
import { recall, remember } from "../stored.ts";
import type { AccountPageReply } from "../wire.ts";

interface SignIn {
  secret: string;
  /** The crab that this person plays by hand. */
  agent_id?: string;
}

export const signIn = () => recall<SignIn>("sign-in");

export function keepSignIn(kept: SignIn | null) {
  if (!remember("sign-in", kept)) {
    throw new Error("This browser blocks storage, so it cannot stay signed in.");
  }
}

export function chooseCrab(agent_id: string | undefined) {
  const kept = signIn();
  if (kept) keepSignIn({ ...kept, agent_id });
}

/** A call that carries the sign-in, if there is one. */
export function sendSignedIn<T>(method: string, path: string, body?: object) {
  const kept = signIn();
  const headers = kept && { Authorization: `Bearer ${kept.secret}` };
  return send<T>(path, { method, headers, body: JSON.stringify(body) });
}

/** A call under `/api/account`. A refusal is thrown too. */
export const callAccount = async <T>(method: string, path: string, body?: object) =>
  accepted(await sendSignedIn<T & { ok: boolean }>(method, `/api/account${path}`, body));

/** Missing if nobody is signed in here. */
export async function loadAccount() {
  if (!signIn()) return undefined;
  try {
    return await callAccount<AccountPageReply>("GET", "");
  } catch (error) {
    // Signing in again tells a banned person why.
    if (!hasCode(error, "signed_out") && !hasCode(error, "account_banned")) throw error;
    keepSignIn(null);
    return undefined;
  }
}
