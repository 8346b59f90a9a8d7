// The passkey and OAuth libraries, as `platform/sign_in.rs` asks for them. This is a module of its
// own in the build, so it is not even compiled until someone signs in.
import {
  AuthorizationError,
  authorizationErrorRedirect,
  CimdFetchError,
  OAuthAuthorizationServer,
  type OAuthAuthorizationServerOptions,
} from "@cloudflare/workers-oauth-provider";
import {
  type AuthenticationResponseJSON,
  type RegistrationResponseJSON,
  verifyAuthenticationResponse,
  verifyRegistrationResponse,
} from "@simplewebauthn/server";
import { isoBase64URL } from "@simplewebauthn/server/helpers";

interface Ceremony<Credential> {
  credential: Credential;
  challenge: string;
  origin: string;
  host: string;
}
type Passkey = { passkey_id: string; public_key: string; counter: number };
type PasskeyCall =
  | { call: "verify_new_passkey"; ceremony: Ceremony<RegistrationResponseJSON> }
  | { call: "verify_passkey"; ceremony: Ceremony<AuthenticationResponseJSON>; passkey: Passkey };

type Sent = { method: string; url: string; headers: [string, string][]; body: string };
type Options = OAuthAuthorizationServerOptions & { resources: [string] };
type OAuthCall = { server: Options } & (
  | { call: "serve"; request: Sent }
  | { call: "describe"; query: string }
  | { call: "approve"; query: string; connection_id: string }
  | { call: "validate"; token: string }
);

/** A Rust `Result`. `Err` is a refusal; a failure is thrown. */
type Reply = { Ok: unknown } | { Err: string };

export function answer(call: PasskeyCall | OAuthCall, read: D1PreparedStatement): Promise<Reply> {
  // The passkey library throws for every way in which an answer can be wrong.
  if ("ceremony" in call) return checkPasskey(call).catch((error) => ({ Err: error.message }));
  return askOAuth(call, read).catch((error) => {
    if (error instanceof AuthorizationError) return { Err: error.description };
    if (error instanceof CimdFetchError) return { Err: "Its description could not be fetched" };
    throw error;
  });
}

async function checkPasskey(call: PasskeyCall): Promise<Reply> {
  const { challenge, origin, host } = call.ceremony;
  const expected = { expectedChallenge: challenge, expectedOrigin: origin, expectedRPID: host };
  const unsigned = { Err: "Its signature is wrong" };
  if (call.call === "verify_new_passkey") {
    const checked = await verifyRegistrationResponse({
      ...expected,
      response: call.ceremony.credential,
    });
    if (!checked.verified) return unsigned;
    const { id, publicKey, counter } = checked.registrationInfo.credential;
    return { Ok: { passkey_id: id, public_key: isoBase64URL.fromBuffer(publicKey), counter } };
  }
  const { passkey_id: id, public_key, counter } = call.passkey;
  const checked = await verifyAuthenticationResponse({
    ...expected,
    response: call.ceremony.credential,
    credential: { id, publicKey: isoBase64URL.toBuffer(public_key), counter },
  });
  return checked.verified ? { Ok: checked.authenticationInfo.newCounter } : unsigned;
}

async function askOAuth(call: OAuthCall, read: D1PreparedStatement): Promise<Reply> {
  const server = new OAuthAuthorizationServer({ ...call.server, onError() {} });
  const store = new Store(read);
  const env = { OAUTH_KV: store };
  if (call.call === "validate") {
    const token = await server.validateToken(call.server.resources[0], call.token, env);
    if (!token) return { Err: "No such token" };
    return { Ok: { connection_id: token.userId, expires_at: token.expiresAt * 1000 } };
  }
  if (call.call === "serve") {
    const { url, body, ...init } = call.request;
    const request = new Request(url, { ...init, body: body || null });
    // The library only passes the context on to handlers, and there are none.
    const response = await server.fetch(request, env, {} as ExecutionContext);
    const { status, headers } = response;
    const { writes, withdrawn } = store;
    return {
      Ok: { status, headers: [...headers], body: await response.text(), writes, withdrawn },
    };
  }
  const api = server.getOAuthApi(env);
  const request = await api.parseAuthRequest(
    new Request(`${call.server.authorizeEndpoint}?${call.query}`),
  );
  if (call.call === "describe") {
    const client = await api.describeConsent(request);
    const { protocol } = new URL(client.redirectUri);
    return {
      Ok: {
        client_name: client.clientName,
        client_domain: client.clientDomain,
        // Any app can claim a scheme of its own, and put any host after it.
        redirect_host: /^https?:$/.test(protocol) ? client.redirectHost : `${protocol}//`,
        is_local: protocol !== "https:" || client.redirectIsLoopback,
        deny_url: authorizationErrorRedirect(request, "access_denied"),
      },
    };
  }
  // Each connection is a user of its own, so its id is in the names of its records.
  const { redirectTo } = await api.completeAuthorization({
    request,
    userId: call.connection_id,
    scope: request.scope,
    metadata: {},
    props: {},
  });
  return { Ok: { redirect_to: redirectTo, writes: store.writes } };
}

/** What the library takes for Workers KV. It reads D1, and keeps the changes for Rust to make. */
class Store {
  writes: object[] = [];
  withdrawn: string | undefined;
  #read: D1PreparedStatement;

  constructor(read: D1PreparedStatement) {
    this.#read = read;
  }

  async get(name: string, options?: { type: "json" }) {
    const value = await this.#read.bind(name, Date.now()).first<string>("value");
    return value && options?.type === "json" ? JSON.parse(value) : value;
  }

  async put(name: string, value: string, { expiration, expirationTtl = 0 }: KVNamespacePutOptions) {
    const expires_at = expiration ? expiration * 1000 : Date.now() + expirationTtl * 1000;
    this.writes.push({ name, value, connection_id: connectionOf(name), expires_at });
  }

  async delete(name: string) {
    this.withdrawn = connectionOf(name);
  }

  /** It lists a connection's records only to delete them, and they all go with the connection. */
  async list() {
    return { keys: [], list_complete: true };
  }
}

const connectionOf = (name: string) => /^(?:grant|token):([^:]+):/.exec(name)?.[1];
