// A language model behind an OpenAI-compatible endpoint.
export interface Model {
  name: string;
  /** The base URL, such as http://localhost:11434/v1. */
  endpoint: string;
  apiKey?: string;
  /** Fields to add to each request. A null leaves one out. */
  params: Record<string, unknown>;
}

export interface Message {
  role: "system" | "user" | "assistant";
  content: string;
}

interface Completion {
  choices?: { message?: { content?: string | null }; finish_reason?: string }[];
}

/** Room for a short thought and a bar; without a limit, a small model may never stop. */
const DEFAULT_PARAMS = { max_tokens: 200 };

export async function complete(model: Model, messages: Message[], limitMs: number) {
  const request = { ...DEFAULT_PARAMS, ...model.params, model: model.name, messages };
  const fields = Object.entries(request).filter(([, value]) => value !== null);
  const choice = (await post(model, Object.fromEntries(fields), limitMs))?.choices?.[0];
  const text = withoutThoughts(choice?.message?.content ?? "");
  if (text) return text;
  throw new Error(
    choice?.finish_reason === "length"
      ? `it ran out of tokens before it answered; raise the limit with --params '{"max_tokens":2000}'`
      : "its reply was empty",
  );
}

async function post(
  { endpoint, apiKey }: Model,
  request: object,
  limitMs: number,
): Promise<Completion | null> {
  const url = new URL(endpoint);
  url.pathname = `${url.pathname.replace(/(\/chat\/completions)?\/*$/, "")}/chat/completions`;
  const explain = (error: Error & { cause?: { code?: string } }): never => {
    if (error.name === "TimeoutError") throw new Error(`no reply within ${limitMs / 1000} s`);
    throw new Error(`cannot reach ${url} (${error.cause?.code ?? error.message})`);
  };
  const response = await fetch(url, {
    method: "POST",
    headers: {
      "Content-Type": "application/json",
      ...(apiKey && { Authorization: `Bearer ${apiKey}` }),
    },
    body: JSON.stringify(request),
    signal: AbortSignal.timeout(limitMs),
  }).catch(explain);
  const body = await response.text().catch(explain);
  if (!response.ok) throw new Error(`${url} answered ${response.status}: ${excerpt(body)}`);
  try {
    return JSON.parse(body);
  } catch {
    throw new Error(`${url} did not answer with JSON: ${excerpt(body)}`);
  }
}

/** Quoted, so that it cannot steer the terminal. */
export function excerpt(text: string): string {
  return JSON.stringify(text.slice(0, 200));
}

function withoutThoughts(reply: string): string {
  const answer = reply.split("</think>").at(-1) ?? "";
  return answer.replace(/<think>.*/s, "").trim();
}
