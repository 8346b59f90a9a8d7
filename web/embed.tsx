// The MCP App: the stage inside a host's frame. The host says which match, by JSON-RPC over postMessage.
import { render } from "preact";
import { Loaded } from "./parts/loaded.tsx";
import { openPlayer, Theatre } from "./parts/theatre.tsx";

const INITIALIZE = 1;
const send = (message: object) => parent.postMessage({ jsonrpc: "2.0", ...message }, "*");

function App({ matchId }: { matchId?: string }) {
  if (!matchId) return <p class="quiet">There is no match to show.</p>;
  return (
    <Loaded key={matchId} from={() => openPlayer(matchId)}>
      {(player) => <Theatre player={player} />}
    </Loaded>
  );
}

addEventListener("message", ({ source, data }) => {
  if (source !== parent) return;
  if (data.method === "ui/notifications/tool-result") {
    render(<App matchId={data.params.structuredContent?.match_id} />, document.body);
  } else if (data.method && data.id !== undefined) {
    // A ping, or notice of teardown: neither needs more than an answer.
    send({ id: data.id, result: {} });
  } else if (data.id === INITIALIZE) {
    send({ method: "ui/notifications/initialized", params: {} });
    new ResizeObserver(() => {
      const params = { height: document.body.offsetHeight };
      send({ method: "ui/notifications/size-changed", params });
    }).observe(document.body);
  }
});

send({
  id: INITIALIZE,
  method: "ui/initialize",
  params: {
    protocolVersion: "2026-01-26",
    appInfo: { name: "Pinchline stage", version: "1" },
    appCapabilities: {},
  },
});
