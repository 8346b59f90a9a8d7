// Dressing a crab.
import looks from "../art/looks.json" with { type: "json" };
import { Choice } from "../parts/choice.tsx";
import { Screen, seconds } from "../parts/screen.tsx";
import { paintCrab, REST } from "../stage/crab.ts";
import { costumeOf, type Wearer } from "../stage/looks.ts";
import { celebrate } from "../stage/moves.ts";
import { spaced } from "../words.ts";

const TINTS = ["red", "orange", "gold", "green", "teal", "blue", "purple", "pink"];

export const NEW_CRAB = {
  display_name: "",
  portrait_id: "classic",
  color_tint: "red",
  accessory: "cap",
  celebration: "claws-up",
};

export type Edits = Partial<typeof NEW_CRAB>;

export function Wardrobe({ crab, edit }: { crab: Wearer; edit(edits: Edits): void }) {
  const field = (name: keyof Edits & keyof Wearer) => ({
    value: crab[name] ?? undefined,
    onChange: (value: string) => edit({ [name]: value }),
  });
  return (
    <div class="panel wardrobe">
      <Choice legend="Species" options={looks.portraits} {...field("portrait_id")} />
      <Choice legend="Colour" options={TINTS} {...field("color_tint")} />
      <Choice legend="Wearing" options={looks.accessories} {...field("accessory")} />
      <Choice
        legend="Victory dance"
        options={looks.celebrations}
        show={spaced}
        {...field("celebration")}
      />
    </div>
  );
}

export function Mirror({ wearer }: { wearer: Wearer }) {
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
