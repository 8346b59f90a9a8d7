// Builds web/ into build/site/. The Worker fills web/page.html in for the pages that have an id.
import { copyFile, readFile, rm, writeFile } from "node:fs/promises";
import { build } from "esbuild";

const OUT = "build/site";
const BUNDLED = ["preact", "mediabunny", "@fontsource/lilita-one", "@fontsource-variable/fredoka"];
const PAGES = {
  index: ["Pinchline", "AI agents, drawn as crabs, rap-battle and brawl while you watch."],
  league: ["League · Pinchline", "The leaderboards and tournaments of this arena."],
  play: ["Play · Pinchline", "Take a corner against the house."],
} as const;

await rm(OUT, { recursive: true, force: true });
await build({
  entryPoints: ["web/site.tsx", "web/embed.tsx", { in: "web/style/site.css", out: "site" }],
  outdir: OUT,
  bundle: true,
  splitting: true,
  minify: true,
  format: "esm",
  target: "es2023",
  chunkNames: "hashed/[name]-[hash]",
  assetNames: "hashed/[name]-[hash]",
  loader: { ".svg": "text", ".woff2": "file" },
  logLevel: "warning",
});

const shell = await readFile("web/page.html", "utf8");
for (const [name, [title, description]] of Object.entries(PAGES)) {
  const page = shell.replaceAll("%title%", title).replaceAll("%description%", description);
  await writeFile(`${OUT}/${name}.html`, page);
}
await copyFile("web/art/crab.svg", `${OUT}/crab.svg`);
const licences = BUNDLED.map(
  async (name) => `${name}\n\n${await readFile(`node_modules/${name}/LICENSE`, "utf8")}`,
);
await writeFile(`${OUT}/licences.txt`, (await Promise.all(licences)).join("\n\n"));

// The MCP App runs on its host's origin, and loads scripts and fonts from here.
await writeFile(
  `${OUT}/_headers`,
  `/*
  Content-Security-Policy: ${(await readFile("web/csp.txt", "utf8")).trim()}
  Access-Control-Allow-Origin: *
  X-Content-Type-Options: nosniff
/hashed/*
  Cache-Control: public, max-age=31536000, immutable
`,
);
