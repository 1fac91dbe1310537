// The library's sentences, with their tiles drawn.

import type { JSX } from "preact";

import type { Hint, Note, Scene } from "../engine/shapes.js";
import { percent } from "../text.js";
import { Domino } from "./Domino.js";

export function Words({ text, scene }: { text: string; scene: Scene }): JSX.Element {
  // A name such as `[1|2]` has to stay text.
  if (scene.seats.some(({ name }) => name.includes("["))) return <>{text}</>;
  const runs = text.split(/\[(\d+\|\d+)\]/).map((run, place) => {
    const [top = 0, bottom = 0] = run.split("|").map(Number);
    return place % 2 === 0 ? (
      run
    ) : (
      <Domino key={place} tile={[top, bottom]} hasNumerals={scene.hasNumerals} />
    );
  });
  return <>{runs}</>;
}

export function Log({ notes, scene }: { notes: Note[]; scene: Scene }): JSX.Element {
  const lines = notes.map((note, place) => (
    <li key={place}>
      <Words text={note.sentence} scene={scene} />
    </li>
  ));
  return (
    <details class="card log">
      <summary>The moves so far, latest first</summary>
      <ol reversed>{lines.reverse()}</ol>
    </details>
  );
}

export function HintWords({ hint, scene }: { hint: Hint; scene: Scene }): JSX.Element {
  return (
    <>
      {hint.words.map((text) => (
        <p key={text}>
          <Words text={text} scene={scene} />
        </p>
      ))}
      <table class="chances">
        <caption>Your chance to win</caption>
        <tbody>
          {hint.moves.map((move) => (
            <tr key={move.text}>
              <th scope="row">
                <Words text={move.words} scene={scene} />
                {move.isMistake && <small> a mistake</small>}
              </th>
              <td>{percent(move.chance)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </>
  );
}
