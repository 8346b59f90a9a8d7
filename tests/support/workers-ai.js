// Runs in workerd around the built Worker, and gives each match a stand-in for the AI binding.
import * as built from "../../build/worker.js";

export { default, Lobby, Room } from "../../build/worker.js";

const AI = {
  async run(model, { messages, response_format }) {
    if (model !== "@cf/stand-in" || !JSON.parse(messages[1].content).bar) throw new Error("5006");
    if (!response_format.json_schema.schema) throw new Error("5006: json_schema needs a schema");
    const content = JSON.stringify({ bars: 1, flow: 2, burn: 1, callback: 0 });
    return { choices: [{ message: { content, reasoning: "It scans." }, finish_reason: "stop" }] };
  },
};

export class Match extends built.Match {
  constructor(ctx, env) {
    super(ctx, { ...env, AI });
  }
}
