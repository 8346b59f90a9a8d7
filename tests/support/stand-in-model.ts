// A local stand-in for a model behind an OpenAI-compatible API, and scripted play for it.
import { createHash } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";

/** A whole answer, for what a chat completion's text cannot show. */
export interface Answer {
  status?: number;
  headers?: Record<string, string>;
  body: unknown;
}

export const completion = (message: object, finish_reason = "stop"): Answer => ({
  body: {
    choices: [{ message, finish_reason }],
    usage: { prompt_tokens: 100, completion_tokens: 10 },
  },
});

/** `reply` gives the model's text, an `Answer`, or an HTTP status to fail with. It may never settle. */
export async function standInModel(
  t: { after(end: () => void): void },
  reply: (request: any) => any,
) {
  const requests: any[] = [];
  const server = createServer(async (incoming, response) => {
    const sent: any = await json(incoming);
    const [system, user] = [sent.messages[0].content, sent.messages.at(-1).content];
    const { url = "", headers } = incoming;
    const request = { ...sent, system, user, url, authorization: headers.authorization };
    requests.push(request);
    const given = /^\/v1\/chat\/completions(\?|$)/.test(url) ? await reply(request) : 404;
    if (typeof given === "number") return response.writeHead(given).end("The stand-in refuses.");
    const answer: Answer = typeof given === "string" ? completion({ content: given }) : given;
    const { status = 200, body } = answer;
    response.writeHead(status, answer.headers);
    response.end(typeof body === "string" ? body : JSON.stringify(body));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close().closeAllConnections());
  return { endpoint: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`, requests };
}

/** Numbers from 0 up to 1, the same for the same seed. */
export function dice(seed: string | number): () => number {
  let state = createHash("sha256").update(String(seed)).digest().readUInt32BE();
  return () => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
    return state / 2 ** 32;
  };
}

export const pick = <T>(items: T[], roll: () => number) => items[Math.floor(roll() * items.length)];

const STRIKES = ["jab", "hook", "kick"];

/** Each time that a question is repeated, it gives the next strike. So no two of 27 combats are alike. */
export function variedMoves() {
  const asked = new Map<string, number>();
  return ({ user }: { user: string }) => {
    const times = asked.get(user) ?? 0;
    asked.set(user, times + 1);
    return STRIKES[times % STRIKES.length];
  };
}

/** A combat's move. The fighter strikes in `effort` of its rounds, and wastes the others. */
export function scriptedMove(effort: number, roll: () => number): string {
  const strike = () => pick(STRIKES, roll);
  return `Move: ${roll() < effort ? strike() : "taunt"}\nGuess: ${strike()}`;
}
