// The OAuth and passkey libraries as the arena has set them up, over plain HTTP.
import assert from "node:assert/strict";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { after, test } from "node:test";
import { launch } from "../../cli/launch.ts";
import { FROZEN, inOpenings, newFighter } from "../support/battle.ts";
import { bearer, http, rpc } from "../support/clients.ts";
import {
  authorization,
  byName,
  challenge,
  connect,
  consent,
  newPerson,
  passkey,
  postForm,
  REDIRECT,
  register,
  withToken,
} from "../support/people.ts";
import { d1In, scratchFolder, startServer } from "../support/server.ts";

const data = scratchFolder();
const arena = await launch({
  port: 0,
  bare: true,
  quiet: true,
  persistTo: data,
  vars: { RULES: JSON.stringify(FROZEN), OPERATOR_SECRET: "an-operator-secret-for-tests" },
  wrapper: ["tests/support/stand-in-clients.js", "tests/support/meter.js"],
});
after(arena.stop);

const [url, d1] = [byName(arena.url), d1In(data)];
const stored = () => ["oauth_records", "connections"].map((table) => d1(`SELECT * FROM ${table}`));
const newClient = async (metadata = {}) => (await register(url, metadata)).body.client_id;
const preview = (client_id: string, more = {}) =>
  http("POST", `${url}/api/account/connections/preview`, authorization(client_id, more));
const refresh = ({ client_id, refresh_token }, more = {}) =>
  postForm(url, { grant_type: "refresh_token", client_id, refresh_token, ...more });
const statusOf = async (client) => (await client.post("tools/list")).status;

/** A connected client, whose token the Lobby and a live match both remember. */
async function inMatch() {
  const person = await newPerson(url);
  const client = await connect(person);
  const { match_id } = await inOpenings(url, [client, await newFighter(url)]);
  const statuses = async () => {
    const calls = [["query_match_state", { match_id }], ["query_my_next_match"], ["join_match"]];
    const sent = calls.map(([name, args]) => client.post("tools/call", { name, arguments: args }));
    return [...new Set((await Promise.all(sent)).map(({ status }) => status))];
  };
  assert.deepEqual(await statuses(), [200]);
  return { person, client, match_id, statuses };
}

for (const address of ["/mcp", "/mcp/lean"]) {
  test(`${address} gives no client a cause to sign in`, async () => {
    for (const name of [
      "oauth-protected-resource",
      "oauth-authorization-server",
      "openid-configuration",
    ]) {
      for (const path of [
        `/.well-known/${name}`,
        `/.well-known/${name}${address}`,
        `${address}/.well-known/${name}`,
      ]) {
        assert.equal((await fetch(url + path)).status, 404, path);
      }
    }
    const { access_token } = await connect(await newPerson(url));
    for (const headers of [{}, bearer("wrong"), bearer(access_token)]) {
      const reply = await http(
        "POST",
        url + address,
        rpc("tools/call", { name: "list_fighters" }),
        headers,
      );
      const seen = [reply.status, reply.headers.get("WWW-Authenticate"), reply.body.result.isError];
      assert.deepEqual(seen, [200, null, true]);
    }
  });
}

test("/mcp/me always asks, from the first message on, and says where", async () => {
  const { key } = await newFighter(url);
  const metadata = `${url}/.well-known/oauth-protected-resource/mcp/me`;
  for (const headers of [{}, bearer("a:b:c"), bearer(key)]) {
    const speak = rpc("tools/call", { name: "speak", arguments: { fighter_key: key } });
    for (const body of [
      rpc("initialize"),
      rpc("tools/call", { name: "query_rules" }),
      speak,
      "{",
    ]) {
      const reply = await http("POST", `${url}/mcp/me`, body, headers);
      assert.equal(reply.status, 401);
      assert(reply.headers.get("WWW-Authenticate").includes(`resource_metadata="${metadata}"`));
    }
  }
  const { resource, authorization_servers } = (await http("GET", metadata)).body;
  assert.deepEqual([resource, authorization_servers], [`${url}/mcp/me`, [`${url}/oauth`]]);
  const { body } = await http("GET", `${url}/.well-known/oauth-authorization-server/oauth`);
  assert.deepEqual(
    [body.issuer, body.code_challenge_methods_supported],
    [`${url}/oauth`, ["S256"]],
  );
  assert(body.authorization_response_iss_parameter_supported);
  assert(body.client_id_metadata_document_supported);
  const byNumber = await http("POST", `${arena.url}/mcp/me`, rpc("initialize"));
  assert(byNumber.body.error_description.includes(url));
});

test("each known client's redirect is taken, on loopback with any port", async () => {
  const person = await newPerson(url);
  const cursor = "cursor://anysphere.cursor-mcp/oauth/callback";
  for (const [registered, redirect_uri, shown] of [
    [["https://claude.ai/api/mcp/auth_callback"], undefined, "claude.ai"],
    [["http://localhost:1234/callback"], "http://localhost:54321/callback", "localhost"],
    [
      ["http://127.0.0.1:33418/", "https://vscode.dev/redirect"],
      "http://127.0.0.1:5/",
      "127.0.0.1",
    ],
    [[cursor, "http://localhost:8787/callback"], cursor, "cursor://"],
  ]) {
    const client_id = await newClient({ redirect_uris: registered });
    const more = { redirect_uri: redirect_uri ?? registered[0], scope: "anything" };
    const { body } = await preview(client_id, more);
    assert.deepEqual([body.redirect_host, body.is_local], [shown, shown !== "claude.ai"]);
    const { sentTo, form } = await consent(person, client_id, more);
    assert(sentTo.href.startsWith(more.redirect_uri));
    assert.equal(sentTo.searchParams.get("iss"), `${url}/oauth`);
    const { expires_in } = (await postForm(url, form)).body;
    assert.equal(expires_in, 90 * 24 * 3600, "a client that never refreshes stays connected");
  }
});

test("a client that publishes its description and prefers private_key_jwt gets in without it", async () => {
  const client_id = "https://chat.example/client.json";
  const more = { redirect_uri: "https://chat.example/connector_platform_oauth_redirect" };
  const before = stored();
  assert.equal((await preview(client_id, more)).body.client_domain, "chat.example");
  assert.match((await preview("https://chat.example/gone.json", more)).body.hint, /fetched/);
  assert.deepEqual(stored(), before);
  const { form } = await consent(await newPerson(url), client_id, more);
  assert.equal(await statusOf(withToken(url, (await postForm(url, form)).body.access_token)), 200);
});

test("a client with a secret signs in too", async () => {
  const { body } = await register(url, { token_endpoint_auth_method: "client_secret_basic" });
  const { client_id, ...form } = (await consent(await newPerson(url), body.client_id)).form;
  const basic = (secret: string) => ({ Authorization: `Basic ${btoa(`${client_id}:${secret}`)}` });
  assert.equal((await postForm(url, form, basic("wrong"))).body.error, "invalid_client");
  assert.equal((await postForm(url, form, basic(body.client_secret))).status, 200);
});

test("a wrong redirect, resource, client or crab gets no consent, and stores nothing", async () => {
  const [person, other, client_id] = [
    await newPerson(url),
    await newPerson(url),
    await newClient(),
  ];
  const before = stored();
  for (const [more, why] of [
    [{ redirect_uri: "https://elsewhere.example/callback" }, /redirect/],
    [{ redirect_uri: `${REDIRECT}/more` }, /redirect/],
    [{ redirect_uri: "https://client.example:8443/callback" }, /redirect/],
    [{ resource: "https://elsewhere.example/mcp/me" }, /resource/],
    [{ resource: `${url}/mcp` }, /resource/],
    [{ client_id: "nobody" }, /client_id/],
    [{ code_challenge_method: "plain" }, /PKCE|challenge/],
  ]) {
    const asked = { ...authorization(client_id, more), agent_id: person.agent_id };
    const { status, body } = await person.call("POST", "/connections", asked);
    assert.deepEqual([status, body.redirect_to], [400, undefined]);
    assert.match(body.hint, why);
  }
  const theirs = { ...authorization(client_id), agent_id: other.agent_id };
  assert.equal((await person.call("POST", "/connections", theirs)).body.error, "not_your_fighter");
  for (const uri of ["javascript:alert(1)", "data:text/html,a", "http://client.example/"]) {
    assert.equal((await register(url, { redirect_uris: [uri] })).status, 400, uri);
  }
  assert.equal((await register(url, { client_name: "x".repeat(9000) })).status, 413);
  assert.deepEqual(stored(), before);
});

test("a code that is wrong, expired or another client's gets nothing, and changes nothing", async () => {
  const [person, client_id, other] = [await newPerson(url), await newClient(), await newClient()];
  const [{ form }, late] = [await consent(person, client_id), await consent(person, client_id)];
  d1(
    "UPDATE oauth_records SET expires_at = 1 WHERE connection_id = ?",
    late.form.code.split(":")[0],
  );
  const before = stored();
  for (const [wrong, error] of [
    [{ code: `${form.code}x` }, "invalid_grant"],
    [{ code_verifier: "x".repeat(43) }, "invalid_grant"],
    [{ client_id: other }, "invalid_grant"],
    [{ redirect_uri: "https://elsewhere.example/" }, "invalid_grant"],
    [{ resource: "https://elsewhere.example/mcp/me" }, "invalid_target"],
    [late.form, "invalid_grant"],
  ]) {
    assert.equal((await postForm(url, { ...form, ...wrong })).body.error, error);
  }
  assert.deepEqual(stored(), before);
  assert.equal((await postForm(url, form)).status, 200);
});

test("refresh tokens rotate, and belong to one client", async () => {
  const first = await connect(await newPerson(url));
  const second = { ...first, ...(await refresh(first)).body };
  const third = { ...first, ...(await refresh(second)).body };
  const other = await newClient();
  const before = stored();
  for (const wrong of [
    first,
    { ...third, client_id: other },
    { ...third, refresh_token: "a:b:c" },
  ]) {
    assert.equal((await refresh(wrong)).body.error, "invalid_grant");
  }
  assert.deepEqual(stored(), before);
  assert.equal(await statusOf(withToken(url, third.access_token)), 200);
  assert.equal(await statusOf(withToken(url, third.refresh_token)), 401);
});

test("a token that has expired, or is for another resource, is refused", async () => {
  for (const change of ["'$.expiresAt', 1", "'$.audience', 'https://elsewhere.example/mcp/me'"]) {
    const client = await connect(await newPerson(url));
    const own = `token:${client.access_token.split(":")[0]}:%`;
    d1(`UPDATE oauth_records SET value = json_set(value, ${change}) WHERE name LIKE ?`, own);
    assert.equal(await statusOf(client), 401);
  }
});

test("a match call is one hop and no D1 query", async () => {
  const { client, match_id } = await inMatch();
  await http("GET", `${url}/meter`);
  await client.call("query_match_state", { match_id });
  const { body } = await http("GET", `${url}/meter`);
  assert.deepEqual(body, { Match: 1, Lobby: 0, d1: 0, rowsWritten: 0 });
});

const ENDINGS = {
  "its owner disconnects it": async ({ person }) => {
    const [{ connection_id }] = (await person.call("GET", "")).body.connections;
    await person.call("DELETE", `/connections/${connection_id}`);
  },
  "it gives up its refresh token": ({ client: { client_id, refresh_token } }) =>
    postForm(url, { client_id, token: refresh_token }),
  "it gives up its access token": ({ client: { client_id, access_token } }) =>
    postForm(url, { client_id, token: access_token }),
  "its code is used again": async ({ client }) =>
    assert.equal((await postForm(url, client.form)).body.error, "invalid_grant"),
  "its account is deleted": ({ person }) => person.call("DELETE", ""),
};

for (const [ending, end] of Object.entries(ENDINGS)) {
  test(`a client stops at once when ${ending}, even if the library's records are stale`, async () => {
    const seated = await inMatch();
    const own = seated.client.access_token.split(":")[0];
    const records = d1("SELECT * FROM oauth_records WHERE connection_id = ?", own);
    await end(seated);
    for (const record of records) {
      d1("INSERT INTO oauth_records VALUES (?, ?, ?, ?)", ...Object.values(record));
    }
    assert.deepEqual(await seated.statuses(), [401]);
    assert.equal((await refresh(seated.client)).body.error, "invalid_grant");
  });
}

test("a banned account's client is told so, and gets no new token", async () => {
  const { person, client, match_id } = await inMatch();
  const ban = `${url}/api/operator/fighters/${person.agent_id}/account/ban`;
  await http("POST", ban, {}, bearer("an-operator-secret-for-tests"));
  await assert.rejects(client.call("query_match_state", { match_id }), /banned/);
  assert.match((await refresh(client)).body.error_description, /banned/);
});

test("a passkey counts only with its own key, its own challenge and the arena's own page", async () => {
  const { device } = await newPerson(url);
  const signIn = async (signed) => (await http("POST", `${url}/api/account/sign-in`, signed)).body;
  const fresh = () => challenge(url, "sign_in");
  const good = device(await fresh(), url);
  assert((await signIn(good)).sign_in);
  const forged = passkey()(await fresh(), url);
  const { id } = JSON.parse(good.credential);
  const credential = JSON.stringify({ ...JSON.parse(forged.credential), id, rawId: id });
  for (const [signed, error] of [
    [good, "stale_challenge"],
    [{ ...good, challenge: (await fresh()).challenge }, "passkey_refused"],
    [device(await fresh(), "http://localhost:1"), "passkey_refused"],
    [{ ...forged, credential }, "passkey_refused"],
    [passkey()(await fresh(), url), "unknown_passkey"],
    [{ ...(await fresh()), credential: JSON.stringify({ id }) }, "passkey_refused"],
  ]) {
    assert.equal((await signIn(signed)).error, error);
  }
});

test("registering clients is limited by address, but getting tokens from that address is not", async () => {
  const client = await connect(await newPerson(url));
  const from = { "CF-Connecting-IP": "203.0.113.9" };
  const again = () => http("POST", `${url}/oauth/register`, { redirect_uris: [REDIRECT] }, from);
  d1("DELETE FROM tallies");
  assert.equal((await again()).status, 201);
  d1("UPDATE tallies SET count = 200");
  // The hour may just have turned.
  d1("INSERT OR IGNORE INTO tallies SELECT expires_at + 3600000, name, count FROM tallies");
  const before = stored();
  assert.equal((await again()).status, 429);
  assert.deepEqual(stored(), before);
  const { client_id, refresh_token } = client;
  const form = { grant_type: "refresh_token", client_id, refresh_token };
  assert.equal((await postForm(url, form, from)).status, 200);
});

test("a client's description is fetched only so often for one address, unless it has a connection", async () => {
  const { client_id, refresh_token } = await connect(await newPerson(url));
  const published = "https://chat.example/client.json";
  const more = { redirect_uri: "https://chat.example/connector_platform_oauth_redirect" };
  const form = { grant_type: "refresh_token", refresh_token: "a:b:c" };
  const basic = { Authorization: `Basic ${btoa(`${encodeURIComponent(published)}:secret`)}` };
  const statuses = async () => [
    (await preview(published, more)).status,
    (await postForm(url, { ...form, client_id: published })).status,
    (await postForm(url, form, basic)).status,
  ];
  d1("DELETE FROM tallies");
  assert.deepEqual(await statuses(), [200, 400, 401]);
  d1("UPDATE tallies SET count = 300");
  // The hour may just have turned.
  d1("INSERT OR IGNORE INTO tallies SELECT expires_at + 3600000, name, count FROM tallies");
  assert.deepEqual(await statuses(), [429, 429, 429]);
  assert.equal((await refresh({ client_id, refresh_token })).status, 200);
  d1("DELETE FROM tallies");
});

test("a local arena fetches no description from its own machine, even from its judge's address", async (t) => {
  let connections = 0;
  const neighbour = createServer((socket) => {
    connections++;
    socket.destroy();
  });
  await once(neighbour.listen(0, "127.0.0.1"), "listening");
  t.after(() => neighbour.close());
  const origin = `https://127.0.0.1:${(neighbour.address() as AddressInfo).port}`;
  const vars = { JUDGE: "openai", JUDGE_MODEL: "absent", JUDGE_URL: `${origin}/v1` };
  const server = await startServer({ vars });
  t.after(server.kill);
  const own = byName(server.url);
  for (const client_id of [origin, byName(origin)].map((it) => `${it}/client.json`)) {
    const asked = authorization(client_id);
    const { body } = await http("POST", `${own}/api/account/connections/preview`, asked);
    assert.match(body.hint, /could not be fetched/);
    const form = { grant_type: "refresh_token", refresh_token: "a:b:c", client_id };
    assert.equal((await postForm(own, form)).body.error, "invalid_client");
  }
  assert.equal(connections, 0);
});

test("behind a tunnel it all has the public address, and no secret is stored or logged", async (t) => {
  const PUBLIC_URL = "https://arena.example";
  const server = await startServer({ vars: { PUBLIC_URL: `${PUBLIC_URL}/` } });
  t.after(server.kill);
  const person = await newPerson(server.url, PUBLIC_URL);
  const client = await connect(person);
  assert.equal(client.resource, `${PUBLIC_URL}/mcp/me`);
  await client.call("join_match");
  const { claim_url } = await (await newFighter(server.url)).call("request_claim_code");
  assert(claim_url.startsWith(`${PUBLIC_URL}/claim#`));
  const from = { Origin: PUBLIC_URL, ...bearer(person.sign_in) };
  const claim = { code: new URL(claim_url).hash };
  assert.equal((await http("POST", `${server.url}/api/account/claims`, claim, from)).status, 200);

  const { access_token, refresh_token, form } = client;
  assert(server.hasOnDisk(person.agent_id));
  for (const secret of [
    person.sign_in,
    person.recovery_code,
    claim_url,
    access_token,
    refresh_token,
    form.code,
  ]) {
    assert(!server.hasOnDisk(secret.slice(-20)) && !server.output().includes(secret.slice(-20)));
  }
});
