// Runs in workerd around the built Worker, and gives each match a stand-in for the AI binding.
import * as built from "../../build/worker.js";

export { default, Lobby } from "../../build/worker.js";

const AI = {
  async run(model, { messages }) {
    if (model !== "@cf/stand-in" || !JSON.parse(messages[1].content).bar) throw new Error("5006");
    return { response: { bars: 1, flow: 2, burn: 1, callback: 0 } };
  },
};

export class Match extends built.Match {
  constructor(ctx, env) {
    super(ctx, { ...env, AI });
  }
}
