// Bundles the `pinchline` command into dist/. Node does not run TypeScript under node_modules.
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { build } from "esbuild";
import config from "../cli/config.ts";

// The bindings that wrangler runs with include the secrets of .dev.vars, which must not be packed.
const packed = { ...config, worker: { ...config.worker, bindings: config.vars } };

rmSync("dist", { recursive: true, force: true });
mkdirSync("dist");
writeFileSync("dist/config.json", JSON.stringify(packed));

await build({
  entryPoints: ["cli/main.ts"],
  outdir: "dist",
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20",
  packages: "external",
  conditions: ["packaged"],
});
