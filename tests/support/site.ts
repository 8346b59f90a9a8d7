// An arena with its site, and a browser to visit it with.
import { after } from "node:test";
import type { BrowserContextOptions } from "playwright-core";
import { startBrowser } from "./browser.ts";
import { type Settings, startServer } from "./server.ts";

/** Both last until the file's tests end. */
export async function startSite(settings: Settings) {
  const [server, browser] = await Promise.all([
    startServer({ ...settings, bare: false }),
    startBrowser(),
  ]);
  after(() => Promise.all([browser.close(), server.kill()]));
  const watch = (matchId: string, options?: BrowserContextOptions) =>
    browser.open(`${server.url}/m/${matchId}`, options);
  return { server, browser, watch };
}
