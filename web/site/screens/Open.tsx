// Choosing something to review: a file of records, or pasted moves.

import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { ask } from "../engine/client.js";
import type { RecordedGame } from "../engine/shapes.js";
import { checkSize, type Keys } from "../formats.js";
import { useCommand } from "../hooks.js";
import { go, reviewLink } from "../routes.js";
import { counted } from "../text.js";
import { FileButton } from "../ui/files.js";
import { RulesPicker } from "../ui/RulesPicker.js";
import { Failure } from "../ui/Waiting.js";

const MOST_LISTED = 100;

export function Open(): JSX.Element {
  const [games, setGames] = useState<RecordedGame[]>([]);
  const [rules, setRules] = useState<Keys>({ base: "classic" });
  const [hand, setHand] = useState("");
  const [moves, setMoves] = useState("");
  const opening = useCommand();
  const pasting = useCommand();
  const read = async (file: Blob): Promise<void> => {
    setGames([]);
    setGames(await ask((engine) => engine.readGames(file)));
  };
  const paste = async (): Promise<void> => {
    if (moves.trimStart().startsWith("{")) return read(new Blob([moves]));
    checkSize(hand.length + moves.length);
    const source = { told: { rules, hand, moves: [moves] } };
    await ask((engine) => engine.check(source));
    go(reviewLink(source, "review"));
  };
  return (
    <div class="narrow">
      <h1>Where did I go wrong?</h1>
      <p>
        Every hand that you <a href="#/">play here</a> ends with its review, and so does one that you{" "}
        <a href="#/table">tap in from a real table</a>. You can also open a record, or paste the moves.
      </p>
      <section class="card">
        <h2>A record</h2>
        <FileButton words="Open a file" onFile={(file) => opening.run(() => read(file))} />
        <Failure of={opening} />
        <div aria-live="polite">{games.length > 0 && <Games games={games} />}</div>
      </section>
      <form class="card form" onSubmit={(event) => (event.preventDefault(), pasting.run(paste))}>
        <h2>Pasted moves</h2>
        <RulesPicker rules={rules} onChange={setRules} />
        <label>
          Your tiles, as they were dealt
          <input
            value={hand}
            placeholder="0-4 1-3 1-6 2-2 3-3 3-5"
            onInput={(event) => setHand(event.currentTarget.value)}
          />
        </label>
        <label>
          Everyone's moves, with every pass
          <textarea
            rows={4}
            value={moves}
            placeholder="Juan 6-6, Me 6-1, Juan passes"
            onInput={(event) => setMoves(event.currentTarget.value)}
          />
        </label>
        <Failure of={pasting} />
        <button class="primary">Review</button>
      </form>
    </div>
  );
}

function Games({ games }: { games: RecordedGame[] }): JSX.Element {
  return (
    <>
      <p>
        It has {counted(games.length, "game")}
        {games.length > MOST_LISTED && `, of which these are the first ${MOST_LISTED}`}. Whose moves?
      </p>
      <ul class="list">
        {games.slice(0, MOST_LISTED).map(({ title, seats, records }, place) => (
          <li key={place} class="actions">
            <b>{title}</b>
            {seats.map((name, seat) => (
              <a key={seat} class="button" href={reviewLink({ records: records.join("\n"), seat })}>
                {name}
              </a>
            ))}
          </li>
        ))}
      </ul>
    </>
  );
}
