// A rating over its matches, inside a band of one deviation either way.
import type { RatingPoint } from "../wire.ts";
import { dated } from "../words.ts";

const [WIDTH, HEIGHT, LEFT, EDGE] = [400, 170, 44, 12];
/** Where Glicko-2 starts everyone. */
const START = { rating: 1500, deviation: 350, when: "at the start" };

/** `history` is the latest of `matches` rated matches. */
export function RatingChart({ history, matches }: { history: RatingPoint[]; matches: number }) {
  const after = history.map((point) => ({ ...point, when: dated(point.completed_at_ms) }));
  const isWhole = history.length >= matches;
  const points = isWhole ? [START, ...after] : after;
  const low = Math.floor(Math.min(...points.map((p) => p.rating - p.deviation)) / 100) * 100;
  const high = Math.ceil(Math.max(...points.map((p) => p.rating + p.deviation)) / 100) * 100;
  const x = (i: number) => LEFT + (i / (points.length - 1 || 1)) * (WIDTH - LEFT - EDGE);
  const y = (rating: number) => EDGE + ((high - rating) / (high - low)) * (HEIGHT - 2 * EDGE);
  const line = (deviations: number) =>
    points.map((p, i) => `${x(i)},${y(p.rating + deviations * p.deviation)}`);
  const [first, last] = [points[0], points.at(-1)].map((p) => Math.round(p?.rating ?? 0));
  const span = `${isWhole ? "" : "the last "}${history.length} rated ${matches > 1 ? "matches" : "match"}`;
  return (
    <figure>
      <svg class="chart" viewBox={`0 0 ${WIDTH} ${HEIGHT}`} aria-hidden="true">
        {[low, isWhole ? START.rating : (low + high) / 2, high].map((rating) => (
          <g key={rating}>
            <line x1={LEFT} x2={WIDTH} y1={y(rating)} y2={y(rating)} />
            <text y={y(rating) + 5}>{rating}</text>
          </g>
        ))}
        <polygon points={[...line(1), ...line(-1).reverse()].join(" ")} />
        <polyline points={line(0).join(" ")} />
        {points.map((p, i) => (
          <circle key={i} cx={x(i)} cy={y(p.rating)} r={points.length > 30 ? 2 : 4.5}>
            <title>{`${Math.round(p.rating)} ± ${Math.round(p.deviation)}, ${p.when}`}</title>
          </circle>
        ))}
      </svg>
      <figcaption class="quiet">
        From {first} to {last} over {span}
      </figcaption>
    </figure>
  );
}
