// Runs in workerd around the built Worker. It takes a request's `cf` from its `Place` header, and
// `GET /hints` gives the location hint with which each match was first called.
import { env } from "cloudflare:workers";
import Worker from "../../build/worker.js";

export { Lobby, Match, Room } from "../../build/worker.js";

const hints = {};
const namespace = Object.getPrototypeOf(env.MATCH);
const { getByName } = namespace;
namespace.getByName = function (name, options) {
  hints[name] ??= options?.locationHint ?? "none";
  return getByName.call(this, name, options);
};

export default {
  fetch(request, env) {
    if (request.url.endsWith("/hints")) return Response.json(hints);
    const cf = JSON.parse(request.headers.get("Place") ?? "{}");
    return Worker.fetch(new Request(request, { cf }), env);
  },
};
