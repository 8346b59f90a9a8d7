// The official MCP conformance suite. It also fails if a baselined scenario starts to pass.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { run } from "../support/clients.ts";
import { ROOT, scratchFolder, startServer } from "../support/server.ts";

const server = await startServer();
after(server.kill);

async function conforms(...options: string[]) {
  const args = ["server", "--url", server.mcp, ...options];
  await run(`${ROOT}/node_modules/.bin/conformance`, args, { cwd: scratchFolder() }).catch(
    (error) => assert.fail(error.stdout + error.stderr),
  );
}

for (const revision of ["2025-11-25", "2026-07-28"]) {
  const baseline = `${ROOT}/tests/conformance/${revision}.yml`;
  test(`the server conforms to ${revision}`, () =>
    conforms("--requirements", revision, "--expected-failures", baseline));
}

test("the server validates 2026-07-28's headers, which the suite does not score by itself", () =>
  conforms("--scenario", "http-header-validation", "--spec-version", "2026-07-28"));
