// A language model behind an OpenAI-compatible API, reached through the AI SDK's provider.
import { setTimeout as sleep } from "node:timers/promises";
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import type {
  LanguageModelV4,
  LanguageModelV4CallOptions,
  LanguageModelV4GenerateResult,
  LanguageModelV4ToolCall,
} from "@ai-sdk/provider";
import pRetry from "p-retry";
import { Fault, Outage } from "../failures.ts";
import { excerpt } from "../secrets.ts";
import { errorInside, explain } from "./errors.ts";
import { soundsLikeThought, withoutThoughts } from "./thoughts.ts";
import { TokenLimit } from "./token-limit.ts";

export interface ModelSettings {
  name: string;
  /** The base URL, such as http://localhost:11434/v1. */
  endpoint: string;
  apiKey?: string;
  /** Fields to add to each request. A null leaves one out. */
  params: Record<string, unknown>;
}

export interface Limits {
  /** The longest that one reply may take. */
  timeoutMs: number;
  /** For how long an API that fails is asked again. */
  patienceMs: number;
}

export type Request = Pick<LanguageModelV4CallOptions, "prompt" | "tools">;

export interface Reply {
  /** With the model's reasoning taken out. */
  text: string;
  toolCalls: LanguageModelV4ToolCall[];
}

/** One request to the API, as it is kept. */
export interface Exchange {
  request?: unknown;
  response?: unknown;
  error?: string;
  input_tokens: number;
  output_tokens: number;
  /** The API gave no counts, so they are worked out from the length of the text. */
  estimated?: true;
  latency_ms: number;
}

export interface Listener {
  signal: AbortSignal;
  record(exchange: Exchange): void;
  warn(message: string): void;
}

const CHARACTERS_A_TOKEN = 4;
const LONGEST_ANSWER = 400;
const BACK_OFF = { retries: Infinity, minTimeout: 250, maxTimeout: 15_000, randomize: true };
/** An API that asks for a longer wait has run out of quota, and the match would be forfeit anyway. */
const LONGEST_RETRY_AFTER_MS = 300_000;

export class Model {
  readonly #api: LanguageModelV4;
  /** With no query, as that may hold a key. */
  readonly #address: string;
  readonly #limits: Limits;
  readonly #tokenLimit: TokenLimit;
  /** Every job obeys a `Retry-After` that any one of them was given. */
  #quietUntil = 0;
  /** It has ended a thought in its text, so text with no such end may be a thought too. */
  #thinksAloud = false;

  constructor({ name, endpoint, apiKey, params }: ModelSettings, limits: Limits) {
    const url = new URL(endpoint);
    const { max_tokens, max_completion_tokens, ...others } = params;
    this.#address = url.origin + url.pathname.replace(/(\/chat\/completions)?\/*$/, "");
    this.#limits = limits;
    this.#tokenLimit = new TokenLimit({ max_tokens, max_completion_tokens });
    this.#api = createOpenAICompatible({
      name: "api",
      baseURL: this.#address,
      queryParams: Object.fromEntries(url.searchParams),
      apiKey,
      transformRequestBody: (body) => {
        const fields = Object.entries({ ...body, ...others, ...this.#tokenLimit.field() });
        return Object.fromEntries(fields.filter(([, value]) => value !== null));
      },
    }).chatModel(name);
  }

  /** Throws a `Fault` if the reply is of no use, and an `Outage` if the API stays away. */
  async ask(request: Request, listener: Listener): Promise<Reply> {
    const limit = this.#tokenLimit.field();
    const { content, finishReason } = await this.#persist(request, listener, () => true);
    const written = content
      .map((part) => (part.type === "text" ? part.text : ""))
      .join("")
      .trim();
    const toolCalls = content.filter((part) => part.type === "tool-call");
    if (finishReason.unified === "content-filter")
      throw new Fault(`it refused: ${excerpt(written)}`);
    const text = withoutThoughts(written);
    this.#thinksAloud ||= text !== written;
    if (finishReason.unified === "length") {
      // A model that rambles on has answered, and one that was still reasoning has not.
      const hasReasoned = text !== written || content[0]?.type === "reasoning";
      const mayBeThought = !hasReasoned && (this.#thinksAloud || soundsLikeThought(text));
      const isWhole = text.split("\n").length > 2 || text.length > LONGEST_ANSWER;
      if (mayBeThought || !isWhole) {
        if (this.#tokenLimit.raise(limit)) return this.ask(request, listener);
        throw new Fault(`it ran out of tokens; --params '{"max_tokens":N}' sets its limit`);
      }
    }
    if (!text && toolCalls.length === 0) throw new Fault("its reply was empty");
    return { text, toolCalls };
  }

  /** Shows a wrong name, key or address at once. It waits only for an API that says it is busy. */
  async check(listener: Listener) {
    const request: Request = {
      prompt: [{ role: "user", content: [{ type: "text", text: "Say OK." }] }],
    };
    await this.#persist(request, listener, ({ status = 0 }) => [429, 503, 529].includes(status));
  }

  #persist(request: Request, listener: Listener, isWorthWaiting: (outage: Outage) => boolean) {
    return pRetry(() => this.#send(request, listener), {
      ...BACK_OFF,
      maxRetryTime: this.#limits.patienceMs,
      signal: listener.signal,
      shouldRetry: ({ error }) => {
        if (!(error instanceof Outage && error.isPassing && isWorthWaiting(error))) return false;
        listener.warn(`${error.message}; trying again`);
        return true;
      },
    });
  }

  async #send(request: Request, listener: Listener): Promise<LanguageModelV4GenerateResult> {
    const { signal, record } = listener;
    const { timeoutMs } = this.#limits;
    while (Date.now() < this.#quietUntil)
      await sleep(this.#quietUntil - Date.now(), undefined, { signal });
    const limit = this.#tokenLimit.field();
    const timeout = AbortSignal.timeout(timeoutMs);
    const started = performance.now();
    const latency = () => Math.round(performance.now() - started);
    try {
      const abortSignal = AbortSignal.any([signal, timeout]);
      const result = await this.#api.doGenerate({ ...request, abortSignal });
      const hidden = errorInside(result.response?.body, this.#address);
      if (hidden) throw hidden;
      record({ ...exchangeOf(result), latency_ms: latency() });
      return result;
    } catch (error) {
      signal.throwIfAborted();
      const failure = timeout.aborted
        ? new Outage(`no reply within ${timeoutMs / 1000} s`)
        : explain(error, this.#address);
      const spent = { input_tokens: 0, output_tokens: 0, latency_ms: latency() };
      record({ request: { messages: request.prompt }, error: failure.message, ...spent });
      if (failure instanceof Outage) {
        if (failure.retryAfterMs > LONGEST_RETRY_AFTER_MS) failure.isPassing = false;
        else this.#quietUntil = Math.max(this.#quietUntil, Date.now() + failure.retryAfterMs);
        if (failure.isPassing) throw failure;
      }
      if (this.#tokenLimit.giveWay(limit, failure.message)) return this.#send(request, listener);
      throw failure;
    }
  }
}

function exchangeOf({ request, response, usage, content }: LanguageModelV4GenerateResult) {
  const body = String(request?.body);
  const kept = { request: JSON.parse(body), response: response?.body };
  const [input_tokens, output_tokens = 0] = [usage.inputTokens.total, usage.outputTokens.total];
  if (input_tokens) return { ...kept, input_tokens, output_tokens };
  const estimate = (text: string) => Math.ceil(text.length / CHARACTERS_A_TOKEN);
  const written = content.map((part) => ("text" in part ? part.text : JSON.stringify(part)));
  const counts = { input_tokens: estimate(body), output_tokens: estimate(written.join("")) };
  return { ...kept, ...counts, estimated: true as const };
}
