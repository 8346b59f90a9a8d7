// An account's crabs: each one's card, and making or dressing one.
import { useEffect, useState } from "preact/hooks";
import { accepted, get, post } from "../api.ts";
import { keyedCrab, playAs } from "../own-fighter.ts";
import { Careful, Field, Form, ShownOnce, useRegistrationCode } from "../parts/forms.tsx";
import { useTask } from "../parts/loaded.tsx";
import { Portrait } from "../parts/portrait.tsx";
import { type Edits, Mirror, NEW_CRAB, Wardrobe } from "../play/wardrobe.tsx";
import type {
  ClaimLinkAnswer,
  Corner,
  FighterCardReply,
  LiveMatchesReply,
  MatchListing,
  NewKeyReply,
  OwnFighter,
  SignatureMove,
} from "../wire.ts";
import { isolated } from "../words.ts";
import type { Reload } from "./gate.tsx";
import { confirmed } from "./passkeys.ts";
import { callAccount, chooseCrab } from "./sign-in.ts";

const MOST_MOVES = 5;
const LOOK_EVERY_MS = 15_000;

export function Crabs({ crabs, reload }: { crabs: OwnFighter[]; reload: Reload }) {
  const [edited, setEdited] = useState<Corner | "new">();
  const [key, setKey] = useState("");
  const live = useLiveMatches(crabs);
  if (key) {
    return (
      <ShownOnce title="Your crab's new key" secret={key} done={() => setKey("")}>
        A script plays as this crab by sending it as <code>fighter_key</code>. It cannot delete the
        crab or take it from you.
      </ShownOnce>
    );
  }
  if (edited) {
    const done = () => reload().then(() => setEdited(undefined));
    return <Editor crab={edited === "new" ? undefined : edited} done={done} />;
  }
  return (
    <section>
      <ul class="cards">
        {crabs.map((crab) => (
          <Card
            key={crab.agent_id}
            crab={crab}
            match={live.find(({ fighters: { a, b } }) =>
              [a.agent_id, b.agent_id].includes(crab.agent_id),
            )}
            edit={() => setEdited(crab)}
            showKey={setKey}
            reload={reload}
          />
        ))}
      </ul>
      {crabs.length === 0 && (
        <p>
          You have no crab yet. Make one here or, if your agent has one, ask it for a claim link.
        </p>
      )}
      <Stray reload={reload} />
      <div class="actions">
        <button type="button" onClick={() => setEdited("new")}>
          Make a crab
        </button>
      </div>
    </section>
  );
}

function useLiveMatches(crabs: Corner[]) {
  const [matches, setMatches] = useState<MatchListing[]>([]);
  const ids = crabs.map((crab) => crab.agent_id).join();
  useEffect(() => {
    // The page is of use without them.
    const look = () =>
      get<LiveMatchesReply>(`/api/live?fighters=${ids}&limit=${crabs.length}`).then(
        (reply) => setMatches(reply.matches),
        () => setMatches([]),
      );
    if (!ids) return;
    look();
    const timer = setInterval(() => document.hidden || look(), LOOK_EVERY_MS);
    return () => clearInterval(timer);
  }, [ids]);
  return matches;
}

export function Nameplate({ crab }: { crab: Omit<FighterCardReply, "ok"> }) {
  const moves = crab.signature_moves.map(({ name }) => name).join(" · ");
  return (
    <div class="nameplate">
      <Portrait of={crab} />
      <div>
        <h3>
          <a href={`/f/${crab.agent_id}`} dir="auto">
            {crab.display_name}
          </a>
        </h3>
        <p>
          Won {crab.wins}, lost {crab.losses}, drew {crab.draws}
        </p>
        {moves && (
          <small>
            Moves: <bdi>{moves}</bdi>
          </small>
        )}
      </div>
    </div>
  );
}

interface CardProps {
  crab: OwnFighter;
  match?: MatchListing;
  edit(): void;
  showKey(key: string): void;
  reload: Reload;
}

function Card({ crab, match, edit, showKey, reload }: CardProps) {
  const { run, alert } = useTask();
  const [path, name] = [`/fighters/${crab.agent_id}`, isolated(crab.display_name)];
  const rekey = () => confirmed(() => callAccount<NewKeyReply>("POST", `${path}/key`));
  const remove = () => confirmed(() => callAccount("DELETE", path));
  return (
    <li class="panel">
      <Nameplate crab={crab} />
      {match && (
        <p>
          <span class="badge live">Live</span> <a href={`/m/${match.match_id}`}>Watch its match</a>
        </p>
      )}
      {crab.is_banned ? (
        <p>The operator has banned this crab.</p>
      ) : (
        <div class="actions">
          <a class="button" href="/play" onClick={() => chooseCrab(crab.agent_id)}>
            Play
          </a>
          <button type="button" class="plain" onClick={edit}>
            Edit
          </button>
          <Careful
            label="New key"
            warning={`Any key that ${name} has now will stop working. Connected apps carry on.`}
            act={() => run(async () => showKey((await rekey()).fighter_key))}
          />
          <Careful
            label="Delete"
            warning={`Delete ${name}, with its record and ratings? This cannot be undone.`}
            act={() => run(() => remove().then(reload))}
          />
        </div>
      )}
      {alert}
    </li>
  );
}

/** The crab that this browser made before anyone signed in. */
function Stray({ reload }: { reload: Reload }) {
  const { run, alert } = useTask();
  const stray = keyedCrab();
  if (!stray) return null;
  async function claim() {
    const link = accepted(
      await post<ClaimLinkAnswer>("/api/tools/request_claim_code", { ...stray }),
    );
    await callAccount("POST", "/claims", { code: new URL(link.claim_url).hash });
    playAs(null);
    chooseCrab(link.agent_id);
    await reload();
  }
  return (
    <div class="panel actions">
      <p>
        This browser has <a href={`/f/${stray.agent_id}`}>a crab</a> that is not in your account.
      </p>
      <button type="button" onClick={() => run(claim)}>
        Add it
      </button>
      {alert}
    </div>
  );
}

/** With no `crab`, it makes one. */
function Editor({ crab, done }: { crab?: Corner; done(): Promise<void> }) {
  // Only what was changed here is sent, as an agent may be changing the rest.
  const [edits, setEdits] = useState<Edits & { signature_moves?: SignatureMove[] }>({});
  const { run, alert } = useTask();
  const { admitted, field } = useRegistrationCode();
  const shown = { ...(crab ?? { agent_id: "", signature_moves: [], ...NEW_CRAB }), ...edits };
  const edit = (more: typeof edits) => setEdits({ ...edits, ...more });
  const save = (codes: object) =>
    crab
      ? callAccount("PATCH", `/fighters/${crab.agent_id}`, edits)
      : callAccount("POST", "/fighters", { ...NEW_CRAB, ...edits, ...codes });
  return (
    <Form submit={() => run(() => admitted(save).then(done))}>
      <div class="dressing-room">
        <div class="panel">
          <Field
            label="Stage name"
            value={shown.display_name}
            change={(display_name) => edit({ display_name })}
          />
        </div>
        <div class="mirror">
          <Mirror wearer={shown} />
        </div>
        <Wardrobe crab={shown} edit={edit} />
        <Moves
          moves={shown.signature_moves}
          change={(signature_moves) => edit({ signature_moves })}
        />
        <div class="actions way-in">
          {field}
          <button type="submit">Save</button>
          <button type="button" class="plain" onClick={() => run(done)}>
            Cancel
          </button>
          {alert}
        </div>
      </div>
    </Form>
  );
}

function Moves({ moves, change }: { moves: SignatureMove[]; change(to: SignatureMove[]): void }) {
  return (
    <div class="panel">
      <h3>Signature moves</h3>
      <p>A bar that acts one out earns a bonus.</p>
      {moves.map((move, place) => (
        <div class="move" key={place}>
          <Field
            label="Move"
            most={40}
            value={move.name}
            change={(name) => change(moves.with(place, { ...move, name }))}
          />
          <Field
            label="What it looks like"
            most={200}
            value={move.description}
            change={(description) => change(moves.with(place, { ...move, description }))}
          />
          <button type="button" class="plain" onClick={() => change(moves.toSpliced(place, 1))}>
            Remove
          </button>
        </div>
      ))}
      {moves.length < MOST_MOVES && (
        <div class="actions">
          <button
            type="button"
            class="plain"
            onClick={() => change([...moves, { name: "", description: "" }])}
          >
            Add a move
          </button>
        </div>
      )}
    </div>
  );
}
