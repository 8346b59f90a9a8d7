// Fails if a Rust file uses a layer that comes after its own. docs/architecture.md explains the layers.
import { globSync, readFileSync } from "node:fs";
import path from "node:path";

/** A folder comes after its listed subfolders, which may still use the files that sit beside them. */
const LAYERS = [
  "mcp",
  "judge",
  "game",
  "moderation",
  "house",
  "identity",
  "league",
  "platform",
  "store",
  "present",
  "objects/match_object",
  "objects/lobby",
  "objects/room",
  "objects",
  "service",
  "http/tools",
  "http/routes",
  "http",
  "edge",
  "sim",
];

const isInside = (module: string, folder: string) => `${module}/`.startsWith(`${folder}/`);
const layerOf = (module: string) => LAYERS.find((layer) => isInside(module, layer));

/** `a::{b, c::{d}}` as `a::b` and `a::c::d`. */
function flatten(tree: string): string[] {
  const innermost = /((?:\w+::)+)\{([^{}]*)\}/;
  if (!innermost.test(tree)) return tree.split(",").filter(Boolean);
  const spread = (_: string, prefix: string, names: string) =>
    flatten(names)
      .map((name) => prefix + name)
      .join(",");
  return flatten(tree.replace(innermost, spread));
}

/** Each path that starts with `crate::` or `super::`, in an import or in the code, from `src/`. */
function modulesUsedBy(module: string, source: string) {
  const code = source.replaceAll(/^\s*\/\/.*/gm, "");
  const trees = code.match(/\b(?:crate|super)(?:::\w+)*::(?:\{[^;]*\}|\w+)/g) ?? [];
  return trees
    .flatMap((tree) => flatten(tree.replaceAll(/ as \w+|\s/g, "")))
    .map((used) => used.replaceAll("::", "/").replaceAll(/\bsuper\b/g, ".."))
    .map((used) => path.posix.resolve("/", module, used.replace(/^crate/, "")).slice(1));
}

const faults = globSync("**/*.rs", { cwd: "src", exclude: ["bin/**", "lib.rs"] }).flatMap(
  (file) => {
    const module = file.replace(/(\/mod)?\.rs$/, "");
    const own = layerOf(module);
    if (!own) return [`src/${file} is in no layer: add its folder to scripts/check-layers.ts`];
    return modulesUsedBy(module, readFileSync(`src/${file}`, "utf8")).flatMap((used) => {
      const layer = layerOf(used);
      const isLater = layer && LAYERS.indexOf(layer) > LAYERS.indexOf(own) && !isInside(own, layer);
      return isLater ? [`src/${file} uses ${used}, but ${layer} comes after ${own}`] : [];
    });
  },
);

for (const fault of faults) console.error(fault);
process.exitCode = faults.length ? 1 : 0;
