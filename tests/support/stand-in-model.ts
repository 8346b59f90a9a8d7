// A local stand-in for a model behind an OpenAI-compatible API.
import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";

/** `reply` gives the model's text, or an HTTP status to fail with. It may never settle. */
export async function standInModel(t, reply: (request: any) => unknown) {
  const requests = [];
  const server = createServer(async (incoming, response) => {
    const body: any = await json(incoming);
    const [system, user] = [body.messages[0].content, body.messages.at(-1).content];
    const request = { ...body, system, user, authorization: incoming.headers.authorization };
    requests.push(request);
    const content = incoming.url === "/v1/chat/completions" ? await reply(request) : 404;
    if (typeof content === "number") response.writeHead(content).end("The stand-in refuses.");
    else response.end(JSON.stringify({ choices: [{ message: { content } }] }));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close().closeAllConnections());
  return { endpoint: `http://127.0.0.1:${server.address().port}/v1`, requests };
}
