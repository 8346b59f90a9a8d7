// Refusing a variable that is no setting, where all that an operator writes is meant to be one.
import config from "#config";

/** Checks `[vars]` in wrangler.toml, and the variables that override it. */
export function checkVars(overrides: Record<string, string> = {}) {
  for (const [place, vars] of [
    ["wrangler.toml", config.vars],
    ["--var", overrides],
  ] as const) {
    const unknown = Object.keys(vars).find((name) => !config.settings.includes(name));
    if (unknown === undefined) continue;
    throw new Error(
      `${place} has ${unknown}, which is not a setting. The settings are ${config.settings.join(", ")}.`,
    );
  }
}
