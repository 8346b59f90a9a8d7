// wrangler.toml, made fit for one deploy from any folder.
import path from "node:path";
import config from "#config";
import { originOf, ROOT } from "../settings.ts";
import type { Database } from "./account.ts";
import { asText } from "./settings.ts";

// The Worker is built already.
const { build: _, route, routes, ...declared } = config.declared;
const [declaredDatabase] = declared.d1_databases ?? [];

const inRoot = (file = "") => path.resolve(ROOT, file);

/** The routes and the database in wrangler.toml belong to the Worker that it names. */
const isDeclared = (name: string) => name === declared.name;

export function configuration(
  name: string,
  vars: Record<string, unknown> = {},
  database?: Database,
) {
  return {
    ...declared,
    ...(isDeclared(name) && { route, routes }),
    ...onCustomDomain(vars),
    ...(usesWorkersAi(vars) && { ai: { binding: "AI" } }),
    name,
    vars,
    main: inRoot(declared.main),
    assets: { ...declared.assets, directory: inRoot(declared.assets?.directory) },
    d1_databases: [
      {
        ...declaredDatabase,
        database_name: database?.name ?? newDatabaseName(name),
        database_id: database?.uuid,
        migrations_dir: inRoot(declaredDatabase?.migrations_dir),
      },
    ],
  };
}

/** With a route, wrangler also turns the workers.dev address off; with none, it turns it on. */
function onCustomDomain({ CUSTOM_DOMAIN = "" }: Record<string, unknown>) {
  const domain = asText(CUSTOM_DOMAIN).trim();
  if (!domain) return {};
  if (route || routes) throw new Error("wrangler.toml has a route, so put CUSTOM_DOMAIN there.");
  return { routes: [{ pattern: new URL(originOf(domain)).hostname, custom_domain: true }] };
}

export function usesWorkersAi({ JUDGE = "" }: Record<string, unknown>) {
  return /^\W*workers[\W_]*ai\W*$/i.test(asText(JUDGE));
}

export function declaredDatabaseId(name: string) {
  return isDeclared(name) ? declaredDatabase?.database_id : undefined;
}

/** The prefix keeps an arena out of a database that another program has under the Worker's name. */
export function newDatabaseName(name: string) {
  return (isDeclared(name) && declaredDatabase?.database_name) || `pinchline-${name}`;
}
