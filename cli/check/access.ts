// Whether people and their MCP clients can get in.
import {
  discoverAuthorizationServerMetadata,
  extractWWWAuthenticateParams,
} from "@modelcontextprotocol/client";
import { ask, Blocked, Failure, post, Skipped, send } from "./requests.ts";

/** The `User-Agent` that each client sends. */
const CLIENTS = {
  Claude: "Claude-User",
  "Claude Code": "claude-code/2.1.0",
  ChatGPT: "openai-mcp/1.0.0",
  "the Python SDK": "python-httpx/0.28.1",
  "the TypeScript SDK": "node",
  "the Go SDK": "Go-http-client/2.0",
};

const INITIALIZE = {
  jsonrpc: "2.0",
  id: 1,
  method: "initialize",
  params: {
    protocolVersion: "2025-11-25",
    capabilities: {},
    clientInfo: { name: "pinchline-check", version: "1.0.0" },
  },
};

export async function health(url: string, signal?: AbortSignal) {
  await ask(`${url}/healthz`, { signal });
  return "The settings are valid, and the database is migrated and can be written.";
}

export async function site(url: string) {
  await send(url);
  await send(`${url}/site.js`).catch(() => {
    const advice = "Deploy again, to upload them. A local arena has none if it runs with --bare.";
    throw new Failure("The site's files are missing: /site.js does not load.", advice);
  });
  return "The front page and its script load.";
}

export async function clients(url: string) {
  const tries = Object.entries(CLIENTS).map(async ([client, userAgent]) => {
    try {
      for (const path of ["/mcp", "/mcp/lean"])
        await send(url + path, post(INITIALIZE, { "User-Agent": userAgent }));
      return [];
    } catch (error) {
      if (error instanceof Blocked) return [{ client, error }];
      throw error;
    }
  });
  const blocked = (await Promise.all(tries)).flat();
  if (!blocked[0]) return `The user agents of ${tries.length} MCP clients are let in.`;
  const { message, advice } = blocked[0].error;
  const names = new Intl.ListFormat("en-GB").format(blocked.map(({ client }) => client));
  throw new Failure(`For ${names}, ${message}`, advice);
}

/** Takes a client's steps from `/mcp/me` to the page at which its user would sign in. */
export async function signIn(url: string) {
  const { protocol, hostname } = new URL(url);
  if (protocol === "http:" && hostname !== "localhost")
    throw new Skipped("Signing in needs an https address, or localhost.");
  const own = (address: string | URL | undefined, what: string) => {
    if (!address) {
      const advice = "Have any proxy pass /.well-known/ and the WWW-Authenticate header on.";
      throw new Failure(`A client finds no ${what}.`, advice);
    }
    const { origin } = new URL(address);
    if (origin === url) return address;
    const advice = `Check that address instead, or set PUBLIC_URL to ${url}`;
    throw new Failure(`A client is sent to ${origin} to sign in.`, advice);
  };
  const refusal = await send(`${url}/mcp/me`, post(INITIALIZE), 401);
  const { resourceMetadataUrl } = extractWWWAuthenticateParams(refusal);
  const described = await send(own(resourceMetadataUrl, "resource metadata for /mcp/me"));
  const resource = (await described.json()) as { authorization_servers?: string[] };
  const issuer = own(resource.authorization_servers?.[0], "authorization server");
  const server = await discoverAuthorizationServerMetadata(issuer, { fetchFn: send });
  await send(own(server?.authorization_endpoint, "sign-in page"));
  return "A client finds its way from /mcp/me to the sign-in page.";
}
