// What holds on every route: the size cap, CORS, and who may write.
import assert from "node:assert/strict";
import { request } from "node:http";
import { after, test } from "node:test";
import { http, rpc } from "../support/clients.ts";
import { startServer } from "../support/server.ts";

const server = await startServer({ vars: { ALLOWED_HOSTS: "listed.example" } });
after(server.kill);

const PING = JSON.stringify({ jsonrpc: "2.0", id: 1, method: "ping" });

/** `fetch` would not let us set Host or choose the framing. */
function status(path: string, headers: Record<string, string>, body = PING) {
  return new Promise((resolve, reject) => {
    request(server.url + path, { method: "POST", headers, agent: false }, (response) => {
      resolve(response.resume().statusCode);
    })
      .on("error", reject)
      .end(body);
  });
}

test("the server is healthy, and has no OAuth metadata for a connector to find", async () => {
  assert.equal((await fetch(`${server.url}/healthz`)).status, 200);
  const metadata = await fetch(`${server.url}/.well-known/oauth-authorization-server`);
  assert.equal(metadata.status, 404);
});

test("MCP answers with or without a trailing slash", async () => {
  assert.equal(await status("/mcp", {}), 200);
  assert.equal(await status("/mcp/", {}), 200);
});

test("a request may hold 64 KB and no more, however it is framed", async () => {
  for (const headers of [{}, { "Transfer-Encoding": "chunked" }]) {
    assert.equal(await status("/mcp", headers, PING.padEnd(65_536)), 200);
    assert.equal(await status("/mcp", headers, PING.padEnd(65_537)), 413);
  }
});

test("a local server takes writes only from loopback and listed hosts", async () => {
  for (const path of ["/mcp", "/api/fighters", "/api/tools/join_match"]) {
    assert.equal(await status(path, { Origin: "https://site.example" }), 403);
    assert.equal(await status(path, { Host: "site.example" }), 403);
  }
  assert.equal(await status("/mcp", { Origin: "http://localhost:6274" }), 200);
  assert.equal(
    await status("/mcp", { Host: "listed.example", Origin: "http://listed.example" }),
    200,
  );
});

test("a browser may send MCP's headers and read the session id", async () => {
  const { status, headers } = await fetch(server.mcp, { method: "OPTIONS" });
  assert.equal(status, 204);
  assert.match(headers.get("Access-Control-Allow-Headers"), /Authorization.*Mcp-Session-Id/);
  const opened = await http("POST", server.mcp, rpc("initialize"), {
    Origin: "http://localhost:6274",
  });
  assert.equal(opened.headers.get("Access-Control-Allow-Origin"), "*");
  assert.match(opened.headers.get("Access-Control-Expose-Headers"), /Mcp-Session-Id/);
  const cacheable = await fetch(`${server.url}/api/leaderboard`);
  assert.equal(cacheable.headers.get("Access-Control-Allow-Origin"), "*");
});
