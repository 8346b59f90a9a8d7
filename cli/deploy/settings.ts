// The settings that a deploy leaves in force, and trying them before they can stop a live arena.
import config from "#config";
import { start } from "../arena.ts";
import { requireSettings } from "../vars.ts";
import type { Deployed } from "./account.ts";
import { type Options, SECRET_SETTINGS } from "./options.ts";

/** A kept secret cannot be read. In a trial it is blank, unless the arena may require it. */
const STAND_INS: Record<string, string> = {
  JUDGE_URL: "https://kept.invalid",
  JUDGE_MODEL: "kept",
};

export type Settings = ReturnType<typeof mergeSettings>;

/** What is deployed stays, unless wrangler.toml or a flag says otherwise. */
export function mergeSettings(deployed: Deployed, { vars, secrets, unset }: Options) {
  // A misspelt name that is deployed must be possible to unset.
  const isDeployed = (name: string) => name in deployed.vars || deployed.secrets.includes(name);
  requireSettings(
    "--unset",
    unset.filter((name) => !isDeployed(name)),
  );
  const given: Deployed["vars"] = { ...config.vars, ...vars };
  const isKept = (name: string) => !(name in given || name in secrets || unset.includes(name));
  const keptVars = Object.entries(deployed.vars).filter(([name]) => isKept(name));
  const all = Object.entries({ ...Object.fromEntries(keptVars), ...given });
  // Wrangler prints each variable, so one that should have been a secret becomes one.
  const exposed = all.filter(([name]) => SECRET_SETTINGS.includes(name));
  return {
    vars: Object.fromEntries(all.filter((entry) => !exposed.includes(entry))),
    newSecrets: {
      ...Object.fromEntries(exposed.map(([name, value]) => [name, asText(value)])),
      ...secrets,
    },
    keptSecrets: deployed.secrets.filter(isKept),
    droppedSecrets: deployed.secrets.filter((name) => unset.includes(name)),
  };
}

export function printSettings({ vars, newSecrets, keptSecrets }: Settings) {
  const shown = Object.entries(vars).map(([name, value]) => `${name}:${asText(value)}`);
  const secrets = [...keptSecrets, ...Object.keys(newSecrets)];
  console.log(`Settings  ${shown.join("\n          ") || "the defaults"}`);
  console.log(`Secrets   ${secrets.join(", ") || "none"}`);
}

/** Only the Worker knows which values are good, so a local arena is started with them. */
export async function trySettings(settings: Settings, persistTo: string) {
  const kept = Object.fromEntries(settings.keptSecrets.map((name) => [name, STAND_INS[name]]));
  const known = { ...kept, ...settings.vars, ...settings.newSecrets };
  // Each is given, if only as a blank, so that nothing comes from .dev.vars.
  const vars = Object.fromEntries(config.settings.map((name) => [name, asText(known[name] ?? "")]));
  const arena = await start({ port: 0, persistTo, vars, bare: true, quiet: true });
  const health = await fetch(`${arena.url}/healthz`)
    .then((it) => it.json())
    .finally(arena.stop);
  const { error, hint } = health as { error?: string; hint: string };
  if (error) throw new Error(`Nothing was deployed. ${hint}`);
}

/** As the Worker reads a variable. */
export function asText(value: unknown) {
  return typeof value === "string" ? value : JSON.stringify(value);
}
