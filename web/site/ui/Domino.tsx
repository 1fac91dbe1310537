// A tile, drawn on the library's grid, where each half is 2 by 2.

import type { JSX } from "preact";

import type { Point, Tile } from "../engine/shapes.js";

/** Pips come in pairs that face each other, with one in the middle for an odd number. */
const PAIRS: Point[] = [
  [-0.5, 0.5],
  [-0.5, -0.5],
  [0, 0.5],
];

interface Placed {
  numbers: Tile;
  halves: [Point, Point];
  hasNumerals: boolean;
  class?: string;
}

export function PlacedDomino({
  numbers,
  halves: [one, other],
  hasNumerals,
  class: name = "",
}: Placed): JSX.Element {
  const isUpright = one[0] === other[0];
  const [x, y] = [(one[0] + other[0]) / 2, (one[1] + other[1]) / 2];
  const [width, height] = isUpright ? [1.9, 3.9] : [3.9, 1.9];
  return (
    <g class={`domino ${name}`}>
      <rect class="side" x={x - width / 2} y={y - height / 2 + 0.12} width={width} height={height} rx={0.3} />
      <rect class="face" x={x - width / 2} y={y - height / 2} width={width} height={height} rx={0.3} />
      <path class="rule" d={isUpright ? `M${x - 0.7} ${y}h1.4` : `M${x} ${y - 0.7}v1.4`} />
      <Half number={numbers[0]} at={one} isUpright={isUpright} hasNumerals={hasNumerals} />
      <Half number={numbers[1]} at={other} isUpright={isUpright} hasNumerals={hasNumerals} />
    </g>
  );
}

function Half(props: { number: number; at: Point; isUpright: boolean; hasNumerals: boolean }): JSX.Element {
  const { number, at } = props;
  if (props.hasNumerals) return <Numeral number={number} at={at} class={`numeral-${number}`} />;
  const pairs = PAIRS.slice(0, Math.floor(number / 2)).flatMap(([x, y]): Point[] => [
    [x, y],
    [-x, -y],
  ]);
  const pips = number % 2 === 1 ? [...pairs, [0, 0] as Point] : pairs;
  const turned = pips.map(([along, across]): Point => (props.isUpright ? [across, along] : [along, across]));
  return (
    <>
      {turned.map(([x, y]) => (
        <circle key={[x, y].join()} cx={at[0] + x} cy={at[1] + y} r={0.19} />
      ))}
    </>
  );
}

/** It is drawn large and scaled down, since some browsers won't set type that is a unit high. */
export function Numeral({
  number,
  at,
  class: name,
}: {
  number: number;
  at: Point;
  class?: string;
}): JSX.Element {
  return (
    <text class={name} transform={`translate(${at.join()}) scale(.08)`} dy="0.35em">
      {number}
    </text>
  );
}

/** A tile by itself. */
export function Domino(props: { tile: Tile; hasNumerals: boolean; isUpright?: boolean }): JSX.Element {
  const { tile, hasNumerals, isUpright = false } = props;
  return (
    <svg
      class={isUpright ? "tile upright" : "tile"}
      viewBox={isUpright ? "0 0 2 4.1" : "0 0 4 2.1"}
      role="img"
      aria-label={nameOf(tile)}
    >
      <PlacedDomino numbers={tile} halves={[[1, 1], isUpright ? [1, 3] : [3, 1]]} hasNumerals={hasNumerals} />
    </svg>
  );
}

export function nameOf(tile: Tile): string {
  return tile.join("-");
}

export function isSame(one: Tile, other: Tile | null | undefined): boolean {
  return other != null && Math.min(...one) === Math.min(...other) && Math.max(...one) === Math.max(...other);
}
