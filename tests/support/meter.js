// Runs in workerd around the built Worker, and counts what it asks of the platform.
// `GET /meter` gives the counts since it was last asked, and `GET /meter/d1` the rows that D1 billed.
import { env } from "cloudflare:workers";
import Worker, * as built from "../../build/worker.js";

const zero = () => ({ Match: 0, Lobby: 0, d1: 0, rowsWritten: 0 });
let counts = zero();

const d1 = Object.getPrototypeOf(env.DB);
for (const method of ["prepare", "exec"]) {
  const original = d1[method];
  d1[method] = function (...args) {
    counts.d1++;
    return original.apply(this, args);
  };
}

let billed = { read: 0, written: 0 };
const statement = Object.getPrototypeOf(env.DB.prepare("SELECT 1"));
for (const [owner, method] of [
  [statement, "all"],
  [d1, "batch"],
]) {
  const original = owner[method];
  owner[method] = async function (...args) {
    const results = await original.apply(this, args);
    for (const { meta } of [results].flat()) {
      billed.read += meta.rows_read;
      billed.written += meta.rows_written;
    }
    return results;
  };
}

function metered(name) {
  return class extends built[name] {
    #changes = () => this.ctx.storage.sql.exec("SELECT total_changes() AS n").one().n;

    async #count(hop) {
      const before = this.#changes();
      const reply = await hop();
      counts[name]++;
      counts.rowsWritten += this.#changes() - before;
      return reply;
    }
    call(message) {
      return this.#count(() => super.call(message));
    }
    fetch(request) {
      return this.#count(() => super.fetch(request));
    }
  };
}

export const Match = metered("Match");
export const Lobby = metered("Lobby");

export const { Room } = built;

export default {
  fetch(request, env) {
    if (request.url.endsWith("/meter/d1")) {
      const response = Response.json(billed);
      billed = { read: 0, written: 0 };
      return response;
    }
    if (!request.url.endsWith("/meter")) return Worker.fetch(request, env);
    const response = Response.json(counts);
    counts = zero();
    return response;
  },
};
