// The tiles on the table, where the library has placed them.

import type { JSX } from "preact";
import { useState } from "preact/hooks";

import type { OpenEnd, Panel, Point, Scene } from "../engine/shapes.js";
import { isSame, nameOf, Numeral, PlacedDomino } from "./Domino.js";

interface Props {
  scene: Scene;
  /** The ends to mark, by name. */
  targets: (string | null)[];
  onEnd?: (end: string) => void;
  /** Whether a line takes only the room that it needs now, and not that of the whole hand. */
  isTight?: boolean;
}

export function Board(props: Props): JSX.Element {
  const [line] = props.scene.panels;
  return props.scene.size && line ? (
    <Line {...props} line={line} size={props.scene.size} />
  ) : (
    <Rows {...props} />
  );
}

/** The largest table, in the library's units, whose tiles can be read on a phone. */
const LARGEST = 36;

function Line({
  line,
  size,
  isTight,
  ...props
}: Props & { line: Panel; size: [number, number] }): JSX.Element {
  const [left, top, across, down] = line.bounds;
  const [width, height] = size.map(
    (length) => (length + 1) * Math.min(1, LARGEST / (Math.max(...size) + 1)),
  ) as Point;
  // The view draws back only when a hand outgrows it. That is rare on a line, and usual round a spinner.
  const reach = (start: number, length: number): number => 2 * Math.max(-start, start + length) + 1;
  const scale = isTight ? 1 : Math.min(1, width / reach(left, across), height / reach(top, down));
  const tightWidth = Math.max(across + 1, 28);
  const frame = isTight
    ? [left + (across - tightWidth) / 2, top - 0.5, tightWidth, down + 1]
    : [-width / 2, -height / 2, width, height];
  return (
    <div class={isTight ? "board tight" : "board"}>
      <svg class="line" viewBox={frame.join(" ")} role="img" aria-label={describe(line)}>
        <g style={{ transform: `scale(${scale})` }}>
          <Tiles {...props} panel={line} />
        </g>
      </svg>
    </div>
  );
}

/** Trains or branches. Unless they are shown whole, each keeps its open end in sight, and one that is closed goes. */
function Rows({ isTight, ...props }: Props): JSX.Element {
  const [isWhole, setWhole] = useState(false);
  const isTree = props.scene.panels.every((panel) => panel.name === null);
  const row = (panel: Panel, place: number): JSX.Element => {
    const [, , width, height] = panel.bounds;
    return (
      <li key={place} hidden={panel.ends.length === 0 && !isWhole}>
        {panel.name !== null && (
          <span>
            {panel.name} {panel.isMarked && <b>marked: anyone may play</b>}
          </span>
        )}
        <div tabIndex={isWhole ? 0 : undefined}>
          <svg
            viewBox={`-1.1 -1.1 ${width + 0.2} ${height + 0.3}`}
            style={{ "--width": width + 0.2 }}
            role="img"
            aria-label={describe(panel)}
          >
            <Tiles {...props} panel={panel} />
          </svg>
        </div>
      </li>
    );
  };
  return (
    <div class={`board rows ${isTree ? "tree" : ""} ${isWhole ? "whole" : ""} ${isTight ? "tight" : ""}`}>
      <ul>{props.scene.panels.map(row)}</ul>
      <button class="plain" aria-pressed={isWhole} onClick={() => setWhole(!isWhole)}>
        {isWhole ? "Show the ends" : "Show every tile"}
      </button>
    </div>
  );
}

function Tiles({ panel, scene, targets, onEnd }: Props & { panel: Panel }): JSX.Element {
  const end = ({ end, number, at, isPlayable }: OpenEnd): JSX.Element => {
    const isTarget = targets.includes(end) && (isPlayable || panel.name !== null);
    // The same choice is among the buttons below the table, for a keyboard or a screen reader.
    return (
      <g
        key={end}
        class={`end ${isTarget ? "target" : isPlayable ? "" : "shut"}`}
        onClick={() => isTarget && onEnd?.(end)}
      >
        <circle class="reach" cx={at[0]} cy={at[1]} r={2} />
        <rect x={at[0] - 0.85} y={at[1] - 0.85} width={1.7} height={1.7} rx={0.4} />
        <Numeral number={number} at={at} />
      </g>
    );
  };
  return (
    <>
      {panel.tiles.map(({ numbers, halves, isSpinner }) => (
        <PlacedDomino
          key={nameOf(numbers)}
          {...{ numbers, halves }}
          hasNumerals={scene.hasNumerals}
          class={`${isSpinner ? "spinner" : ""} ${isSame(numbers, scene.latest) ? "latest" : ""}`}
        />
      ))}
      {panel.ends.map(end)}
    </>
  );
}

function describe({ tiles, ends }: Panel): string {
  if (tiles.length === 0) return "The table is empty.";
  const open = ends
    .map((end) => `${end.number}${end.isPlayable ? "" : ", not open to you now"}`)
    .join(" and ");
  return `${open && `Ends: ${open}. `}Tiles: ${tiles.map((tile) => nameOf(tile.numbers)).join(", ")}.`;
}
