// The peer: Cloudflare's `createMcpHandler` on the official SDK, offering Pinchline's own tool list.
import {
  type CallToolResult,
  McpServer,
  preloadSchemas,
  type StandardSchemaWithJSON,
} from "@modelcontextprotocol/server";
import { createMcpHandler } from "agents/mcp/server";
import { z } from "zod";
import { type Arguments, callMatch, SAMPLE } from "./object.ts";

export { Match } from "./object.ts";

preloadSchemas();

/** Zod validates, and the JSON Schema is handed over ready, so that no request converts one. */
function prepared(schema: Record<string, unknown>): StandardSchemaWithJSON {
  const { validate } = z.fromJSONSchema(schema)["~standard"];
  const jsonSchema = { input: () => schema, output: () => schema };
  return { "~standard": { version: 1, vendor: "zod", validate, jsonSchema } };
}

const { serverInfo, instructions } = SAMPLE.initialize;
const TOOLS = SAMPLE.tools.map(
  ({ name, inputSchema, ...rest }) =>
    [
      name,
      { ...rest, inputSchema: prepared(inputSchema) },
      async (args: unknown): Promise<CallToolResult> => {
        const text = await callMatch(name, args as Arguments);
        return { content: [{ type: "text", text }], structuredContent: JSON.parse(text) };
      },
    ] as const,
);

/** The handler requires a new server for each request. */
function server() {
  const server = new McpServer(serverInfo, { instructions });
  for (const tool of TOOLS) server.registerTool(...tool);
  return server;
}

export default { fetch: createMcpHandler(server, { responseMode: "json" }) };
