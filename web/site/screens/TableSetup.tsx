// The start of a hand at a real table: the rules, where one sits, and one's tiles.

import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { ask } from "../engine/client.js";
import type { Description } from "../engine/shapes.js";
import type { Keys, Told } from "../formats.js";
import { useCommand, useLatest, useTask } from "../hooks.js";
import { go } from "../routes.js";
import { Domino, nameOf } from "../ui/Domino.js";
import { RulesPicker, useDescription, valueOf } from "../ui/RulesPicker.js";
import { Failure, Waiting } from "../ui/Waiting.js";

type Standing = Pick<Told, "scores" | "handNumber">;

/** The highest score on offer where a match has no target. */
const MOST_POINTS = 1000;

export function TableSetup(): JSX.Element {
  const last = useTask(() => ask((engine) => engine.lastTableRules()), []);
  const described = useLatest(useDescription(last.value ?? {}).value);
  return (
    <div class="narrow">
      <h1>A hand from a real table</h1>
      <p>
        Tap in your tiles, and then each move. Ask for advice on your turn, or for the review at any time.
      </p>
      {!last.value && <Waiting on={last} />}
      {last.value && (
        <section class="card form" aria-label="The rules">
          <RulesPicker rules={last.value} onChange={last.set} />
        </section>
      )}
      {last.value && described && <Deal key={described.title} rules={last.value} described={described} />}
    </div>
  );
}

function Deal({ rules, described }: { rules: Keys; described: Description }): JSX.Element {
  const [hand, setHand] = useState<string[]>([]);
  const [turns, setTurns] = useState(0);
  const [standing, setStanding] = useState<Standing>({});
  const size = Number(valueOf(described, "hand"));
  const start = useCommand();
  const begin = async (): Promise<void> =>
    go(
      `#/table/${await ask((engine) => engine.newTable({ rules, hand: hand.join(" "), moves: [], turns, ...standing }))}`,
    );
  const tiles = described.tiles.toSorted((one, other) => one[0] - other[0] || one[1] - other[1]);
  return (
    <section class="card form" aria-label="The deal">
      <Pick
        words="You play"
        value={turns}
        options={ORDINALS.slice(0, described.players)}
        onChange={setTurns}
      />
      {described.isMatch && <Match described={described} standing={standing} onChange={setStanding} />}
      <h2 aria-live="polite">
        Your tiles: {hand.length} of {size}
      </h2>
      <div class="palette">
        {tiles.map((tile) => {
          const [name, isHeld] = [nameOf(tile), hand.includes(nameOf(tile))];
          return (
            <button
              key={name}
              aria-pressed={isHeld}
              disabled={!isHeld && hand.length === size}
              onClick={() => setHand(isHeld ? hand.filter((it) => it !== name) : [...hand, name])}
            >
              <Domino tile={tile} hasNumerals={described.hasNumerals} />
            </button>
          );
        })}
      </div>
      <Failure of={start} />
      <button class="primary" disabled={hand.length !== size} onClick={() => start.run(begin)}>
        Start the hand
      </button>
    </section>
  );
}

const ORDINALS = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth"];

function Match(props: {
  described: Description;
  standing: Standing;
  onChange: (standing: Standing) => void;
}): JSX.Element {
  const { described, standing, onChange } = props;
  const { scores, handNumber = scores ? 1 : 0 } = standing;
  const hands = described.numbersHands
    ? upTo(described.length ?? 50).map((it) => `hand ${it + 1}`)
    : ["the first hand", "a later hand"];
  const setHand = (hand: number): void =>
    onChange(hand === 0 ? {} : { scores: scores ?? upTo(described.sides).map(() => 0), handNumber: hand });
  const sides =
    described.sides === 2
      ? ["Your points", "Their points"]
      : ["Your points", ...ORDINALS.map((it) => `Points of the ${it} after you`)];
  return (
    <>
      <Pick words="This is" value={handNumber} options={hands} onChange={setHand} />
      {scores?.map((score, side) => (
        <Pick
          key={side}
          words={sides[side] ?? ""}
          value={score}
          options={upTo(described.target ?? MOST_POINTS).map(String)}
          onChange={(points) => onChange({ ...standing, scores: scores.with(side, points) })}
        />
      ))}
    </>
  );
}

function Pick(props: {
  words: string;
  value: number;
  options: string[];
  onChange: (place: number) => void;
}): JSX.Element {
  return (
    <label>
      {props.words}
      <select value={props.value} onChange={(event) => props.onChange(event.currentTarget.selectedIndex)}>
        {props.options.map((option, place) => (
          <option key={place} value={place}>
            {option}
          </option>
        ))}
      </select>
    </label>
  );
}

function upTo(count: number): number[] {
  return [...Array(Math.min(count, MOST_POINTS)).keys()];
}
