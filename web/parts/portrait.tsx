// A crab's picture.
import { useEffect, useRef } from "preact/hooks";
import { paintCrab, REST } from "../stage/crab.ts";
import { costumeOf, type Wearer } from "../stage/looks.ts";

/** The portrait's view of the drawing, as in art/crab.svg. */
const VIEW = { size: 430, x: 215, y: 340 };

interface Props {
  of: Wearer;
  isMirrored?: boolean;
  pixels?: number;
}

/** Drawn here, so it costs no request and shows the looks that a match was fought in. */
export function Portrait({ of, isMirrored, pixels = 240 }: Props) {
  const ref = useRef<HTMLCanvasElement>(null);
  const costume = costumeOf(of);
  useEffect(() => {
    const pen = ref.current?.getContext("2d");
    if (!pen) return;
    pen.reset();
    pen.scale(pixels / VIEW.size, pixels / VIEW.size);
    pen.transform(isMirrored ? -1 : 1, 0, 0, 1, VIEW.x, VIEW.y);
    paintCrab(pen, costume, { ...REST, eye: "open", mouth: "grin" });
  }, [JSON.stringify(costume)]);
  return <canvas ref={ref} class="portrait" width={pixels} height={pixels} />;
}
