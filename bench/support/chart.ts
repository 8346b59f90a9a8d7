// The chart in docs/performance.md.
import * as Plot from "@observablehq/plot";
import { parseHTML } from "linkedom";
import { quantile, whole } from "./figures.ts";

export interface Bar {
  measure: string;
  server: string;
  rates: number[];
}

export function chart(bars: Bar[]) {
  const inOrder = (field: "measure" | "server") => [...new Set(bars.map((bar) => bar[field]))];
  const at = { fy: "measure", y: "server" };
  const rate = (share: number) => (bar: Bar) => quantile(bar.rates, share);
  const [least, middle, most] = [rate(0), rate(0.5), rate(1)];
  const svg = Plot.plot({
    document: parseHTML("<html></html>").document,
    ariaLabel: "Calls a second for Pinchline, the peer and the floor",
    width: 800,
    height: 55 + 23 * bars.length,
    marginTop: 10,
    marginLeft: 230,
    marginRight: 60,
    marginBottom: 45,
    x: { label: "Calls a second on local workerd: median and range", grid: true },
    y: { domain: inOrder("server"), label: null, tickSize: 0 },
    fy: { domain: inOrder("measure"), axis: null, padding: 0.2 },
    color: { domain: inOrder("server"), range: ["#e4572e", "#4a6fa5", "#b5b5b5"] },
    marks: [
      Plot.axisFy({ anchor: "left", label: null, dx: -60, fontWeight: "bold" }),
      Plot.barX(bars, { ...at, x: middle, fill: "server" }),
      Plot.ruleY(bars, { ...at, x1: least, x2: most }),
      Plot.text(bars, {
        ...at,
        x: most,
        text: (bar) => whole(middle(bar)),
        textAnchor: "start",
        dx: 5,
      }),
    ],
  });
  svg.querySelector("style")?.remove();
  svg.setAttribute("xmlns", "http://www.w3.org/2000/svg");
  svg.setAttribute("style", "background: white; color: #222; font-size: 12px");
  return `${svg.outerHTML}\n`;
}
