// Wrangler, with nothing that needs the network.
import { run } from "./clients.ts";
import { ROOT } from "./server.ts";

export const WRANGLER = `${ROOT}/node_modules/.bin/wrangler`;
export const OFFLINE = {
  WRANGLER_SEND_METRICS: "false",
  WRANGLER_HIDE_BANNER: "true",
  CLOUDFLARE_CF_FETCH_ENABLED: "false",
  NO_COLOR: "1",
};

export const wrangler = (...args: string[]) =>
  run(WRANGLER, args, { cwd: ROOT, env: { ...process.env, ...OFFLINE } });
