// An account's life, from signing up to its deletion.
import { authorization, passkey, REDIRECT } from "../../tests/support/people.ts";
import type { AccountPageReply, ConnectedReply, SignedInReply } from "../../web/wire.ts";
import { type Method, mcp } from "../support/calls.ts";
import type { Caller, Keyed } from "./tour.ts";

export async function accounts({ url, tool, route, timed, operate }: Caller) {
  let key: string | undefined;
  const account = <Reply>(method: Method, path: string, body?: object, id?: string) =>
    route<Reply>(method, `/api/account${path}`, { key, body, id });
  async function show(
    device: ReturnType<typeof passkey>,
    purpose: string,
    path: string,
    more = {},
  ) {
    const { options } = await account<{ options: { challenge: string } }>("POST", "/challenges", {
      purpose,
      ...more,
    });
    const reply = await account<Partial<SignedInReply>>("POST", path, {
      ...device(options, url),
      ...more,
    });
    key = reply.sign_in ?? key;
  }
  const phone = passkey();
  await show(passkey(), "sign_up", "");
  await show(phone, "recover", "/recovery", await account<object>("POST", "/recovery-code"));
  await account("DELETE", "/sign-in");
  await show(phone, "sign_in", "/sign-in");
  await show(phone, "confirm", "/confirmation");
  await show(passkey(), "add", "/passkeys");

  const { agent_id } = await account<Keyed>("POST", "/fighters", { display_name: "Crab" });
  await account("PATCH", "/fighters/{id}", { accessory: "crown" }, agent_id);
  await account("POST", "/fighters/{id}/key", {}, agent_id);
  for (const path of ["protected-resource/mcp/me", "authorization-server/oauth"])
    await route("GET", `/.well-known/oauth-${path}`);
  const client = { redirect_uris: [REDIRECT], token_endpoint_auth_method: "none" };
  const { client_id } = await route<{ client_id: string }>("POST", "/oauth/register", {
    body: client,
  });
  const { query, code_verifier } = authorization(client_id);
  await account("POST", "/connections/preview", { query });
  const { redirect_to } = await account<ConnectedReply>("POST", "/connections", {
    query,
    agent_id,
  });
  const code = new URL(redirect_to).searchParams.get("code") ?? "";
  const grant = (grant_type: string, form: Record<string, string>) =>
    timed<{ access_token: string; refresh_token: string }>(`POST /oauth/token ${grant_type}`, {
      method: "POST",
      path: "/oauth/token",
      headers: { "Content-Type": "application/x-www-form-urlencoded" },
      body: `${new URLSearchParams({ grant_type, client_id, ...form })}`,
    });
  const { refresh_token } = await grant("authorization_code", {
    code,
    code_verifier,
    redirect_uri: REDIRECT,
  });
  const { access_token } = await grant("refresh_token", { refresh_token });
  const list = mcp("modern", "tools/list");
  const headers = { ...list.headers, Authorization: `Bearer ${access_token}` };
  await timed("POST /mcp/me tools/list", { ...list, path: "/mcp/me", headers });
  const { connections, passkeys } = await account<AccountPageReply>("GET", "");
  await account("DELETE", "/connections/{id}", {}, connections[0]?.connection_id);
  await account("DELETE", "/passkeys/{id}", {}, passkeys[0]?.passkey_id);
  await account("DELETE", "/other-sign-ins");
  await account("DELETE", "/fighters/{id}", {}, agent_id);

  const { agent_id: id, fighter_key } = await tool("configure_character", { display_name: "Crab" });
  const link = new URL((await tool("request_claim_code", { fighter_key })).claim_url).hash;
  for (const path of ["/claims/preview", "/claims"]) await account("POST", path, { code: link });
  const steps = [
    ["POST", "account/ban"],
    ["DELETE", "account/ban"],
    ["DELETE", "claim"],
    ["POST", "key"],
  ] as const;
  for (const [method, path] of steps) await operate(method, `fighters/{id}/${path}`, id);
  await account("DELETE", "");
}
