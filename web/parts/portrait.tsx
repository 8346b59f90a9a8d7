// A crab's picture.
import { useEffect, useRef } from "preact/hooks";
import { paintCrab, REST } from "../stage/crab.ts";
import { costumeOf, type Wearer } from "../stage/looks.ts";

const PIXELS = 240;
/** The portrait's view of the drawing, as in art/crab.svg. */
const VIEW = { size: 430, x: 215, y: 340 };

/** Drawn here, so it costs no request and shows the looks that a match was fought in. */
export function Portrait({ of, isMirrored }: { of: Wearer; isMirrored?: boolean }) {
  const ref = useRef<HTMLCanvasElement>(null);
  const costume = costumeOf(of);
  useEffect(() => {
    const pen = ref.current?.getContext("2d");
    if (!pen) return;
    pen.reset();
    pen.scale(PIXELS / VIEW.size, PIXELS / VIEW.size);
    pen.transform(isMirrored ? -1 : 1, 0, 0, 1, VIEW.x, VIEW.y);
    paintCrab(pen, costume, { ...REST, eye: "open", mouth: "grin" });
  }, [JSON.stringify(costume)]);
  return <canvas ref={ref} class="portrait" width={PIXELS} height={PIXELS} />;
}
