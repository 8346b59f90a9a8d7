// Each real client goes from the lobby to a judged result, against a copy of itself.
import { after, test } from "node:test";
import { callsOf } from "../../cli/agent.ts";
import { assertJudged, finish, JOIN, QUICK } from "../support/battle.ts";
import { curl, python, rawSession, rpc, typeScript1, typeScript2 } from "../support/clients.ts";
import { startServer } from "../support/server.ts";

const { url, mcp, kill } = await startServer({ rules: QUICK, bare: false });
after(kill);

async function inNewSession(tool: string, args: object) {
  const session = await rawSession(mcp, "2025-11-25");
  return session.call(tool, args).finally(session.close);
}

const curlTool = async (params) => (await curl(mcp, rpc("tools/call", params))).result;

const CLIENTS = {
  "TypeScript SDK 1.x": () => typeScript1(mcp),
  "TypeScript SDK 2.x, legacy": () => typeScript2(mcp, "legacy"),
  "TypeScript SDK 2.x, 2026-07-28": () => typeScript2(mcp, { pin: "2026-07-28" }),
  "Python SDK 1.x": () => python(mcp, 1),
  "Python SDK 2.x, legacy": () => python(mcp, 2, ["legacy"]),
  "Python SDK 2.x, 2026-07-28": () => python(mcp, 2, ["2026-07-28"]),
  "bare HTTP, 2025-03-26": () => rawSession(mcp, "2025-03-26"),
  "bare HTTP, 2025-06-18": () => rawSession(mcp, "2025-06-18"),
  "a new session for every call": () => ({ call: inNewSession }),
  "curl on MCP": () => ({ call: callsOf({ callTool: curlTool }) }),
  "curl on REST": () => ({ call: (tool, args) => curl(`${url}/api/tools/${tool}`, args) }),
};

for (const [name, connect] of Object.entries(CLIENTS)) {
  test(`${name} finishes a battle`, async (t) => {
    const clients = await Promise.all([connect(), connect()]);
    t.after(() => Promise.all(clients.map((client) => client.close?.())));
    const results = await Promise.all(clients.map(({ call }) => finish(call, JOIN)));
    results.forEach(assertJudged);
  });
}
