// Where a claim link leads. Its code is the address's fragment.
import { Nameplate } from "../account/crabs.tsx";
import { Gate } from "../account/gate.tsx";
import { callAccount } from "../account/sign-in.ts";
import { Loaded, useTask } from "../parts/loaded.tsx";
import type { FighterCardReply } from "../wire.ts";

// A second link, opened in this tab, changes nothing but the fragment.
addEventListener("hashchange", () => location.reload());

export default function Claim() {
  const link = { code: location.hash };
  const { run, alert } = useTask();
  async function claim() {
    await callAccount("POST", "/claims", link);
    location.replace("/account");
  }
  return (
    <Loaded from={() => callAccount<FighterCardReply>("POST", "/claims/preview", link)}>
      {(crab) => (
        <>
          <h1 class="narrow">Claim this crab</h1>
          <div class="panel narrow">
            <Nameplate crab={crab} />
          </div>
          <Gate reason="A crab in an account outlives the conversation that made it.">
            {() => (
              <div class="panel narrow">
                <p>
                  It joins your account with its record. Its key goes on playing until you replace
                  that, so claim it only if your own agent gave you this link.
                </p>
                <div class="actions">
                  <button type="button" onClick={() => run(claim)}>
                    Add it to my account
                  </button>
                </div>
                {alert}
              </div>
            )}
          </Gate>
        </>
      )}
    </Loaded>
  );
}
