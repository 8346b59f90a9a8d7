// The MCP App's side of JSON-RPC with its host. A host may block outside scripts, so the Worker puts
// this file in embed.html as it stands: it can have no static imports, and only inferred types.
const [INITIALIZE, OPEN_LINK] = ["initialize", "open-link"];
const send = (message = {}) => parent.postMessage({ jsonrpc: "2.0", ...message }, "*");
let hostOpensLinks = false;

async function show({ match_id = "", watch_url = "" } = {}) {
  const note = document.getElementById("note");
  if (!watch_url) return note?.replaceChildren("There is no match to show.");
  const link = document.createElement("a");
  Object.assign(link, { href: watch_url, target: "_blank", textContent: watch_url });
  link.onclick = (event) => {
    if (!hostOpensLinks) return;
    event.preventDefault();
    send({ id: OPEN_LINK, method: "ui/open-link", params: { url: watch_url } });
  };
  note?.replaceChildren("Watch in your browser: ", link);
  // If the stage cannot be fetched, the link is all that there is.
  const app = await import(`${document.documentElement.dataset.arena}/embed.js`).catch(() => null);
  app?.showStage(match_id, document.getElementById("stage"));
}

addEventListener("message", ({ source, data }) => {
  if (source !== parent) return;
  if (data.method === "ui/notifications/tool-result") {
    // /mcp/me sends its result only as text.
    const { isError, content = [] } = data.params;
    show(data.params.structuredContent ?? JSON.parse((!isError && content[0]?.text) || "{}"));
  } else if (data.method && data.id !== undefined) {
    // A ping, or notice of teardown: neither needs more than an answer.
    send({ id: data.id, result: {} });
  } else if (data.id === INITIALIZE) {
    hostOpensLinks = !!data.result?.hostCapabilities?.openLinks;
    send({ method: "ui/notifications/initialized", params: {} });
    new ResizeObserver(() => {
      const params = { height: document.documentElement.offsetHeight };
      send({ method: "ui/notifications/size-changed", params });
    }).observe(document.documentElement);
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
