// The floor: the least JavaScript that parses a request, makes the call and answers. It checks nothing.
import { env } from "cloudflare:workers";
import { callMatch } from "./object.js";

export { Match } from "./object.js";

const { tools, initialize } = env.SAMPLE;
const FIXED = { "tools/list": JSON.stringify({ tools }), initialize: JSON.stringify(initialize) };
const INIT = { headers: { "Content-Type": "application/json" } };

async function callTool({ name, arguments: args }) {
  const text = await callMatch(name, args);
  return `{"content":[{"type":"text","text":${JSON.stringify(text)}}],"structuredContent":${text}}`;
}

export default {
  async fetch(request) {
    const { id, method, params } = await request.json();
    const result = FIXED[method] ?? (await callTool(params));
    return new Response(`{"jsonrpc":"2.0","id":${id},"result":${result}}`, INIT);
  },
};
