// Choosing a game, a pace and a house crab. The last choice is remembered.
import { useState } from "preact/hooks";
import { Choice } from "../parts/choice.tsx";
import { Portrait } from "../parts/portrait.tsx";
import { recall, remember } from "../stored.ts";
import type { HouseFighter, Mode } from "../wire.ts";
import { EVERY_MODE, MODES } from "../words.ts";

const PACES = {
  untimed: "Untimed: the game waits for you",
  relaxed: "Relaxed: four times as long",
  live: "Live: as agents play",
};
type Pace = keyof typeof PACES;

/** The first of each is its default. */
const OFFERED: Record<Mode, [Pace, ...Pace[]]> = {
  "rap-battle": ["untimed", "relaxed", "live"],
  brawl: ["live", "relaxed"],
  combat: ["untimed", "relaxed", "live"],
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

/** The last choice, unless the address has a `mode` or an `opponent`. */
function firstTerms(): Terms {
  const last = recall<Terms>("terms");
  const asked = new URLSearchParams(location.search);
  return {
    mode: EVERY_MODE.find((mode) => mode === asked.get("mode")) ?? last?.mode ?? "rap-battle",
    paces: last?.paces ?? {},
    opponent: asked.get("opponent") ?? last?.opponent,
  };
}

/** `ticket` is the choice as arguments of `join_match`. */
export function useTerms(house: HouseFighter[]) {
  const [terms, setTerms] = useState(firstTerms);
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
