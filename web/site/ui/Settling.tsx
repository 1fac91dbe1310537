// A score and its interval, narrowing as the games go by.

import type { JSX } from "preact";

import type { Row } from "../../lib/types.js";
import { percent } from "../text.js";

const [WIDTH, HEIGHT, MARGIN] = [320, 150, 42];

export function Settling({ rows, games }: { rows: Row[]; games: number }): JSX.Element {
  // The first few games would set the scale, and flatten all the rest.
  const fewest = Math.min(100, games / 100);
  const shown = rows.filter((row) => row.games >= fewest);
  const reach = Math.min(0.5, Math.ceil(20 * Math.abs((rows.at(-1)?.score ?? 0.5) - 0.5) + 1) / 20);
  const x = (count: number): number =>
    MARGIN + ((WIDTH - MARGIN) * Math.log(count / fewest)) / Math.log(games / fewest);
  const y = (score: number): number => (HEIGHT / 2) * (1 - Math.max(-1, Math.min(1, (score - 0.5) / reach)));
  const trace = (figure: "score" | "score_low" | "score_high"): string[] =>
    shown.map((row) => `${x(row.games)},${y(row[figure])}`);
  return (
    <svg
      class="settling"
      viewBox={`0 -8 ${WIDTH} ${HEIGHT + 30}`}
      role="img"
      aria-label="The score and its interval, as the games go by"
    >
      {[0.5 + reach, 0.5, 0.5 - reach].map((score) => (
        <g key={score}>
          <path class={score === 0.5 ? "even" : ""} d={`M${MARGIN} ${y(score)}H${WIDTH}`} />
          <text x={MARGIN - 6} y={y(score) + 4}>
            {percent(score, 0)}
          </text>
        </g>
      ))}
      <polygon points={[...trace("score_high"), ...trace("score_low").reverse()].join(" ")} />
      <polyline points={trace("score").join(" ")} />
      <text x={WIDTH} y={HEIGHT + 17}>
        from {fewest} to {games.toLocaleString("en")} games
      </text>
    </svg>
  );
}
