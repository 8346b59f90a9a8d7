// The peer: Cloudflare's `createMcpHandler` on the official SDK, offering Pinchline's own tool list.
import { env } from "cloudflare:workers";
import { McpServer, preloadSchemas } from "@modelcontextprotocol/server";
import { createMcpHandler } from "agents/mcp/server";
import { z } from "zod";
import { callMatch } from "./object.js";

export { Match } from "./object.js";

preloadSchemas();

/** Zod validates, and the JSON Schema is handed over ready, so that no request converts one. */
function prepared(schema) {
  const { validate } = z.fromJSONSchema(schema)["~standard"];
  const jsonSchema = { input: () => schema, output: () => schema };
  return { "~standard": { version: 1, vendor: "zod", validate, jsonSchema } };
}

const { serverInfo, instructions } = env.SAMPLE.initialize;
const TOOLS = env.SAMPLE.tools.map(({ name, inputSchema, ...rest }) => [
  name,
  { ...rest, inputSchema: prepared(inputSchema) },
  async (args) => {
    const text = await callMatch(name, args);
    return { content: [{ type: "text", text }], structuredContent: JSON.parse(text) };
  },
]);

/** The handler requires a new server for each request. */
function server() {
  const server = new McpServer(serverInfo, { instructions });
  for (const tool of TOOLS) server.registerTool(...tool);
  return server;
}

export default { fetch: createMcpHandler(server, { responseMode: "json" }) };
