// Whose doing a failed request is: the API's, or the entrant's own.
import { APICallError, InvalidResponseDataError } from "@ai-sdk/provider";
import { Fault, Outage } from "../failures.ts";
import { excerpt } from "../secrets.ts";

/**
 * The complaints that an entrant has earned. Some APIs also answer 400 to a bad key or an empty
 * account, so the status alone would turn those into losses.
 */
const EARNED =
  /context.{0,12}(length|size|window)|too long|content.{0,12}(filter|policy)|moderation|tool_use_failed/i;

export function explain(error: unknown, address: string): Fault | Outage {
  if (error instanceof Fault || error instanceof Outage) return error;
  if (InvalidResponseDataError.isInstance(error))
    return errorInside(error.data, address) ?? new Outage(`${address} answered with no reply`);
  if (!APICallError.isInstance(error) || error.responseBody === undefined) {
    const { cause, message } = error as Error & { cause?: { code?: string } };
    return new Outage(`cannot reach ${address} (${cause?.code ?? excerpt(message)})`);
  }
  const { statusCode = 200, responseBody, responseHeaders } = error;
  if (statusCode >= 300)
    return ofStatus(statusCode, responseBody, address, retryAfterMs(responseHeaders));
  const { value } = (error.cause ?? {}) as { value?: unknown };
  return (
    errorInside(value, address) ??
    new Outage(`${address} did not answer with a chat completion: ${excerpt(responseBody)}`)
  );
}

/** A gateway that has already sent 200 can only put its provider's error in the body. */
export function errorInside(body: unknown, address: string) {
  type Part = { error?: { code?: unknown; status?: unknown }; finish_reason?: string };
  const whole = (body ?? {}) as Part & { choices?: Part[] };
  const choice = whole.choices?.[0];
  const error = whole.error || choice?.error;
  if (!error && choice?.finish_reason !== "error") return undefined;
  const status = [error?.code, error?.status].map(Number).find((code) => code >= 400 && code < 600);
  return ofStatus(status ?? 200, JSON.stringify(error ?? choice), address);
}

function ofStatus(status: number, body: string, address: string, retryAfterMs = 0) {
  const message = `${address} answered ${status}: ${excerpt(body)}`;
  if (status === 413 || ([200, 400, 403, 422].includes(status) && EARNED.test(body)))
    return new Fault(message);
  const isPassing = [200, 408, 409, 429].includes(status) || status >= 500;
  return new Outage(message, { status, isPassing, retryAfterMs });
}

function retryAfterMs(headers: Record<string, string> = {}): number {
  const header = headers["retry-after"] ?? "";
  return (
    Number(headers["retry-after-ms"]) ||
    Number(header) * 1000 ||
    Date.parse(header) - Date.now() ||
    0
  );
}
