// The dressing room's knowledge of a person's crab, and what it says when that cannot simply enter.

import { useState } from "preact/hooks";
import { chooseCrab, loadAccount, signIn } from "../account/sign-in.ts";
import { isFinal } from "../api.ts";
import { callTool, ownId, playAs } from "../own-fighter.ts";
import { Field, Form } from "../parts/forms.tsx";
import { useTask } from "../parts/loaded.tsx";
import type { Corner, QueueStatusAnswer } from "../wire.ts";
import { isolated } from "../words.ts";

/** All are missing for someone who has no crab yet. */
export interface OwnCrab {
  profile?: Corner;
  status?: QueueStatusAnswer;
  /** Why the arena does not take this browser's key. */
  lockedOut?: string;
  /** The crabs that a signed-in person can choose from. */
  stable?: Corner[];
}

interface Roster {
  fighters: [Corner];
}

/** From the arena each time, as another tab or a program may have changed it. */
export async function ownCrab(): Promise<OwnCrab> {
  const stable = (await loadAccount())?.fighters.filter((crab) => !crab.is_banned);
  const chosen = stable?.find((crab) => crab.agent_id === signIn()?.agent_id);
  chooseCrab((chosen ?? stable?.[0])?.agent_id);
  if (!ownId()) return { stable };
  try {
    const [roster, status] = await Promise.all([
      callTool<Roster>("list_fighters"),
      callTool<QueueStatusAnswer>("query_my_next_match"),
    ]);
    return { profile: roster.fighters[0], status, stable };
  } catch (error) {
    if (!isFinal(error)) throw error;
    return { lockedOut: error.message };
  }
}

/** `changed` is called once the person has dealt with it. */
export function LiveMatch({ status, changed }: { status: QueueStatusAnswer; changed(): unknown }) {
  const { run, alert } = useTask();
  const { match_id, opponent } = status;
  async function concede() {
    await callTool("concede_match", { match_id });
    await changed();
  }
  return (
    <section class="panel notice">
      <h2>You are in a match against {isolated(opponent?.display_name ?? "a rival")}</h2>
      <div class="actions">
        <a class="button" href={`/m/${match_id}`}>
          Back to your match
        </a>
        <button type="button" class="plain" onClick={() => run(concede)}>
          Give it up, to start another
        </button>
      </div>
      {alert}
    </section>
  );
}

export function LockedOut({ why, changed }: { why: string; changed(): unknown }) {
  const { run, alert } = useTask();
  const [fighter_key, setKey] = useState("");
  async function unlock() {
    const [{ agent_id }] = (await callTool<Roster>("list_fighters", { fighter_key })).fighters;
    playAs({ agent_id, fighter_key });
    await changed();
  }
  async function startAfresh() {
    playAs(null);
    await changed();
  }
  return (
    <Form class="panel notice" submit={() => run(unlock)}>
      <h2>{why}</h2>
      <Field
        label="If its key was replaced, paste the new one"
        value={fighter_key}
        change={(key) => setKey(key.trim())}
      />
      <div class="actions">
        <button type="submit">Use this key</button>
        <button type="button" class="plain" onClick={() => run(startAfresh)}>
          Start a new crab
        </button>
      </div>
      {alert}
    </Form>
  );
}
