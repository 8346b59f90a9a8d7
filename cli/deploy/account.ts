// The Cloudflare account: signing in, what is deployed there already, and its databases.
import config from "#config";
import type { Wrangler } from "./wrangler.ts";

export interface Deployed {
  vars: Record<string, unknown>;
  /** Only their names can be read. */
  secrets: string[];
  databaseId?: string;
}

export interface Database {
  name: string;
  uuid: string;
}

interface Binding {
  type: string;
  name: string;
  text?: string;
  json?: unknown;
  database_id?: string;
  /** The API's older name for `database_id`. */
  id?: string;
}

export const NOTHING_DEPLOYED: Deployed = { vars: {}, secrets: [] };
const NO_SUCH_WORKER = /\[code: (10007|10090)\]|has no deployments/;

export function signIn(wrangler: Wrangler, isTemporary: boolean) {
  // Any command makes the account. Out of sight, wrangler would accept Cloudflare's terms unasked.
  if (isTemporary) return wrangler.run("d1", "list");
  try {
    wrangler.read("whoami", "--json");
  } catch (error) {
    // A token that works may still lack the right to say whose it is.
    if (!/"loggedIn": *false/.test(String(error))) return;
    if (process.stdin.isTTY) return wrangler.run("login");
    throw new Error(
      'Nobody is signed in to Cloudflare. Run "npx wrangler login", set CLOUDFLARE_API_TOKEN, ' +
        "or deploy with --temporary, which needs no account.",
    );
  }
}

/** Any doubt stops the deploy: wrangler drops each variable that it is not given again. */
export function readDeployed(wrangler: Wrangler, name: string): Deployed {
  const version = liveVersion(wrangler);
  if (!version) return NOTHING_DEPLOYED;
  const view = wrangler.json<{ resources: { bindings: Binding[] } }>("versions", "view", version);
  const { bindings } = view.resources;
  // `wrangler secret put` before a first deploy makes a Worker that has only the secret.
  if (!bindings.some(({ name }) => name === "LOBBY" || config.settings.includes(name))) {
    throw new Error(
      `This account has a Worker called ${name} that is not an arena. Choose another --name.`,
    );
  }
  const ofType = (...types: string[]) => bindings.filter(({ type }) => types.includes(type));
  const vars = ofType("plain_text", "json").map(({ name, text, json }) => [name, text ?? json]);
  const database = ofType("d1").find(({ name }) => name === "DB");
  return {
    vars: Object.fromEntries(vars),
    secrets: ofType("secret_text").map(({ name }) => name),
    databaseId: database?.database_id ?? database?.id,
  };
}

function liveVersion(wrangler: Wrangler) {
  type Deployment = { versions: { version_id: string; percentage: number }[] };
  try {
    const { versions } = wrangler.json<Deployment>("deployments", "status");
    return versions.toSorted((a, b) => b.percentage - a.percentage)[0]?.version_id;
  } catch (error) {
    if (!NO_SUCH_WORKER.test(String(error))) throw error;
  }
}

export function findDatabase(wrangler: Wrangler, nameOrId: string) {
  const databases = wrangler.json<Database[]>("d1", "list");
  return databases.find(({ name, uuid }) => name === nameOrId || uuid === nameOrId);
}

export function createDatabase(wrangler: Wrangler, name: string): Database {
  wrangler.read("d1", "create", name);
  const database = findDatabase(wrangler, name);
  if (database) return database;
  throw new Error(`The new database ${name} is not listed yet. Deploy again.`);
}
