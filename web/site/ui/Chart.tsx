// A seat's chance through a hand or a match. Each point is a button that leads to its move.

import type { JSX } from "preact";

import type { ChartPoint } from "../engine/shapes.js";
import { percent } from "../text.js";

interface Props {
  points: ChartPoint[];
  caption: string;
  current?: ChartPoint;
  onPoint: (point: ChartPoint) => void;
}

export function Chart({ points, caption, current, onPoint }: Props): JSX.Element {
  const tenths = points.map((point) => 10 * point.chance);
  const low = Math.min(Math.floor(Math.min(...tenths)), 9) / 10;
  const high = Math.max(Math.ceil(Math.max(...tenths)) / 10, low + 0.1);
  const down = (chance: number): number => (100 * (high - chance)) / (high - low);
  return (
    <figure class="card chart">
      <div class="scale" aria-hidden="true">
        <span>{percent(high, 0)}</span>
        <span>{percent(low, 0)}</span>
      </div>
      <div class="plot">
        <div style={{ minWidth: `${25 * points.length}px` }}>
          <svg viewBox={`0 0 ${points.length} 100`} preserveAspectRatio="none" aria-hidden="true">
            <polyline
              points={points.map((point, place) => `${place + 0.5},${down(point.chance)}`).join(" ")}
            />
          </svg>
          {points.map((point, place) => (
            <button
              key={place}
              title={point.title + (point.mark === "plain" ? "" : `, a ${point.mark}`)}
              aria-current={point === current}
              onClick={() => onPoint(point)}
            >
              <span>
                <i data-mark={point.mark} style={{ top: `${down(point.chance)}%` }} />
              </span>
              <small aria-hidden="true">{point.label}</small>
            </button>
          ))}
        </div>
      </div>
      <figcaption>{caption} A diamond is a mistake, and a ring a big swing.</figcaption>
    </figure>
  );
}
