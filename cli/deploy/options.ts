// The flags of `pinchline deploy`.
import { parseArgs } from "node:util";
import config from "#config";
import { parseVar } from "../settings.ts";
import { checkVars, requireSettings } from "../vars.ts";

/** Anyone who can open the Worker in the dashboard can read its variables. */
export const SECRET_SETTINGS = ["OPERATOR_SECRET", "JUDGE_API_KEY"];
const MANY = { type: "string", multiple: true, default: [] as string[] } as const;

export type Options = ReturnType<typeof parseOptions>;

export function parseOptions(args: string[]) {
  const { values } = parseArgs({
    args,
    options: {
      name: { type: "string", default: config.declared.name },
      database: { type: "string" },
      var: MANY,
      secret: MANY,
      unset: MANY,
      temporary: { type: "boolean", default: false },
      "dry-run": { type: "boolean", default: false },
    },
  });
  const vars = Object.fromEntries(values.var.map(parseVar));
  checkVars(vars);
  const exposed = SECRET_SETTINGS.find((name) => name in vars);
  if (exposed) throw new Error(`${exposed} is a secret. ${howToGive(exposed)}`);
  const secrets = Object.fromEntries(values.secret.map(readSecret));

  const changed = [...Object.keys(vars), ...Object.keys(secrets), ...values.unset];
  const twice = changed.find((name, index) => changed.indexOf(name) < index);
  if (twice) throw new Error(`${twice} is given twice.`);
  const declared = changed.find((name) => name in config.vars);
  if (declared) {
    throw new Error(
      `${declared} is under [vars] in wrangler.toml, and the next deploy would put it back. Change or remove it there.`,
    );
  }
  return {
    name: parseName(values.name ?? ""),
    database: values.database?.trim(),
    vars,
    secrets,
    unset: values.unset,
    isTemporary: values.temporary,
    isDryRun: values["dry-run"],
  };
}

function parseName(text: string) {
  const name = text.trim().toLowerCase();
  if (/^[a-z\d]([a-z\d_-]{0,61}[a-z\d])?$/.test(name)) return name;
  throw new Error(
    `--name takes up to 63 letters, digits and dashes, such as my-arena, not "${text}".`,
  );
}

/** A secret is named, not given: arguments show in the process list and the shell's history. */
function readSecret(text: string): [string, string] {
  const [name = "", given] = text.split(/[:=]/);
  requireSettings("--secret", [name]);
  const value = process.env[name]?.trim();
  if (value && given === undefined) return [name, value];
  throw new Error(
    `--secret takes only a name, and reads its value from the environment. ${howToGive(name)}`,
  );
}

function howToGive(name: string) {
  return `Set the environment variable ${name}, and pass --secret ${name}.`;
}
