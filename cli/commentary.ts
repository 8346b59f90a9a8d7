// A fight's public log, told blow by blow.
export interface FightEvent {
  type: string;
  slot: "a" | "b";
  move?: string;
  stance?: string;
  against?: string | null;
  damage?: number;
  healed?: number;
  hp?: Record<"a" | "b", number>;
  round?: number;
  verdict?: string;
}

/** One line for an event that matters to a fight, and nothing for any other. */
export function commentary(event: FightEvent, nameOf: (slot: string) => string): string[] {
  const [name, other] = [nameOf(event.slot), event.slot === "a" ? "b" : "a"] as const;
  switch (event.type) {
    case "round":
      return [`Round ${event.round}`];
    case "stance":
      return [`${name}: ${event.stance}`];
    case "step":
      return [`${name}: ${event.move}`];
    case "strike": {
      const guard = event.against ? ` through a ${event.against}` : "";
      const read = event.healed ? `, read, ${event.healed} healed` : "";
      const left = `${nameOf(other)} has ${event.hp?.[other]} HP`;
      return [`${name}: ${event.move} for ${event.damage}${guard}${read}; ${left}`];
    }
    case "verdict":
      return [`${name} chooses ${event.verdict}`];
    default:
      return [];
  }
}
