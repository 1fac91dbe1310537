// A hand at a real table, tapped in move by move. The engine lists what could come next.

import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { ask, think } from "../engine/client.js";
import type { Choice, NextMove } from "../engine/shapes.js";
import type { OpenTable } from "../engine/tables.js";
import { useCommand, useSingleTap, useTask } from "../hooks.js";
import { go, reviewLink } from "../routes.js";
import { isSame } from "../ui/Domino.js";
import { HintCard } from "../ui/HintCard.js";
import { Table } from "../ui/Table.js";
import { Failure, Waiting } from "../ui/Waiting.js";
import { Log, Words } from "../ui/Words.js";

export function RealTable({ id }: { id: string }): JSX.Element {
  const opened = useTask(() => ask((engine) => engine.openTable(id, 1)), [id]);
  return (
    <div class="wide">
      <header class="bar">
        <a href="#/table">‹ New hand</a>
        <h1>
          At a real table <small>{opened.value?.title}</small>
        </h1>
      </header>
      {opened.value ? (
        <Telling id={id} table={opened.value} onChange={opened.set} />
      ) : (
        <Waiting on={opened} />
      )}
    </div>
  );
}

function Telling({
  id,
  table,
  onChange,
}: {
  id: string;
  table: OpenTable;
  onChange: (table: OpenTable) => void;
}): JSX.Element {
  const { scene, told, revision, log } = table;
  const command = useCommand();
  const once = useSingleTap();
  const [hinted, setHinted] = useState<number>();
  const hint = useTask(
    (signal) => (hinted === revision ? think(signal, (it) => it.hintAtTable(told)) : undefined),
    [hinted, revision],
  );
  const setMoves = (moves: string[]): void =>
    command.run(() => ask((it) => it.setMoves(id, revision, moves, 1)).then(onChange));
  const add = ({ text }: { text: string }): void => setMoves([...told.moves, text]);

  // In an opening chain, the same player may go on or the next may start.
  const seats = [...new Set(table.next.map((move) => move.seat))];
  const [switched, setSwitched] = useState<number>();
  const [seat, other] = switched === revision ? seats.toReversed() : seats;
  const next = table.next.filter((move) => move.seat === seat);
  const choices = next.flatMap(asChoice);
  const [isOwn, isDrawing] = [seat === scene.seat, next.some((move) => move.drawn)];
  const tiles = choices
    .map((choice) => choice.tile)
    .filter((tile, place, all) => all.findIndex((it) => isSame(it, tile)) === place);

  const name = (seat: number): string => scene.seats[seat]?.name ?? "";
  const question = isDrawing
    ? "Which tile did you draw?"
    : isOwn
      ? "What did you play?"
      : `${name(seat ?? 0)}: what did they do?`;
  const status = (
    <>
      <Words text={log.at(-1)?.sentence ?? ""} scene={scene} />{" "}
      <b>{seat === undefined ? "The hand is over." : question}</b>
    </>
  );
  return (
    <>
      <Table
        {...{ scene, status, choices }}
        turn={seat}
        offered={
          seat === undefined || (isOwn && !isDrawing)
            ? undefined
            : tiles.toSorted((a, b) => a[0] - b[0] || a[1] - b[1])
        }
        hint={hint.value}
        onChoose={add}
        isTight
      />
      <div class="aside">
        <div class="actions">
          {next
            .filter((move) => asChoice(move).length === 0)
            .map((move) => (
              <button key={move.text} class="primary" onClick={() => once(() => add(move))}>
                {move.isDraw ? "Drew a tile" : "Passed"}
              </button>
            ))}
          {other !== undefined && (
            <button onClick={() => setSwitched(switched === revision ? undefined : revision)}>
              No, it was: {name(other)}
            </button>
          )}
          {isOwn && next.some((move) => move.play) && (
            <button onClick={() => setHinted(revision)}>Advice</button>
          )}
          <button
            disabled={told.moves.length === 0}
            onClick={() => once(() => setMoves(told.moves.slice(0, -1)))}
          >
            Undo
          </button>
          <button
            class={seat === undefined ? "primary" : ""}
            disabled={told.moves.length === 0}
            onClick={() => go(reviewLink({ told }, `table/${id}`))}
          >
            Review
          </button>
        </div>
        <Failure of={command} />
        {hinted === revision && <HintCard hint={hint} scene={scene} />}
        <Log notes={log} scene={scene} />
      </div>
    </>
  );
}

/** A play, or the draw of a tile that one sees, is chosen by its tile. */
function asChoice({ play, drawn, text }: NextMove): Choice[] {
  return play ? [play] : drawn ? [{ text, tile: drawn, end: null, place: "", points: 0 }] : [];
}
