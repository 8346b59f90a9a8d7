// Keeps keys out of all that a run prints and stores, whoever repeats them: an API's error may
// quote the key that it refused, and an agent may print its environment.
const FIGHTER_KEY = /plk_[0-9a-f]{16,}/gi;
const SECRET_NAME = /key|token|secret|passw|credential/i;
/** As in `?api_key=…`, `--token …`, `"password": "…"` and `Bearer …`. */
const NAMED_SECRET =
  /(?:key|token|secret|password|bearer)["']?[=: ]+["']?([^\s"'&,;}-][^\s"'&,;}]{7,})/gi;
/** Hiding anything shorter would garble ordinary words. */
const SHORTEST = 6;
const SHORTEST_IN_ENVIRONMENT = 12;

const known = new Set<string>();

export function keepSecret(value: string) {
  if (value.length >= SHORTEST) known.add(value);
}

/** Learns the secrets in an address, a command or the like, by the names that they follow. */
export function keepSecretsIn(text: string) {
  for (const [, value = ""] of text.matchAll(NAMED_SECRET)) keepSecret(value);
}

export function keepSecretsOf(environment: NodeJS.ProcessEnv) {
  for (const [name, value = ""] of Object.entries(environment))
    if (SECRET_NAME.test(name) && value.trim().length >= SHORTEST_IN_ENVIRONMENT)
      keepSecret(value.trim());
}

export function withoutSecrets(text: string): string {
  let safe = text.replace(FIGHTER_KEY, "[secret]");
  for (const secret of known) safe = safe.replaceAll(secret, "[secret]");
  return safe;
}

export function safeJson(value: unknown, indent?: number): string {
  const hide = (_: string, it: unknown) => (typeof it === "string" ? withoutSecrets(it) : it);
  return JSON.stringify(value, hide, indent);
}

/** The start of someone else's text, quoted so that it cannot steer the terminal. */
export function excerpt(text: string): string {
  return JSON.stringify(withoutSecrets(text).slice(0, 300));
}
