import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { ask, think } from "../engine/client.js";
import type { Practice } from "../engine/practice.js";
import type { Choice } from "../engine/shapes.js";
import { useTask } from "../hooks.js";
import { counted } from "../text.js";
import { HintCard } from "../ui/HintCard.js";
import { SHAPE, Table } from "../ui/Table.js";
import { Waiting } from "../ui/Waiting.js";
import { Log } from "../ui/Words.js";

export function Practise(): JSX.Element {
  const practice = useTask(() => ask((engine) => engine.practice(SHAPE)), []);
  const { next, waiting = 0, solved = 0 } = practice.value ?? {};
  return (
    <div class={next ? "wide" : "narrow"}>
      <header class="bar">
        <h1>
          Practise{" "}
          {practice.value && <small>{`${counted(waiting, "mistake")} to go, ${solved} put right`}</small>}
        </h1>
      </header>
      {!practice.value && <Waiting on={practice} />}
      {next && <Puzzle {...next} onNext={practice.retry} />}
      {next === null && (
        <section class="card">
          <p>
            {solved > 0 ? "You have put them all right." : "There is nothing to practise yet."} The mistakes
            that you make come back here, with the answer hidden, until you get them right.
          </p>
          <a class="button primary" href="#/">
            Play a hand
          </a>
        </section>
      )}
    </div>
  );
}

function Puzzle({
  mistake,
  state,
  onNext,
}: NonNullable<Practice["next"]> & { onNext: () => void }): JSX.Element {
  const [chosen, setChosen] = useState<Choice>();
  const hint = useTask((signal) => think(signal, (engine) => engine.hint(mistake.record, mistake.seat)), []);
  const rated = chosen && hint.value?.moves.find((move) => move.text === chosen.text);
  const kept = useTask(
    () => rated && ask((engine) => engine.answer(mistake.id, !rated.isMistake)).then(() => true),
    [rated],
  );
  const score = state.keepsScore ? `, at ${state.totals.map((side) => side.join(" ")).join(", ")}` : "";
  const verdict = rated && (rated.isMistake ? "✗ That is a mistake. It will come back." : "✓ Right.");
  return (
    <>
      <Table
        scene={state.scene}
        status={
          chosen ? (
            <b>{verdict ?? "Let's see…"}</b>
          ) : (
            `You went wrong here, in ${state.title}${score}. Find a good move.`
          )
        }
        choices={chosen ? [] : state.choices}
        onChoose={setChosen}
        shown={chosen}
        hint={chosen && hint.value}
        isTight
      />
      <div class="aside">
        {kept.value && (
          <button class="primary" onClick={onNext} ref={(button) => button?.focus({ preventScroll: true })}>
            Next
          </button>
        )}
        {chosen && <HintCard hint={hint} scene={state.scene} />}
        <Log notes={state.log} scene={state.scene} />
      </div>
    </>
  );
}
