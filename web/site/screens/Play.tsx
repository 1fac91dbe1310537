import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";

import { ask, think } from "../engine/client.js";
import type { Action, OpenGame } from "../engine/games.js";
import { useCommand, useSingleTap, useTask } from "../hooks.js";
import { useReview } from "../reviews.js";
import { go, reviewLink } from "../routes.js";
import { counted } from "../text.js";
import { Domino, nameOf } from "../ui/Domino.js";
import { HintCard } from "../ui/HintCard.js";
import { SHAPE, Table } from "../ui/Table.js";
import { Failure, Waiting } from "../ui/Waiting.js";
import { Log, Words } from "../ui/Words.js";
import { LEVELS } from "./Home.js";

/** How long each move stays in sight before the next, in milliseconds. */
const PAUSE = 900;

export function Play({ id }: { id: string }): JSX.Element {
  const opened = useTask(() => ask((engine) => engine.openGame(id, SHAPE)), [id]);
  if (opened.value) return <Game id={id} game={opened.value} onChange={opened.set} />;
  return (
    <div class="narrow">
      <a href="#/">‹ Back</a>
      <Waiting on={opened} />
    </div>
  );
}

function Game({
  id,
  game,
  onChange,
}: {
  id: string;
  game: OpenGame;
  onChange: (game: OpenGame) => void;
}): JSX.Element {
  const { scene, stage, revision } = game;
  const command = useCommand();
  const once = useSingleTap();
  const [hinted, setHinted] = useState<number>();
  const send = (action: Action, at = revision): Promise<OpenGame> =>
    ask((engine) => engine.act(id, at, action, SHAPE));
  const act = (action: Action): void => command.run(() => send(action).then(onChange));
  const stepping = useRef<Promise<OpenGame>>(undefined);
  const takeBack = async (): Promise<void> => {
    // The computer may be in the middle of a move, which is taken back too.
    const stepped = await stepping.current?.catch(() => undefined);
    onChange(await send("take back", Math.max(revision, stepped?.revision ?? 0)));
  };
  const step = useTask(
    async (signal) => {
      if (stage !== "waiting") return;
      // One seat's run of moves, such as an opening chain, is easy to follow.
      const goesOn = (game.log.at(-1)?.seat ?? game.turn) === game.turn;
      await new Promise((resolve) => setTimeout(resolve, goesOn ? PAUSE / 2 : PAUSE));
      if (!signal.aborted) onChange(await (stepping.current = send("step")));
    },
    [revision],
  );
  const hint = useTask(
    async (signal) => {
      if (hinted !== revision) return;
      const record = await ask((engine) => engine.disguised(id));
      return think(signal, (engine) => engine.hint(record, scene.seat));
    },
    [hinted, revision],
  );
  const lastNotes = game.log.slice(game.log.at(-1)?.isBonus ? -2 : -1);
  const status = (
    <>
      <Words text={lastNotes.map((note) => note.sentence).join(" ")} scene={scene} />{" "}
      {stage === "your move" && <b>{game.log.length === 0 ? "You start: tap a tile." : "Your turn."}</b>}
    </>
  );
  return (
    <div class="wide">
      <header class="bar">
        <a href="#/">‹ Menu</a>
        <h1>
          {game.title} <small>{LEVELS[game.setup.opponent]}</small>
        </h1>
        {game.keepsScore && <Score game={game} />}
      </header>
      <Table {...game} status={status} hint={hint.value} onChoose={(choice) => act({ play: choice.text })} />
      <div class="aside">
        <Failure of={step.error === undefined ? command : step} />
        {game.result && <Result id={id} game={game} onNext={() => act("next hand")} />}
        <div class="actions">
          <button disabled={!game.canTakeBack} onClick={() => once(() => command.run(takeBack))}>
            Take back
          </button>
          <button disabled={stage !== "your move"} onClick={() => setHinted(revision)}>
            Hint
          </button>
        </div>
        {hinted === revision && <HintCard hint={hint} scene={scene} />}
        <Log notes={game.log} scene={scene} />
        <details class="card">
          <summary>The rules</summary>
          <ul class="rules">
            {game.rules.map((sentence) => (
              <li key={sentence}>{sentence}</li>
            ))}
          </ul>
        </details>
      </div>
    </div>
  );
}

function Score({ game }: { game: OpenGame }): JSX.Element {
  return (
    <ul class="score" aria-label="The score">
      {game.totals.map(([side, total]) => (
        <li key={side}>
          {side} <b>{total}</b>
        </li>
      ))}
      {game.target !== null && <li>to {game.target}</li>}
    </ul>
  );
}

/** How the hand was counted, and what the coach thought of it. */
function Result({ id, game, onNext }: { id: string; game: OpenGame; onNext: () => void }): JSX.Element {
  const { scene, result } = game;
  const records = game.records ?? [];
  const [ofHand, ofGame] = [records.slice(-1), records].map((it) => ({
    records: it.join("\n"),
    seat: scene.seat,
  }));
  const review = useReview(ofHand!, true);
  const deal = useCommand();
  const heading = useRef<HTMLHeadingElement>(null);
  const again = async (): Promise<void> => go(`#/play/${await ask((engine) => engine.newGame(game.setup))}`);
  useEffect(() => {
    heading.current?.focus({ preventScroll: true });
    heading.current?.parentElement?.scrollIntoView({ block: "nearest" });
    // The next hand needs the score and the seats in sight.
    return () => scrollTo(0, 0);
  }, []);
  return (
    <section class="card result">
      <h2 ref={heading} tabIndex={-1}>
        {result?.game} {result?.game ? <small>{result.hand}</small> : result?.hand}
      </h2>
      <dl>
        {result?.left.map(({ tiles, pips }, seat) => (
          <div key={seat}>
            <dt>{scene.seats[seat]?.name}</dt>
            <dd>
              {tiles.map((tile) => (
                <Domino key={nameOf(tile)} tile={tile} hasNumerals={scene.hasNumerals} />
              ))}
            </dd>
            <dd>{tiles.length === 0 ? "out" : counted(pips, "pip")}</dd>
          </div>
        ))}
      </dl>
      <div aria-live="polite">
        {review.value ? (
          <p>{review.value.seats[0].verdict}</p>
        ) : (
          <Waiting on={review} words="Reviewing your moves…" share={review.share} />
        )}
      </div>
      <div class="actions">
        <a class="button" href={reviewLink(ofHand!, `play/${id}`)}>
          Review the hand
        </a>
        {records.length > 1 && (
          <a class="button" href={reviewLink(ofGame!, `play/${id}`)}>
            Review the match
          </a>
        )}
        <button class="primary" onClick={game.stage === "game over" ? () => deal.run(again) : onNext}>
          {game.stage === "game over" ? "Play again" : "Next hand"}
        </button>
      </div>
      <Failure of={deal} />
    </section>
  );
}
