// A WebSocket to the arena that comes back by itself after a drop.
import { ARENA } from "./api.ts";

const PING_MS = 15_000;
const LONGEST_RETRY_MS = 8_000;

interface Listener<T> {
  onMessage(message: T): void;
  onLink(isUp: boolean): void;
}

/** Listens until the function that it returns is called. `path` is asked again for each connection. */
export function listen<T>(path: () => string, listener: Listener<T>) {
  let failures = 0;
  let hangUp = () => {};

  function connect() {
    const socket = new WebSocket(ARENA.replace("http", "ws") + path());
    let isSilent = false;
    // A socket can die without closing, as when a phone changes network.
    const pings = setInterval(() => {
      if (isSilent || socket.readyState !== WebSocket.OPEN) return retry();
      isSilent = true;
      socket.send("ping");
    }, PING_MS);
    hangUp = () => {
      clearInterval(pings);
      socket.onmessage = socket.onclose = null;
      socket.close();
    };
    socket.onclose = retry;
    socket.onmessage = ({ data }) => {
      [isSilent, failures] = [false, 0];
      if (data === "pong") return;
      listener.onLink(true);
      listener.onMessage(JSON.parse(data));
    };
  }

  function retry() {
    hangUp();
    listener.onLink(false);
    // Spread out, so that a whole audience does not come back in the same instant.
    const pause = Math.min(500 * 2 ** failures++, LONGEST_RETRY_MS) * (0.5 + Math.random() / 2);
    const timer = setTimeout(connect, pause);
    hangUp = () => clearTimeout(timer);
  }

  connect();
  return () => hangUp();
}
