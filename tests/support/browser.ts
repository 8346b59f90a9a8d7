// Real Chromium: the one in $CHROMIUM, or else the one on PATH.
import { execFileSync } from "node:child_process";
import { type BrowserContextOptions, chromium } from "playwright-core";

/** Long enough for any machine, as no test waits it out. */
export const PATIENCE_MS = 180_000;

export const onPath = (name: string) => execFileSync("which", [name], { encoding: "utf8" }).trim();

export async function startBrowser() {
  const executablePath = process.env.CHROMIUM ?? onPath("chromium");
  const browser = await chromium.launch({ executablePath, args: ["--disable-gpu"] });
  return {
    close: () => browser.close(),
    /** `faults` collects script errors, CSP violations and requests to any other origin. */
    async open(url: string, options: BrowserContextOptions = {}) {
      const context = await browser.newContext({
        viewport: { width: 700, height: 900 },
        ...options,
      });
      const page = await context.newPage();
      page.setDefaultTimeout(PATIENCE_MS);
      const faults: string[] = [];
      page.on("pageerror", (error) => faults.push(error.message));
      page.on(
        "console",
        (line) => /Content.Security/i.test(line.text()) && faults.push(line.text()),
      );
      page.on("request", (request) => {
        if (new URL(request.url()).origin !== new URL(url).origin) faults.push(request.url());
      });
      await page.goto(url);
      return { page, faults };
    },
  };
}
