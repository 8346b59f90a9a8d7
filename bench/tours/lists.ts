// What anyone can read: lists and their later pages, search, and the arena's own description.
import { INITIALIZE, mcp } from "../support/calls.ts";
import type { Caller } from "./tour.ts";

const PAGED = [
  "/api/fighters?limit=10",
  "/api/fighters?q=fill&limit=10",
  "/api/results?limit=10",
  "/api/leaderboard?limit=10",
  "/api/tournaments?limit=10",
  "/api/fighters/{id}/matches?limit=2",
];

export async function lists({ tool, route, timed, veteran: { id, key } }: Caller) {
  for (const name of ["query_rules", "list_opponents", "query_queue", "query_leaderboard"])
    await tool(name);
  for (const name of ["query_fighter_history", "list_fighters"])
    await tool(name, { fighter_key: key });
  for (const path of ["/api/fighters/{id}", "/api/fighters/{id}/portrait.svg", "/f/{id}"])
    await route("GET", path, { id });
  for (const path of PAGED) {
    const { next } = await route<{ next: string }>("GET", path, { id });
    await route("GET", `${path}&after={next}`, { id, next });
  }
  for (const path of ["matches", "live", "export", "fighters?q=nobody"])
    await route("GET", `/api/${path}`);
  for (const path of ["/", "/healthz", "/openapi.json", "/llms.txt"]) await route("GET", path);
  await timed("POST /mcp initialize", INITIALIZE);
  await timed("POST /mcp tools/list", mcp("modern", "tools/list"));
  await timed("POST /mcp/lean tools/list", { ...mcp("modern", "tools/list"), path: "/mcp/lean" });
}
