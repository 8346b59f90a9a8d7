// Real Chromium: the one in $CHROMIUM, or else the one on PATH.
import { execFileSync } from "node:child_process";
import { type BrowserContextOptions, chromium, type Page } from "playwright-core";

/** Long enough for any machine, as no test waits it out. */
export const PATIENCE_MS = 180_000;

/** This machine, by a name that gives a page the insecure context that a room's phones have. */
export const ROOM_HOST = "room.test";

export const onPath = (name: string) => execFileSync("which", [name], { encoding: "utf8" }).trim();

export async function startBrowser() {
  const executablePath = process.env.CHROMIUM ?? onPath("chromium");
  const browser = await chromium.launch({
    executablePath,
    args: ["--disable-gpu", `--host-resolver-rules=MAP ${ROOM_HOST} 127.0.0.1`],
  });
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

/** Gives the page's device a fingerprint reader. Returns a way to lose its passkeys. */
export async function withPasskeys(page: Page) {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("WebAuthn.enable");
  const { authenticatorId } = await devtools.send("WebAuthn.addVirtualAuthenticator", {
    options: {
      protocol: "ctap2",
      transport: "internal",
      hasResidentKey: true,
      hasUserVerification: true,
      isUserVerified: true,
    },
  });
  return () => devtools.send("WebAuthn.clearCredentials", { authenticatorId });
}
