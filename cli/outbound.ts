// What a local arena may fetch. Anyone can name an address for it to fetch, as an OAuth client's id.
// Cloudflare keeps that to the public internet, but Miniflare would let it reach this machine's network.
import type { V4WorkerOptions } from "miniflare";

export const OUTBOUND = "outbound";

// workerd checks each address as it connects, so no host name or redirect gets round it.
const PUBLIC = { network: { allow: ["public"], tlsOptions: { trustBrowserCas: true } } };

const script = `export default {
  fetch(request, env) {
    const isJudge = request.method === "POST" && new URL(request.url).origin === env.JUDGE_ORIGIN;
    return isJudge ? fetch(request) : env.PUBLIC.fetch(request);
  },
};`;

/** The Worker through which every fetch goes. Only the operator's model judge may be at a private address. */
export const outboundWorker = (
  compatibilityDate?: string,
  judgeUrl?: unknown,
): V4WorkerOptions => ({
  name: OUTBOUND,
  compatibilityDate,
  modules: true,
  script,
  bindings: { JUDGE_ORIGIN: URL.parse(`${judgeUrl}`)?.origin ?? "" },
  serviceBindings: { PUBLIC },
});
