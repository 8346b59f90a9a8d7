// People with accounts, over plain HTTP: a passkey in software, and an OAuth client's steps.
import assert from "node:assert/strict";
import { createHash, generateKeyPairSync, randomBytes, sign } from "node:crypto";
import { isoCBOR } from "@simplewebauthn/server/helpers";
import { callsOf } from "../../cli/agent.ts";
import { bearer, http, rpc } from "./clients.ts";

const sha256 = (data: string | Buffer) => createHash("sha256").update(data).digest();
const text = (bytes: Uint8Array) => Buffer.from(bytes).toString("base64url");

/** Passkeys need a host name. */
export const byName = (url: string) => url.replace("127.0.0.1", "localhost");

/** Answers challenges as a browser and its authenticator would, on a page of `origin`. */
export function passkey() {
  const { privateKey, publicKey } = generateKeyPairSync("ec", { namedCurve: "P-256" });
  const { x = "", y = "" } = publicKey.export({ format: "jwk" });
  const point = [x, y].map((half) => new Uint8Array(Buffer.from(half, "base64url")));
  const cose = new Map<number, any>([
    [1, 2],
    [3, -7],
    [-1, 1],
    [-2, point[0]],
    [-3, point[1]],
  ]);
  const id = randomBytes(16);
  return (options: { challenge: string; user?: object }, origin: string) => {
    const { challenge, user } = options;
    const type = user ? "webauthn.create" : "webauthn.get";
    const client = Buffer.from(JSON.stringify({ type, challenge, origin }));
    // The flags say that the user is present and verified, and whether a new key follows.
    const head = [sha256(new URL(origin).hostname), Buffer.of(user ? 0x45 : 0x05, 0, 0, 0, 0)];
    const key = user ? [Buffer.alloc(17), Buffer.of(id.length), id, isoCBOR.encode(cose)] : [];
    const data = new Uint8Array(Buffer.concat([...head, ...key]));
    const attestation = new Map<string, any>([
      ["fmt", "none"],
      ["attStmt", new Map()],
      ["authData", data],
    ]);
    const response = {
      clientDataJSON: text(client),
      attestationObject: text(isoCBOR.encode(attestation)),
      authenticatorData: text(data),
      signature: text(sign("sha256", Buffer.concat([data, sha256(client)]), privateKey)),
    };
    const credential = { id: text(id), rawId: text(id), type: "public-key", response };
    return { challenge, credential: JSON.stringify(credential) };
  };
}

export async function challenge(url: string, purpose: string) {
  return (await http("POST", `${url}/api/account/challenges`, { purpose })).body.options;
}

/** A new account with one crab. */
export async function newPerson(url: string, origin = url) {
  const device = passkey();
  const signed = device(await challenge(url, "sign_up"), origin);
  const { body: secrets } = await http("POST", `${url}/api/account`, signed);
  assert(secrets.sign_in, JSON.stringify(secrets));
  const call = (method: string, path: string, body?: object) =>
    http(method, `${url}/api/account${path}`, body, bearer(secrets.sign_in));
  const { agent_id } = (await call("POST", "/fighters", { display_name: "Kept" })).body;
  return { ...secrets, url, device, call, agent_id };
}

export const REDIRECT = "https://client.example/callback";

export async function register(url: string, metadata = {}) {
  const client = { redirect_uris: [REDIRECT], token_endpoint_auth_method: "none", ...metadata };
  return http("POST", `${url}/oauth/register`, client);
}

export function authorization(client_id: string, more = {}) {
  const code_verifier = text(randomBytes(32));
  const query = new URLSearchParams({
    response_type: "code",
    client_id,
    redirect_uri: REDIRECT,
    state: "some state",
    code_challenge: text(sha256(code_verifier)),
    code_challenge_method: "S256",
    ...more,
  });
  return { query: `${query}`, code_verifier, redirect_uri: query.get("redirect_uri") };
}

type Person = Awaited<ReturnType<typeof newPerson>>;

/** Gives where the client is sent, and the form with which it gets its tokens. */
export async function consent(person: Person, client_id: string, more = {}) {
  const { query, ...proof } = authorization(client_id, more);
  const { body } = await person.call("POST", "/connections", { query, agent_id: person.agent_id });
  assert(body.redirect_to, JSON.stringify(body));
  const sentTo = new URL(body.redirect_to);
  const code = sentTo.searchParams.get("code");
  return { sentTo, form: { grant_type: "authorization_code", client_id, code, ...proof } };
}

export const postForm = (url: string, form: object, headers = {}) =>
  http("POST", `${url}/oauth/token`, `${new URLSearchParams({ ...form })}`, {
    "Content-Type": "application/x-www-form-urlencoded",
    ...headers,
  });

/** A new client that plays the person's crab. */
export async function connect(person: Person) {
  const { client_id } = (await register(person.url)).body;
  const { form } = await consent(person, client_id);
  const { body: tokens } = await postForm(person.url, form);
  assert(tokens.access_token, JSON.stringify(tokens));
  return { ...tokens, form, client_id, ...withToken(person.url, tokens.access_token) };
}

export function withToken(url: string, token: string) {
  const post = (method: string, params = {}) =>
    http("POST", `${url}/mcp/me`, rpc(method, params), bearer(token));
  const callTool = async (params: object) => (await post("tools/call", params)).body.result;
  return { post, call: callsOf({ callTool }) };
}
