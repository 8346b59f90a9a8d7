// A real browser: the one that $CHROMIUM or $FIREFOX names, or else the one on PATH.
import { execFileSync } from "node:child_process";
import { type BrowserContextOptions, chromium, firefox } from "playwright-core";

/** Long enough for any machine, as no test waits it out. */
const PATIENCE_MS = 180_000;

const onPath = (name: string) => execFileSync("which", [name], { encoding: "utf8" }).trim();

const LAUNCHERS = {
  chromium: () =>
    chromium.launch({
      executablePath: process.env.CHROMIUM ?? onPath("chromium"),
      args: ["--disable-gpu"],
    }),
  // This channel drives Mozilla's own build, over WebDriver BiDi.
  firefox: () =>
    firefox.launch({
      executablePath: process.env.FIREFOX ?? onPath("firefox-esr"),
      channel: "moz-firefox",
    }),
};

export async function startBrowser(name: keyof typeof LAUNCHERS = "chromium") {
  const browser = await LAUNCHERS[name]();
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
