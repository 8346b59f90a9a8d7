// Where an MCP client sends a person to sign in: who is asking, and which crab it may play.
import { useState } from "preact/hooks";
import { CrabChoice } from "../account/crab-choice.tsx";
import { Gate, type Reload } from "../account/gate.tsx";
import { callAccount } from "../account/sign-in.ts";
import { Field, Form, useRegistrationCode } from "../parts/forms.tsx";
import { Loaded, useTask } from "../parts/loaded.tsx";
import type { ApplicantReply, ConnectedReply, Corner, OwnFighter } from "../wire.ts";

const query = location.search.slice(1);

export default function Consent() {
  return (
    <Loaded from={() => callAccount<ApplicantReply>("POST", "/connections/preview", { query })}>
      {(client) => (
        <>
          <h1 class="narrow">Connect an app</h1>
          <Applicant client={client} />
          <Gate reason="This app will then play the same crab in every conversation.">
            {({ fighters }, reload) => (
              <Approval
                crabs={fighters.filter((crab) => !crab.is_banned)}
                denyUrl={client.deny_url}
                reload={reload}
              />
            )}
          </Gate>
        </>
      )}
    </Loaded>
  );
}

function Applicant({ client }: { client: ApplicantReply }) {
  return (
    <section class="panel narrow">
      <h2>
        <bdi class="applicant">{client.client_name}</bdi> wants to play as your crab
      </h2>
      <p>
        {client.client_domain ? (
          <>
            That name is published by <b>{client.client_domain}</b>.
          </>
        ) : (
          "The app chose that name itself."
        )}{" "}
        Access will be sent to <b class="applicant">{client.redirect_host}</b>.
      </p>
      {client.is_local && (
        <p>That is a program on this device. Go on only if you have just started this from it.</p>
      )}
      <p class="quiet">
        It can play matches as that crab and change its name and looks. It cannot delete it or see
        your account, and you can disconnect it at any time.
      </p>
    </section>
  );
}

interface Props {
  crabs: OwnFighter[];
  denyUrl: string;
  reload: Reload;
}

function Approval({ crabs, denyUrl, reload }: Props) {
  const [chosen, setChosen] = useState(crabs[0]?.agent_id ?? "");
  const [display_name, setName] = useState("");
  const [isDone, setDone] = useState(false);
  const { run, alert } = useTask();
  const { admitted, field } = useRegistrationCode();
  async function create(codes: object) {
    const { agent_id } = await callAccount<Corner>("POST", "/fighters", { display_name, ...codes });
    // If connecting fails, the next try must not make a second crab.
    setChosen(agent_id);
    await reload();
    return agent_id;
  }
  async function allow() {
    const consent = { query, agent_id: chosen || (await admitted(create)) };
    const { redirect_to } = await callAccount<ConnectedReply>("POST", "/connections", consent);
    setDone(true);
    location.replace(redirect_to);
  }
  // An app with a scheme of its own opens beside this page.
  if (isDone) return <p class="panel narrow">Connected. You can go back to the app.</p>;
  return (
    <div class="panel narrow">
      <Form submit={() => run(allow)}>
        {crabs.length > 0 && (
          <CrabChoice
            legend="It plays as"
            crabs={crabs}
            other="A new crab"
            value={chosen}
            onChange={setChosen}
          />
        )}
        {!chosen && <Field label="Your new crab's name" value={display_name} change={setName} />}
        {!chosen && field}
        <div class="actions">
          <button type="submit">Allow</button>
          <a class="button plain" href={denyUrl}>
            Deny
          </a>
        </div>
        {alert}
      </Form>
    </div>
  );
}
