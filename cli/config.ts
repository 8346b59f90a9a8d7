// What wrangler.toml, migrations/ and data/settings.txt declare. The npm package holds this module's value as JSON
// (see scripts/package.ts), so it runs without wrangler.
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import type { V4WorkerOptions } from "miniflare";
import {
  experimental_readRawConfig,
  unstable_getMiniflareWorkerOptions,
  unstable_readConfig,
  unstable_splitSqlQuery,
} from "wrangler";
import manifest from "../package.json" with { type: "json" };
import { ROOT } from "./settings.ts";

type Declared = Pick<V4WorkerOptions, "assets" | "bindings" | "compatibilityDate" | "d1Databases">;

const file = path.join(ROOT, "wrangler.toml");
const { workerOptions } = unstable_getMiniflareWorkerOptions(file);
const {
  modulesRules: _,
  assets,
  ...worker
} = workerOptions as Declared & { modulesRules: unknown };
const folder = path.join(ROOT, "migrations");

export default {
  /** The whole of wrangler.toml, as it is written. */
  declared: experimental_readRawConfig({ config: file }).rawConfig,
  wranglerVersion: manifest.devDependencies.wrangler,
  worker,
  /** Only `[vars]`. The worker's bindings also have what is in .dev.vars or .env. */
  vars: unstable_readConfig({ config: file }).vars as object,
  settings: readFileSync(path.join(ROOT, "data/settings.txt"), "utf8").trim().split(/\s+/),
  assets: assets && { ...assets, directory: path.relative(ROOT, assets.directory) },
  migrations: readdirSync(folder)
    .filter((name) => name.endsWith(".sql"))
    .sort()
    .map((name) => ({
      name,
      statements: unstable_splitSqlQuery(readFileSync(path.join(folder, name), "utf8")),
    })),
};
