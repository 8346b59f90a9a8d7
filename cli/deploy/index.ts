// `pinchline deploy`: puts the built Worker on Cloudflare, or updates it there, and checks it.
import pRetry from "p-retry";
import { mcpAddresses } from "../arena.ts";
import { health } from "../check/access.ts";
import { checkArena } from "../check/index.ts";
import { Unreached } from "../check/requests.ts";
import { originOf } from "../settings.ts";
import {
  createDatabase,
  type Deployed,
  findDatabase,
  NOTHING_DEPLOYED,
  readDeployed,
  signIn,
} from "./account.ts";
import {
  configuration,
  declaredDatabaseId,
  newDatabaseName,
  usesWorkersAi,
} from "./configuration.ts";
import { type Options, parseOptions } from "./options.ts";
import { asText, mergeSettings, printSettings, type Settings, trySettings } from "./settings.ts";
import { Wrangler } from "./wrangler.ts";

/** A new address needs its DNS record and its certificate. */
const UNTIL_REACHED = { retries: Infinity, maxRetryTime: 120_000, maxTimeout: 5000 };

export async function deploy(args: string[]) {
  const options = parseOptions(args);
  // A signal's own handling would skip the clearing away of scratch files.
  for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => process.exit(1));
  const wrangler = new Wrangler(options.isTemporary);
  await (options.isDryRun ? rehearse : publish)(wrangler, options);
}

async function rehearse(wrangler: Wrangler, options: Options) {
  const { vars } = await settle(wrangler, options, NOTHING_DEPLOYED);
  wrangler.configure(configuration(options.name, vars));
  wrangler.run("deploy", "--dry-run");
  console.log(
    "Nothing was deployed. A real deploy also keeps the settings that are there already.",
  );
}

async function publish(wrangler: Wrangler, options: Options) {
  const { name, isTemporary } = options;
  console.log(`Looking for the Worker ${name} on Cloudflare, with wrangler.`);
  wrangler.configure(configuration(name));
  signIn(wrangler, isTemporary);
  const deployed = readDeployed(wrangler, name);
  const settings = await settle(wrangler, options, deployed);
  const database = chooseDatabase(wrangler, options, deployed);
  console.log(`Database  ${database.name}\n`);

  wrangler.configure(configuration(name, settings.vars, database));
  // Migrations only add, so the old code runs on the new schema until the new code arrives.
  wrangler.run("d1", "migrations", "apply", "DB", "--remote", "--force");
  const url = addressOf(upload(wrangler, settings), settings);

  console.log(`\nPinchline is deployed.\n  Site  ${url}/\n${mcpAddresses(url)}`);
  if (isTemporary)
    console.log(
      "Cloudflare deletes it within the hour, unless you claim it at the Claim URL above.",
    );
  if (deployed !== NOTHING_DEPLOYED)
    console.log("A busy arena can keep its old code for five minutes, so check it again then.");
  console.log();
  await untilReached(url);
  await checkArena(url);
}

async function settle(wrangler: Wrangler, options: Options, deployed: Deployed) {
  const settings = mergeSettings(deployed, options);
  if (options.isTemporary && usesWorkersAi(settings.vars))
    throw new Error("A temporary account has no Workers AI. Choose another JUDGE.");
  printSettings(settings);
  await trySettings(settings, wrangler.scratch("trial"));
  return settings;
}

function chooseDatabase(wrangler: Wrangler, { name, database }: Options, deployed: Deployed) {
  const declared = declaredDatabaseId(name);
  if (database && declared)
    throw new Error("wrangler.toml has a database_id, so change the database there.");
  const wanted = database ?? declared ?? deployed.databaseId;
  const found = findDatabase(wrangler, wanted ?? newDatabaseName(name));
  if (found) return found;
  if (wanted === undefined) return createDatabase(wrangler, newDatabaseName(name));
  throw new Error(
    `This account has no D1 database ${wanted}. Name one that it has with --database; "npx wrangler d1 create" makes one.`,
  );
}

/** New secrets go up with the code, so the arena never runs without one that a setting needs. */
function upload(wrangler: Wrangler, { newSecrets, droppedSecrets }: Settings) {
  const targets = wrangler.deploy("--secrets-file", wrangler.writeJson("secrets.json", newSecrets));
  if (!targets) throw new Error("Wrangler did not deploy.");
  if (droppedSecrets.length > 0) {
    const deletions = Object.fromEntries(droppedSecrets.map((name) => [name, null]));
    wrangler.run("secret", "bulk", wrangler.writeJson("secrets.json", deletions));
  }
  return targets;
}

/** A target is a URL, or a route such as "arena.example (custom domain)" or "arena.example/*". */
function addressOf(targets: string[], { vars }: Settings) {
  const hosts = targets.flatMap((it) => /^(https?:\/\/)?[\w-]+[.:][\w.:-]+/.exec(it)?.[0] ?? []);
  // Wrangler lists workers.dev first, and people use the operator's own domain.
  const address = asText(vars.PUBLIC_URL ?? "").trim() || hosts.at(-1);
  if (address) return originOf(address);
  throw new Error(
    'The Worker is deployed, but wrangler gave no address for it. Run "pinchline check URL".',
  );
}

/** If the arena is never reached, the check says why. */
async function untilReached(url: string) {
  await pRetry(() => health(url, AbortSignal.timeout(15_000)), {
    ...UNTIL_REACHED,
    shouldRetry({ error, attemptNumber }) {
      const isUnreached = error instanceof Unreached;
      if (isUnreached && attemptNumber === 1) console.log("Waiting for the address to answer.");
      return isUnreached;
    },
  }).catch(() => {});
}
