// A fight's public log, told blow by blow.
import type { MatchEvent, Slot } from "../web/wire.ts";

/** One line for an event that matters to a fight, and nothing for any other. */
export function commentary(event: MatchEvent, nameOf: (slot: Slot) => string): string[] {
  switch (event.type) {
    case "round":
      return [`Round ${event.round}`];
    case "stance":
      return [`${nameOf(event.slot)}: ${event.stance}`];
    case "step":
      return [`${nameOf(event.slot)}: ${event.move}`];
    case "strike": {
      const other = event.slot === "a" ? "b" : "a";
      const guard = event.against ? ` through a ${event.against}` : "";
      const read = event.healed ? `, read, ${event.healed} healed` : "";
      const left = `${nameOf(other)} has ${event.hp[other]} HP`;
      return [`${nameOf(event.slot)}: ${event.move} for ${event.damage}${guard}${read}; ${left}`];
    }
    case "verdict":
      return [`${nameOf(event.slot)} chooses ${event.verdict}`];
    default:
      return [];
  }
}
