// The seats, the board and a row of tiles to choose from: a tile first, and then an end only if it matters.

import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";

import type { Choice, Hint, Scene, Tile } from "../engine/shapes.js";
import { useSingleTap } from "../hooks.js";
import { asSentence, counted, percent } from "../text.js";
import { Board } from "./Board.js";
import { Domino, isSame, nameOf } from "./Domino.js";
import { Words } from "./Words.js";

interface Props {
  scene: Scene;
  turn?: number | null;
  /** What has just happened, and what to do. A screen reader hears it. */
  status?: ComponentChildren;
  choices?: Choice[];
  onChoose?: (choice: Choice) => void;
  /** Tiles to offer in place of the hand. */
  offered?: Tile[];
  hint?: Hint;
  /** A move to point out. */
  shown?: Choice | null;
  isTight?: boolean;
}

/** The board's width over its height, roughly. It matches `.board` in the style sheet. */
export const SHAPE = innerWidth >= 900 ? 1.4 : innerHeight > 2 * innerWidth ? 0.8 : 1;

/** The most tiles in one row of a hand. */
const MOST_ACROSS = 10;

export function Table({
  scene,
  turn,
  status,
  choices = [],
  onChoose,
  offered,
  hint,
  shown,
  isTight,
}: Props): JSX.Element {
  const row = useRef<HTMLDivElement>(null);
  const once = useSingleTap();
  const [picked, setPicked] = useState<{ tile: Tile; among: string }>();
  const among = choices.map((choice) => choice.text).join();
  const waysOf = (tile: Tile): Choice[] => choices.filter((choice) => isSame(choice.tile, tile));
  const ways = picked?.among === among ? waysOf(picked.tile) : [];
  const choose = (choice?: Choice): void =>
    once(() => {
      setPicked(undefined);
      if (choice) onChoose?.(choice);
    });
  const pick = (tile: Tile): void => {
    const [only, other] = waysOf(tile);
    if (other) setPicked({ tile, among });
    else if (only) choose(only);
  };

  // The button that was pressed has gone, so a keyboard would have to start again from the top.
  useEffect(() => {
    const isLost = !document.activeElement?.matches("button, a, summary, select, input");
    if (isLost || ways.length > 0)
      row.current?.querySelector<HTMLElement>(".ways button, .playable")?.focus({ preventScroll: true });
  }, [among, ways.length]);

  const button = (tile: Tile): JSX.Element => {
    const [canPlay, chance] = [waysOf(tile).length > 0, hint?.moves.find((move) => isSame(move.tile, tile))];
    const isPicked = isSame(tile, ways[0]?.tile) || isSame(tile, shown?.tile);
    return (
      <button
        key={nameOf(tile)}
        class={`${canPlay ? "playable" : choices.length > 0 ? "idle" : ""} ${isPicked ? "picked" : ""}`}
        aria-disabled={!canPlay}
        tabIndex={canPlay ? 0 : -1}
        onClick={() => pick(tile)}
      >
        <Domino tile={tile} hasNumerals={scene.hasNumerals} isUpright />
        {chance && <small class={chance === hint?.moves[0] ? "best" : ""}>{percent(chance.chance, 0)}</small>}
      </button>
    );
  };
  const tiles = offered ?? scene.hand;
  return (
    <div class="table" ref={row} onKeyDown={(event) => event.key === "Escape" && setPicked(undefined)}>
      <Seats scene={scene} turn={turn} />
      <Board
        scene={scene}
        targets={[...ways, ...(shown ? [shown] : [])].map((choice) => choice.end)}
        onEnd={(end) => ways.length > 0 && choose(ways.find((way) => way.end === end))}
        isTight={isTight}
      />
      <div class="prompt">
        <p role="status" hidden={ways.length > 0 || status === undefined}>
          {status} {scene.foot && <Words text={asSentence(scene.foot)} scene={scene} />}
        </p>
        {ways.length > 0 && (
          <div class="ways" role="group" aria-label="Which end?">
            {ways.map((way) => (
              <button key={way.text} class="primary" onClick={() => choose(way)}>
                {way.place} {way.points > 0 && `+${way.points}`}
              </button>
            ))}
          </div>
        )}
      </div>
      <div
        class="hand"
        style={{ "--across": Math.ceil(tiles.length / Math.ceil(tiles.length / MOST_ACROSS)) || 1 }}
        role="group"
        aria-label={offered ? "The tiles that it could be" : "The hand"}
      >
        {tiles.map(button)}
      </div>
    </div>
  );
}

/** The others in order of play, and what else is counted. */
function Seats({ scene, turn }: Pick<Props, "scene" | "turn">): JSX.Element {
  const seats = scene.seats.map((seat, place) => ({ ...seat, place }));
  const others = [...seats.slice(scene.seat + 1), ...seats.slice(0, scene.seat)];
  return (
    <ul class="seats">
      {others.map(({ name, tiles, lacks, place }) => (
        <li key={place} aria-current={place === turn}>
          <b>{name}</b> <span>{counted(tiles, "tile")}</span>{" "}
          <span class="lacks">{tiles > 0 && lacks.length > 0 && `has no ${lacks.join(", ")}`}</span>
        </li>
      ))}
      {(scene.boneyard > 0 || scene.endTotal !== null) && (
        <li class="counts">
          {scene.boneyard > 0 && <span>Boneyard {scene.boneyard}</span>}{" "}
          {scene.endTotal !== null && <span>Ends make {scene.endTotal}</span>}
        </li>
      )}
    </ul>
  );
}
