// A person's crabs, the apps that play them, and the ways into their account.
import { useState } from "preact/hooks";
import { Crabs } from "../account/crabs.tsx";
import { Gate, RecoveryCode, type Reload } from "../account/gate.tsx";
import { confirmed, withPasskey } from "../account/passkeys.ts";
import { callAccount } from "../account/sign-in.ts";
import { ARENA } from "../api.ts";
import { Snippet } from "../parts/copy.tsx";
import { Careful } from "../parts/forms.tsx";
import { useTask } from "../parts/loaded.tsx";
import type { AccountPageReply, NewRecoveryCodeReply } from "../wire.ts";
import { dated } from "../words.ts";

const MCP = `${ARENA}/mcp/me`;

interface Props {
  account: AccountPageReply;
  reload: Reload;
}

export default function Account() {
  return (
    <>
      <h1>Your crabs</h1>
      <Gate reason="Keep your crab, its record and its rating after the conversation ends.">
        {(account, reload) => (
          <>
            <Crabs crabs={account.fighters} reload={reload} />
            <div class="halves">
              <Apps account={account} reload={reload} />
              <WaysIn account={account} reload={reload} />
            </div>
          </>
        )}
      </Gate>
    </>
  );
}

function Apps({ account: { connections, fighters }, reload }: Props) {
  const { run, alert } = useTask();
  const nameOf = (id: string) => fighters.find((crab) => crab.agent_id === id)?.display_name;
  const disconnect = (id: string) => callAccount("DELETE", `/connections/${id}`).then(reload);
  return (
    <section class="panel">
      <h2>Connected apps</h2>
      <p>Add this address to Claude, ChatGPT or any MCP client, and every chat plays your crab.</p>
      <Snippet text={MCP} />
      <ul class="rows">
        {connections.map(({ connection_id, client_name, agent_id, ...made }) => (
          <li key={connection_id}>
            <p>
              <b>
                <bdi>{client_name}</bdi>
              </b>{" "}
              plays <bdi>{nameOf(agent_id)}</bdi>
              <small>
                {made.redirect_host}, since {dated(made.created_at_ms)}
              </small>
            </p>
            <button
              type="button"
              class="plain"
              onClick={() => run(() => disconnect(connection_id))}
            >
              Disconnect
            </button>
          </li>
        ))}
      </ul>
      {alert}
    </section>
  );
}

function WaysIn({ account: { passkeys, signed_in_browsers }, reload }: Props) {
  const { run, alert } = useTask();
  const [code, setCode] = useState("");
  const change = (task: () => Promise<unknown>) => () => run(() => confirmed(task).then(reload));
  const remove = (path: string) => change(() => callAccount("DELETE", path));
  async function replaceCode() {
    setCode((await callAccount<NewRecoveryCodeReply>("POST", "/recovery-code")).recovery_code);
  }
  if (code) return <RecoveryCode code={code} done={() => setCode("")} />;
  return (
    <section class="panel">
      <h2>Your account</h2>
      <ul class="rows">
        {passkeys.map(({ passkey_id, created_at_ms, used_at_ms }) => (
          <li key={passkey_id}>
            <p>
              <b>Passkey</b> of {dated(created_at_ms)}
              <small>Last used {dated(used_at_ms)}</small>
            </p>
            {passkeys.length > 1 && (
              <Careful
                label="Remove"
                warning="Remove this passkey? Your other browsers will be signed out."
                act={remove(`/passkeys/${passkey_id}`)}
              />
            )}
          </li>
        ))}
      </ul>
      <div class="actions">
        <button type="button" class="plain" onClick={change(() => withPasskey("add"))}>
          Add a passkey
        </button>
        <Careful
          label="New recovery code"
          warning="Your old recovery code will stop working."
          act={change(replaceCode)}
        />
      </div>
      <div class="actions">
        <button type="button" onClick={remove("/sign-in")}>
          Sign out
        </button>
        {signed_in_browsers > 1 && (
          <button type="button" class="plain" onClick={remove("/other-sign-ins")}>
            Sign out other browsers ({signed_in_browsers - 1})
          </button>
        )}
        <Careful
          label="Delete account"
          warning="Delete your account and all its crabs, with their records and ratings? This cannot be undone."
          act={remove("")}
        />
      </div>
      {alert}
    </section>
  );
}
