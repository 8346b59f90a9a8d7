// The operator's side on the real runtime: its SQL on D1, its log, and the cap on sockets.
import assert from "node:assert/strict";
import { once } from "node:events";
import { after, test } from "node:test";
import { eventually, FROZEN, inFreeform, lands, newFighter } from "../support/battle.ts";
import { bearer, http } from "../support/clients.ts";
import { startServer } from "../support/server.ts";

const OPERATOR_SECRET = "an-operator-secret-for-tests";

const server = await startServer({
  rules: FROZEN,
  vars: { OPERATOR_SECRET, BLOCKED_WORDS: "kelp" },
});
after(server.kill);

const operate = (path: string, body = {}, { url } = server) =>
  http("POST", `${url}/api/operator/${path}`, body, bearer(OPERATOR_SECRET));
const read = async (path: string, { url } = server) =>
  (await http("GET", `${url}/api/${path}`)).body;
const settled = (match_id: string, on = server) =>
  eventually(
    () => read("matches", on),
    ({ recent }) => recent.some((match) => match.match_id === match_id),
  );

test("the operator hides, aborts and bans, and each is a line of the log", async () => {
  const rude = () => newFighter(server.url, { display_name: "Rude Name" });
  const { match_id, a, b } = await inFreeform(server.url, [await rude(), await rude()]);
  await assert.rejects(a.play("speak", { text: "You are k.e.l.p" }), /blocked_word/);
  await assert.rejects(newFighter(server.url, { display_name: "Rudе Name" }), /name_taken/);
  await lands(a, { text: "A rude bar" });
  const { events } = await read(`matches/${match_id}/events`);
  const { seq } = events.find(({ text }) => text === "A rude bar");
  for (const [path, body] of [
    [`matches/${match_id}/hide`, { seq }],
    [`fighters/${a.id}/hide`],
    [`matches/${match_id}/abort`],
  ] as const) {
    assert.equal((await operate(path, body)).status, 200, path);
  }
  await settled(match_id);
  await operate(`fighters/${b.id}/hide`);
  for (const path of ["matches", "export", `matches/${match_id}/export`]) {
    await eventually(
      () => read(path),
      (page) => !/rude/i.test(JSON.stringify(page)),
    );
  }
  await operate(`fighters/${a.id}/ban`);
  await assert.rejects(a.call("join_match"), /banned/);

  const output = await eventually(server.output, (text) => text.includes("fighter_banned"));
  const lines = output.match(/{"at_ms".*}/g).map((line) => JSON.parse(line));
  assert.deepEqual(
    lines
      .filter((line) => line.match_id === match_id)
      .map(({ event }) => event)
      .sort(),
    ["match_aborted", "match_complete", "match_paired", "text_hidden"],
  );
  assert(!output.includes(OPERATOR_SECRET) && !server.hasOnDisk(OPERATOR_SECRET));
});

test("a match takes 2,000 spectators' sockets and turns the next away", async (t) => {
  const { match_id } = await inFreeform(server.url);
  const sockets: WebSocket[] = [];
  t.after(() => {
    for (const socket of sockets) socket.close();
  });
  const opens = async () => {
    const socket = new WebSocket(
      `${server.url.replace("http", "ws")}/api/matches/${match_id}/events?since_seq=999`,
    );
    sockets.push(socket);
    const [event] = await Promise.race([once(socket, "open"), once(socket, "error")]).catch(
      () => [],
    );
    return event?.type === "open";
  };
  while (sockets.length < 2000) {
    assert((await Promise.all(Array.from({ length: 50 }, opens))).every(Boolean));
  }
  assert.equal(await opens(), false);
});

test("retention deletes an old match, and leaves the ratings", async (t) => {
  const own = await startServer({ rules: FROZEN, vars: { KEEP_MATCHES_DAYS: "1" } });
  t.after(own.kill);
  const { match_id, b } = await inFreeform(own.url);
  await b.play("concede_match");
  await settled(match_id, own);
  const leaders = await read("leaderboard", own);
  await own.kill();
  own.d1("UPDATE matches SET n = n - 2 * 24 * 60 * 60 * 1000");
  await own.restart();
  await eventually(
    () => read("matches", own),
    ({ recent }) => recent.length === 0,
  );
  assert.deepEqual(own.d1("SELECT * FROM appearances"), []);
  assert.deepEqual(await read("leaderboard", own), leaders);
});

test("closed registration takes a code", async (t) => {
  const own = await startServer({ vars: { OPERATOR_SECRET, REGISTRATION: "invite" } });
  t.after(own.kill);
  await assert.rejects(newFighter(own.url), /registration_closed/);
  const { registration_code } = (await operate("invites", {}, own)).body;
  await newFighter(own.url, { registration_code });
});
