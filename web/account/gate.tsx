// What stands before a page that needs an account: signing in, signing up and recovering.
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Field, Form, ShownOnce, useRegistrationCode } from "../parts/forms.tsx";
import { Loaded, useTask } from "../parts/loaded.tsx";
import type { AccountPageReply } from "../wire.ts";
import { getIn } from "./passkeys.ts";
import { loadAccount } from "./sign-in.ts";

export type Reload = () => Promise<void>;

interface Props {
  /** Why to sign in. */
  reason: string;
  children(account: AccountPageReply, reload: Reload): ComponentChildren;
}

export function Gate(props: Props) {
  return (
    <Loaded from={async () => ({ first: await loadAccount() })}>
      {({ first }) => <Opened {...props} first={first} />}
    </Loaded>
  );
}

function Opened({ first, reason, children }: Props & { first?: AccountPageReply }) {
  const [account, setAccount] = useState(first);
  const [recoveryCode, setRecoveryCode] = useState<string>();
  const reload = async () => setAccount(await loadAccount());
  async function enter(...how: Parameters<typeof getIn>) {
    setRecoveryCode(await getIn(...how));
    await reload();
  }
  if (recoveryCode) return <RecoveryCode code={recoveryCode} done={() => setRecoveryCode("")} />;
  return account ? children(account, reload) : <Door reason={reason} enter={enter} />;
}

type Enter = (...how: Parameters<typeof getIn>) => Promise<void>;

function Door({ reason, enter }: { reason: string; enter: Enter }) {
  const { run, alert } = useTask();
  const { admitted, field } = useRegistrationCode();
  const [recovery_code, setRecoveryCode] = useState("");
  return (
    <div class="panel narrow">
      <h2>Sign in</h2>
      <p>
        {reason} An account is only a passkey, which your device keeps. It has no email and no
        password.
      </p>
      <Form submit={() => run(() => admitted((codes) => enter("sign_up", codes)))}>
        {field}
        <div class="actions">
          <button type="button" onClick={() => run(() => enter("sign_in"))}>
            Sign in with a passkey
          </button>
          <button type="submit" class="hot">
            Make an account
          </button>
        </div>
      </Form>
      <details>
        <summary>Lost your passkey?</summary>
        <Form submit={() => run(() => enter("recover", { recovery_code }))}>
          <Field label="Recovery code" value={recovery_code} change={setRecoveryCode} />
          <p class="quiet">
            You get a new passkey and a new code. The old ones stop working, and other browsers are
            signed out.
          </p>
          <div class="actions">
            <button type="submit">Recover my account</button>
          </div>
        </Form>
      </details>
      {alert}
    </div>
  );
}

export function RecoveryCode({ code, done }: { code: string; done(): void }) {
  const [prefix, digits = ""] = code.split("_");
  return (
    <ShownOnce
      title="Save your recovery code"
      secret={`${prefix}_${digits.replaceAll(/.{8}(?!$)/g, "$&-")}`}
      done={done}
    >
      It is the only way back in if you lose your passkey, or if this arena moves to another
      address.
    </ShownOnce>
  );
}
