// A match is held near its fighters.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launch } from "../../cli/launch.ts";
import { eventually } from "../support/battle.ts";
import { http } from "../support/clients.ts";
import { scratchFolder } from "../support/server.ts";

const { url, stop } = await launch({
  port: 0,
  bare: true,
  quiet: true,
  persistTo: scratchFolder(),
  vars: { RATE_LIMITS: "off" },
  wrapper: "tests/support/places.js",
});
after(stop);

const SYDNEY = { continent: "OC", longitude: "151.2" };
const SEATTLE = { continent: "NA", longitude: "-122.3" };
const BOSTON = { continent: "NA", longitude: "-71.1" };
const UNKNOWN = { continent: "T1" };

async function hintFor(...places: object[]) {
  const call = async (tool: string, args: object, headers = {}) =>
    (await http("POST", `${url}/api/tools/${tool}`, args, headers)).body;
  let fighter_key: string;
  for (const place of places) {
    const join = { display_name: "Crab", accept_house: places.length === 1 };
    ({ fighter_key } = await call("join_match", join, { Place: JSON.stringify(place) }));
  }
  const { match_id } = await eventually(
    () => call("wait_for_match_assignment", { fighter_key }),
    (it) => it.match_id,
  );
  return (await http("GET", `${url}/hints`)).body[match_id];
}

test("a match is created where its fighters called from", async () => {
  assert.equal(await hintFor(SYDNEY, SYDNEY), "oc");
  assert.equal(await hintFor(SEATTLE), "wnam");
  assert.equal(await hintFor(UNKNOWN, BOSTON), "enam");
  assert.match(await hintFor(SYDNEY, BOSTON), /^(oc|enam)$/);
  assert.equal(await hintFor(UNKNOWN, UNKNOWN), "none");
});
