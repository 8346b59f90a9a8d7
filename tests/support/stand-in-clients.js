// Runs in workerd around the metered Worker. It stands in for the hosts at which clients publish
// their descriptions, so that no test reaches the network.
export { default, Lobby, Match, Room } from "./meter.js";

const DOCUMENTS = {
  "https://chat.example/client.json": {
    client_name: "Chat",
    redirect_uris: ["https://chat.example/connector_platform_oauth_redirect"],
    token_endpoint_auth_method: "private_key_jwt",
    token_endpoint_auth_methods_supported: ["private_key_jwt", "none"],
    jwks_uri: "https://chat.example/jwks.json",
  },
};

globalThis.fetch = async (request) => {
  const client_id = request.url ?? `${request}`;
  const document = DOCUMENTS[client_id];
  return document ? Response.json({ client_id, ...document }) : new Response("", { status: 404 });
};
