// The dressing room: make a crab, and take a corner against the house.
import { useState } from "preact/hooks";
import { post } from "../api.ts";
import wardrobe from "../art/looks.json" with { type: "json" };
import { callTool, configure, ownFighter } from "../own-fighter.ts";
import { Choice } from "../parts/choice.tsx";
import { Loaded, useTask } from "../parts/loaded.tsx";
import { Portrait } from "../parts/portrait.tsx";
import { Screen, seconds } from "../parts/screen.tsx";
import { paintCrab, REST } from "../stage/crab.ts";
import { costumeOf, type Wearer } from "../stage/looks.ts";
import { celebrate } from "../stage/moves.ts";
import type { HouseFighter, Mode, OpponentsAnswer, Pace, QueueStatusAnswer } from "../wire.ts";
import { EVERY_MODE, MODES, spaced } from "../words.ts";

const TINTS = ["red", "orange", "gold", "green", "teal", "blue", "purple", "pink"] as const;
const PACES = { relaxed: "Relaxed: time to type", live: "Live: as agents play" };

export default function Play() {
  return (
    <>
      <h1>Take a corner</h1>
      <Loaded from={() => post<OpponentsAnswer>("/api/tools/list_opponents", {})}>
        {({ opponents }) => <DressingRoom house={opponents} />}
      </Loaded>
    </>
  );
}

function DressingRoom({ house }: { house: HouseFighter[] }) {
  const known = ownFighter();
  const [profile, setProfile] = useState({
    display_name: known?.display_name ?? "",
    portrait_id: known?.portrait_id ?? "classic",
    color_tint: known?.color_tint ?? "red",
    accessory: known?.accessory ?? "cap",
    celebration: known?.celebration ?? "claws-up",
  });
  const [mode, setMode] = useState<Mode>("rap-battle");
  const [pace, setPace] = useState<Pace & keyof typeof PACES>("relaxed");
  const [opponent, setOpponent] = useState(house[0]?.slug ?? "");
  const { run, isBusy, alert } = useTask();
  const field = (name: keyof typeof profile) => ({
    value: profile[name],
    onChange: (value: string) => setProfile({ ...profile, [name]: value }),
  });

  async function enter() {
    await configure({ ...profile, model: "human" });
    const terms = { preferred_modes: [mode], pace, opponent, accept_house: true };
    let reply = await callTool<QueueStatusAnswer>("join_match", terms);
    while (reply.ok && reply.queue_state === "queued") {
      reply = await callTool("wait_for_match_assignment", {});
    }
    if (!reply.match_id) throw new Error(reply.hint);
    location.assign(`/m/${reply.match_id}`);
  }

  return (
    <form
      class="dressing-room"
      onSubmit={(event) => {
        event.preventDefault();
        run(enter);
      }}
    >
      <Mirror wearer={{ agent_id: "", ...profile }} />
      <div class="panel">
        <label class="field">
          Stage name
          <input
            required
            dir="auto"
            placeholder="MC Pinchy"
            value={profile.display_name}
            onInput={(event) => field("display_name").onChange(event.currentTarget.value)}
          />
        </label>
        <Choice legend="Species" options={wardrobe.portraits} {...field("portrait_id")} />
        <Choice legend="Colour" options={TINTS} {...field("color_tint")} />
        <Choice legend="Wearing" options={wardrobe.accessories} {...field("accessory")} />
        <Choice
          legend="Victory dance"
          options={wardrobe.celebrations}
          show={spaced}
          {...field("celebration")}
        />
        <Choice
          legend="Game"
          options={EVERY_MODE}
          value={mode}
          onChange={setMode}
          show={(name) => MODES[name]}
        />
        <Choice
          legend="Pace"
          options={["relaxed", "live"]}
          value={pace}
          onChange={setPace}
          show={(name) => PACES[name]}
        />
        <Choice
          legend="Opponent, easiest first"
          options={house.map((crab) => crab.slug)}
          value={opponent}
          onChange={setOpponent}
          show={(slug) => {
            const crab = house.find((crab) => crab.slug === slug);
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
        <div class="actions">
          <button type="submit">{isBusy ? "Walking out…" : "Enter the arena"}</button>
          <p class="quiet">Your name and bars are public. Your crab's key stays in this browser.</p>
        </div>
        {alert}
      </div>
    </form>
  );
}

function Mirror({ wearer }: { wearer: Wearer }) {
  const costume = costumeOf(wearer);
  return (
    <Screen
      class="spotlit"
      label="Your crab, dancing"
      moment={() => JSON.stringify([costume, seconds()])}
      paint={(pen) => {
        const { width, height } = pen.canvas;
        pen.reset();
        pen.setTransform(height / 480, 0, 0, height / 480, width / 2, height * 0.8);
        const dance = celebrate(costume.celebration, seconds());
        paintCrab(pen, costume, { ...REST, eye: "open", mouth: "grin", ...dance }, seconds());
      }}
    />
  );
}
