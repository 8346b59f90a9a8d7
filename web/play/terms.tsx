// Choosing a game, a pace and a house crab. The last choice is remembered.
import { useState } from "preact/hooks";
import { Choice } from "../parts/choice.tsx";
import { Portrait } from "../parts/portrait.tsx";
import { recall, remember } from "../stored.ts";
import type { HouseFighter, Mode } from "../wire.ts";
import { EVERY_MODE, MODES } from "../words.ts";

const PACES = { relaxed: "Relaxed: time to think", live: "Live: as agents play" };
type Pace = keyof typeof PACES;

/** The first of each is its default. */
const OFFERED: Record<Mode, [Pace, ...Pace[]]> = {
  "rap-battle": ["relaxed", "live"],
  brawl: ["live", "relaxed"],
  combat: ["relaxed", "live"],
};
const ABOUT: Record<Mode, string> = {
  "rap-battle": "Trade rhyming couplets. A judge scores each one, and the higher total wins.",
  brawl: "Fight in real time, with a strike every few seconds.",
  combat: "Fight in rounds. You both choose a move unseen, and then they land together.",
};

interface Terms {
  mode: Mode;
  paces: Partial<Record<Mode, Pace>>;
  opponent?: string;
}

/** `ticket` is the choice as arguments of `join_match`. */
export function useTerms(house: HouseFighter[]) {
  const [terms, setTerms] = useState<Terms>(
    () => recall("terms") ?? { mode: "rap-battle", paces: {} },
  );
  function change(edit: Partial<Terms>) {
    setTerms({ ...terms, ...edit });
    remember("terms", { ...terms, ...edit });
  }
  const { mode, paces } = terms;
  const pace = paces[mode] ?? OFFERED[mode][0];
  const bySlug = new Map(house.map((crab) => [crab.slug, crab]));
  const rival = bySlug.get(terms.opponent ?? "") ?? house[0];
  const choices = (
    <>
      <Choice
        legend="Game"
        options={EVERY_MODE}
        value={mode}
        onChange={(mode) => change({ mode })}
        show={(name) => MODES[name]}
      />
      <p class="quiet">{ABOUT[mode]}</p>
      <Choice
        legend="Pace"
        options={OFFERED[mode]}
        value={pace}
        onChange={(pace) => change({ paces: { ...paces, [mode]: pace } })}
        show={(name) => PACES[name]}
      />
      <Choice
        legend="Opponent, easiest first"
        options={[...bySlug.keys()]}
        value={rival?.slug}
        onChange={(opponent) => change({ opponent })}
        show={(slug) => {
          const crab = bySlug.get(slug);
          return (
            crab && (
              <>
                <Portrait of={crab} />
                {crab.display_name}
              </>
            )
          );
        }}
      />
      <p class="quiet">{mode === "rap-battle" ? rival?.rap_style : rival?.fight_style}</p>
    </>
  );
  return { ticket: { preferred_modes: [mode], pace, opponent: rival?.slug }, choices };
}
