// Refusing a variable that is no setting, where all that an operator writes is meant to be one.
import config from "#config";

/** Checks `[vars]` in wrangler.toml, and the variables that override it. */
export function checkVars(overrides: Record<string, string> = {}) {
  requireSettings("wrangler.toml", Object.keys(config.vars));
  requireSettings("--var", Object.keys(overrides));
}

export function requireSettings(place: string, names: string[]) {
  const unknown = names.find((name) => !config.settings.includes(name));
  if (unknown === undefined) return;
  throw new Error(
    `${place} has ${unknown}, which is not a setting. The settings are ${config.settings.join(", ")}.`,
  );
}
