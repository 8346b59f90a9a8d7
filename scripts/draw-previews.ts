// Draws web/art/previews/ with the stage's own code. Those files are kept, so a build needs no browser.
import { writeFileSync } from "node:fs";
import { build } from "esbuild";
import { startBrowser } from "../tests/support/browser.ts";

const { outputFiles } = await build({
  entryPoints: ["web/stage/previews.ts", "web/style/base.css"],
  outdir: "build",
  write: false,
  bundle: true,
  globalName: "previews",
  loader: { ".svg": "text", ".woff2": "dataurl" },
});
const [script, styles] = outputFiles.map((file) => ({ content: file.text }));

const browser = await startBrowser();
const { page } = await browser.open("about:blank");
await page.addStyleTag(styles);
await page.addScriptTag(script);
for (const [name, url] of await page.evaluate<[string, string][]>("previews.drawPreviews()")) {
  writeFileSync(`web/art/previews/${name}.jpg`, await (await fetch(url)).bytes());
}
await browser.close();
