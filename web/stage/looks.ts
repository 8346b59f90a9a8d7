// Turns a fighter's free-text looks into ones that can be drawn. The portrait route calls this too,
// and puts the result in an SVG unescaped, so of a fighter's own text only hex digits may get through.
import wardrobe from "../art/looks.json" with { type: "json" };
import type { Looks } from "../wire.ts";

export type Wearer = Looks & { agent_id: string };
export type Costume = ReturnType<typeof costumeOf>;

export function costumeOf(wearer: Wearer) {
  const hash = [...wearer.agent_id].reduce((sum, c) => (sum * 31 + c.charCodeAt(0)) % 65_521, 0);
  const stably = (list: string[], stride: number) =>
    list[Math.floor(hash / stride) % list.length] ?? "";
  const named = (text: string | null, names: string[]) =>
    names.find((name) =>
      text
        ?.toLowerCase()
        .replace(/[ _]up/, "-up")
        .includes(name),
    );

  const { portraits, accessories, celebrations, tints } = wardrobe;
  const colours: Record<string, string> = wardrobe.colours;
  const digits = /^#*([\da-f]{3}|[\da-f]{6})$/.exec(wearer.color_tint?.toLowerCase() ?? "")?.[1];
  const colour = colours[named(wearer.color_tint, Object.keys(colours)) ?? ""];
  return {
    portrait: named(wearer.portrait_id, portraits) ?? stably(portraits, 1),
    accessory: named(wearer.accessory, accessories) ?? stably(accessories, 6),
    tint: digits ? `#${digits}` : (colour ?? stably(tints, 48)),
    celebration: named(wearer.celebration, celebrations) ?? stably(celebrations, 384),
  };
}
