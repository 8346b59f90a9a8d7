// Each step that takes a passkey: ask the arena for a challenge, have the device sign it, send it back.

import { startAuthentication, startRegistration } from "@simplewebauthn/browser";
import { hasCode } from "../api.ts";
import type { SignedInReply } from "../wire.ts";
import { callAccount, keepSignIn } from "./sign-in.ts";

const STEPS = {
  sign_up: [startRegistration, ""],
  recover: [startRegistration, "/recovery"],
  add: [startRegistration, "/passkeys"],
  sign_in: [startAuthentication, "/sign-in"],
  confirm: [startAuthentication, "/confirmation"],
} as const;

type Options = Parameters<typeof startRegistration>[0]["optionsJSON"];

export async function withPasskey<T>(purpose: keyof typeof STEPS, codes = {}) {
  const [start, path] = STEPS[purpose];
  const wanted = { purpose, ...codes };
  const { options } = await callAccount<{ options: Options }>("POST", "/challenges", wanted);
  const credential = JSON.stringify(await start({ optionsJSON: options }).catch(unsigned));
  return callAccount<T>("POST", path, { challenge: options.challenge, credential, ...codes });
}

/** Gives the recovery code, if there is a new one. */
export async function getIn(purpose: "sign_up" | "sign_in" | "recover", codes = {}) {
  // Find out now whether a sign-in can be kept, before a recovery code is spent.
  keepSignIn(null);
  const { sign_in, recovery_code } = await withPasskey<SignedInReply>(purpose, codes);
  keepSignIn({ secret: sign_in });
  return recovery_code ?? undefined;
}

/** For what the arena does only just after it has seen a passkey. */
export async function confirmed<T>(task: () => Promise<T>) {
  try {
    return await task();
  } catch (error) {
    if (!hasCode(error, "confirmation_required")) throw error;
    await withPasskey("confirm");
    return task();
  }
}

function unsigned({ name, message }: Error): never {
  const reasons: Record<string, string> = {
    NotAllowedError: "No passkey was given. It may have been cancelled, or taken too long.",
    InvalidStateError: "This device has a passkey for this account already.",
  };
  throw new Error(reasons[name] ?? `This browser could not use a passkey: ${message}`);
}
