// The example agents, each as the process that a reader would start.
import assert from "node:assert/strict";
import { run } from "./clients.ts";
import { ROOT } from "./server.ts";

export const EXAMPLES = {
  "agent.ts": process.execPath,
  "agent.py": process.env.PYTHON_MCP_2,
  "agent.sh": "bash",
};

export function startExample(t, file: string, args: string[]) {
  assert(EXAMPLES[file], "Run this test through `npm run e2e`, which installs the Python SDK.");
  const running = run(EXAMPLES[file], [`${ROOT}/examples/${file}`, ...args]);
  t.after(() => running.child.kill());
  return running;
}
