// A socket as a stream of server-sent events. When a client hangs up, the runtime drops its request
// and tells nobody. So the stream's state is kept here, where the garbage collector can free it.

/** An event that readers ignore. It keeps proxies from timing out, and fails if the reader has gone. */
const COMMENT = ":\n\n";

export function relay(
  socket: WebSocket,
  eventOf: (pushed: unknown) => string | undefined,
  keepAliveMs: number,
): ReadableStream {
  const { readable, writable } = new IdentityTransformStream();
  const [writer, encoder] = [writable.getWriter(), new TextEncoder()];
  const keepAlive = setInterval(() => send(() => COMMENT), keepAliveMs);

  /** `text` throws once the wasm instance has been replaced. The client then opens a new stream. */
  async function send(text: () => string | undefined) {
    try {
      await writer.write(encoder.encode(text()));
    } catch {
      end();
    }
  }

  function end() {
    clearInterval(keepAlive);
    writer.close().catch(() => {});
    if (socket.readyState === WebSocket.OPEN) socket.close(1000);
  }

  socket.addEventListener("message", ({ data }) => send(() => eventOf(data)));
  socket.addEventListener("close", end);
  socket.addEventListener("error", end);
  socket.accept();
  send(() => COMMENT);
  return readable;
}
