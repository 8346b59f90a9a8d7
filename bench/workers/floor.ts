// The floor: the least JavaScript that parses a request, makes the call and answers. It checks nothing.
import { type Arguments, callMatch, SAMPLE } from "./object.ts";

export { Match } from "./object.ts";

interface Message {
  id: number;
  method: string;
  params: { name: string; arguments: Arguments };
}

const { tools, initialize } = SAMPLE;
const FIXED: Record<string, string> = {
  "tools/list": JSON.stringify({ tools }),
  initialize: JSON.stringify(initialize),
};
const INIT = { headers: { "Content-Type": "application/json" } };

async function callTool({ name, arguments: args }: Message["params"]) {
  const text = await callMatch(name, args);
  return `{"content":[{"type":"text","text":${JSON.stringify(text)}}],"structuredContent":${text}}`;
}

export default {
  async fetch(request: Request) {
    const { id, method, params } = await request.json<Message>();
    const result = FIXED[method] ?? (await callTool(params));
    return new Response(`{"jsonrpc":"2.0","id":${id},"result":${result}}`, INIT);
  },
};
