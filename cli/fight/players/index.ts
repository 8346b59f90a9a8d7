// The player behind each entrant.
import { Model } from "../model/client.ts";
import type { Options } from "../options/index.ts";
import { program } from "./program.ts";
import { prompted } from "./prompted.ts";
import type { Player } from "./seat.ts";
import { matchTools, toolUser } from "./tool-user.ts";

/** By entrant. A wrong name or key shows here, before any match, and a model that must load does so off the clock. */
export async function checkedModels(
  { entrants, limits }: Options,
  signal: AbortSignal,
  warn: (message: string) => void,
) {
  const models: (Model | undefined)[] = [];
  for (const [index, entrant] of entrants.entries()) {
    if (entrant.kind !== "model") continue;
    const model = new Model(entrant.model, limits);
    const listener = { signal, record() {}, warn: (it: string) => warn(`${entrant.name}: ${it}`) };
    await model.check(listener).catch((error) => {
      throw signal.aborted ? error : new Error(`${entrant.name}: ${error.message}`);
    });
    models[index] = model;
  }
  return models;
}

export async function playersOf({ entrants }: Options, models: (Model | undefined)[], url: string) {
  const needsTools = entrants.some((entrant) => entrant.kind === "model" && entrant.usesTools);
  const tools = needsTools ? await matchTools(url) : [];
  return entrants.map((entrant, index): Player | undefined => {
    const model = models[index];
    if (entrant.kind === "agent") return program(entrant);
    if (entrant.kind !== "model" || !model) return undefined;
    return entrant.usesTools ? toolUser(entrant, model, tools) : prompted(entrant, model);
  });
}
