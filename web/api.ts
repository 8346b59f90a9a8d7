// The arena's public HTTP API. The arena is wherever this script came from, even inside an MCP host.
export const ARENA = new URL(import.meta.url).origin;

function unreachable(): never {
  throw new Error("The arena cannot be reached. Check your connection and try again.");
}

/** Throws the arena's own hint for an error. A rule's refusal is an ordinary reply. */
async function send<T>(path: string, init?: RequestInit): Promise<T> {
  const response = await fetch(ARENA + path, init).catch(unreachable);
  // What is not JSON is the error page of something in front of the arena.
  const body = await response.json().catch(unreachable);
  if (body.error) throw new Error(body.hint, { cause: response.status });
  return body;
}

export const get = <T>(path: string) => send<T>(path);

export const post = <T>(path: string, body: object) =>
  send<T>(path, { method: "POST", body: JSON.stringify(body) });

export const messageOf = (error: unknown) => (error instanceof Error ? error.message : `${error}`);
