// Builds web/ into build/site/. The pages themselves are web/page.html, which the Worker fills in.
import { existsSync, globSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { build } from "esbuild";

const OUT = "build/site";
/** A deployment with no account takes no file over 5 MiB. */
const PART_BYTES = 4 << 20;
/** Into the site or the Worker, each with what it depends on. */
const BUNDLED = [
  "@cloudflare/workers-oauth-provider",
  "@simplewebauthn/browser",
  "@simplewebauthn/server",
  "preact",
  "mediabunny",
  "uqr",
  "@fontsource/lilita-one",
  "@fontsource-variable/fredoka",
];

const VOICES = [
  ["Flite, modified: its voices' parameters are rounded to 8 bits", "flite"],
  ["wasi-libc", "wasi-libc"],
] as const;

const { outputFiles, metafile } = await build({
  entryPoints: [
    "web/site.ts",
    "web/embed.tsx",
    { in: "web/sound/worker.ts", out: "sound-worker" },
    { in: "web/style/site.css", out: "site" },
  ],
  outdir: OUT,
  write: false,
  metafile: true,
  bundle: true,
  splitting: true,
  minify: true,
  format: "esm",
  target: "es2023",
  chunkNames: "hashed/[name]-[hash]",
  assetNames: "hashed/[name]-[hash]",
  loader: { ".svg": "text", ".woff2": "file", ".gz": "file" },
  logLevel: "warning",
});

const files = new Map(outputFiles.map((file) => [path.relative(OUT, file.path), file.contents]));
const read = (file: string) => readFileSync(file, "utf8");
function withDependencies(name: string): string[] {
  const { dependencies = {} } = JSON.parse(read(`node_modules/${name}/package.json`));
  const bundled = Object.keys(dependencies).filter((name) => !name.startsWith("@types/"));
  return [name, ...bundled.flatMap(withDependencies)];
}
const add = (name: string, text: string) => files.set(name, Buffer.from(text));

/** A script, and then each that it imports statically, however deep. */
function withImports(name: string): string[] {
  const imports = metafile.outputs[path.posix.join(OUT, name)]?.imports ?? [];
  const statics = imports.filter(({ kind }) => kind === "import-statement");
  return [name, ...statics.flatMap((it) => withImports(`./${path.posix.relative(OUT, it.path)}`))];
}
// A browser learns what a script imports only when that has come. The entry asks for it all at once.
add(
  "site.js",
  new TextDecoder().decode(files.get("site.js")).replaceAll(/import\("(.+?)"\)/g, (_, name) => {
    const imports = [...new Set(withImports(name))].map((script) => `import("${script}")`);
    return `Promise.all([${imports}]).then(all=>all[0])`;
  }),
);

for (const name of globSync("previews/*.jpg", { cwd: "web/art" })) {
  files.set(name, readFileSync(`web/art/${name}`));
}
// src/edge/judge_model.rs joins the parts again.
const model = readFileSync("data/judge/model.onnx");
for (let part = 0; part * PART_BYTES < model.length; part++) {
  files.set(`judge/${part}.bin`, model.subarray(part * PART_BYTES, (part + 1) * PART_BYTES));
}
add("crab.svg", read("web/art/crab.svg"));
add(
  "licences.txt",
  [...new Set(BUNDLED.flatMap(withDependencies))]
    .flatMap((name) => [name, ...globSync(`node_modules/${name}/LICENSE*`).map(read)])
    .concat(VOICES.flatMap(([name, licence]) => [name, read(`data/licences/${licence}.txt`)]))
    .join("\n\n"),
);
// The MCP App runs on its host's origin, and loads scripts and fonts from here.
// Only the worker that speaks may compile WebAssembly.
add(
  "_headers",
  `/*
  Content-Security-Policy: ${read("web/csp.txt").trim()}
  Access-Control-Allow-Origin: *
  X-Content-Type-Options: nosniff
/sound-worker.js
  ! Content-Security-Policy
  Content-Security-Policy: default-src 'none'; script-src 'self' 'wasm-unsafe-eval'
/hashed/*
  Cache-Control: public, max-age=31536000, immutable
`,
);

// A file that has not changed is left alone, as a running arena may be serving it.
for (const folder of ["hashed", "judge", "previews"])
  mkdirSync(`${OUT}/${folder}`, { recursive: true });
for (const name of globSync("**/*.*", { cwd: OUT })) if (!files.has(name)) rmSync(`${OUT}/${name}`);
for (const [name, contents] of files) {
  const file = `${OUT}/${name}`;
  if (!existsSync(file) || !readFileSync(file).equals(contents)) writeFileSync(file, contents);
}
