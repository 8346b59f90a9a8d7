// A canvas that keeps itself sharp and painted while it is in view.
import { useEffect, useRef } from "preact/hooks";
import type { Pen } from "../stage/ink.ts";

/** With less motion, only clocks and words change. */
const CALM_FRAME_MS = 200;
const FRAME_MS = 12;
const MOST_PIXELS_WIDE = 2_000;

export const calm = matchMedia("(prefers-reduced-motion: reduce)");

/** The clock of a picture that loops for ever. With less motion, it stands still. */
export const seconds = () => (calm.matches ? 0 : performance.now() / 1000);

interface Props {
  label: string;
  class: string;
  /** The style sheet sets the canvas's shape, so `paint` goes by that. */
  paint(pen: Pen): void;
  /** While this stays the same, so does the picture. */
  moment(): unknown;
}

export function Screen(props: Props) {
  const ref = useRef<HTMLCanvasElement>(null);
  const latest = useRef(props);
  latest.current = props;
  useEffect(() => {
    const canvas = ref.current;
    const pen = canvas?.getContext("2d");
    if (!canvas || !pen) return;
    let [painted, paintedAt, isInView]: [unknown, number, boolean] = [undefined, 0, false];
    let request = requestAnimationFrame(function tick(now) {
      request = requestAnimationFrame(tick);
      if (!isInView || now - paintedAt < (calm.matches ? CALM_FRAME_MS : FRAME_MS)) return;
      const width = Math.min(Math.round(canvas.clientWidth * devicePixelRatio), MOST_PIXELS_WIDE);
      const height = Math.round((width * canvas.clientHeight) / canvas.clientWidth);
      const moment = latest.current.moment();
      if (canvas.width !== width || canvas.height !== height)
        Object.assign(canvas, { width, height });
      else if (moment === painted) return;
      [painted, paintedAt] = [moment, now];
      if (width && height) latest.current.paint(pen);
    });
    const watcher = new IntersectionObserver((entries) => {
      isInView = entries.at(-1)?.isIntersecting ?? true;
    });
    watcher.observe(canvas);
    return () => {
      cancelAnimationFrame(request);
      watcher.disconnect();
    };
  }, []);
  return <canvas ref={ref} class={props.class} role="img" aria-label={props.label} />;
}
