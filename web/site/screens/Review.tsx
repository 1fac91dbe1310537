import type { JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";

import { ask } from "../engine/client.js";
import type { ChartPoint, Moment, Outline, Scene, Turn } from "../engine/shapes.js";
import { readSource, type Source } from "../formats.js";
import { useCommand, useLatest, useTask } from "../hooks.js";
import { keepMistakes, useReview } from "../reviews.js";
import { go, reviewLink } from "../routes.js";
import { Chart } from "../ui/Chart.js";
import { CopyButton, download } from "../ui/files.js";
import { Table } from "../ui/Table.js";
import { Failure, Waiting } from "../ui/Waiting.js";
import { Words } from "../ui/Words.js";

/** Stands for the end of a hand, after any number of events. */
const END = 10_000;

interface Props {
  source: Source;
  isOwn: boolean;
}

export function Review({ link, back }: { link: string; back: string | null }): JSX.Element {
  const source = useTask(() => Promise.resolve(readSource(link)), [link]);
  return (
    <div class="wide">
      <header class="bar">
        <a href={`#/${back ?? "review"}`}>‹ Back</a>
        <h1>Review</h1>
      </header>
      {source.value ? <Reviewing source={source.value} isOwn={back !== null} /> : <Waiting on={source} />}
    </div>
  );
}

function Reviewing(props: Props): JSX.Element {
  const review = useReview(props.source, props.isOwn);
  if (review.value) return <Reviewed {...props} outline={review.value} />;
  return <Waiting on={review} words="Going through the moves…" share={review.share} />;
}

function Reviewed({ source, isOwn, outline }: Props & { outline: Outline }): JSX.Element {
  const [{ seat, verdict, ledger, chart, mistakes }] = outline.seats;
  const moments = useMemo(() => momentsOf(outline), [outline]);
  const placeOf = (at: Moment): number =>
    moments.findIndex((it) => it.hand === at.hand && it.events >= at.events);
  const [place, setPlace] = useState(mistakes[0] ? placeOf(mistakes[0]) : 0);
  const at = moments[place] ?? { hand: 0, events: END };
  const hand = outline.hands[at.hand];
  const turn = hand?.turns.find((it) => it.events === at.events);
  const seen = useTask(() => ask((engine) => engine.sceneAt(source, seat, at, 1)), [at]);
  const shown = useLatest(seen.value);
  const command = useCommand();

  const move = (by: number): void => setPlace((it) => Math.min(Math.max(it + by, 0), moments.length - 1));
  useEffect(() => {
    const press = ({ key, altKey }: KeyboardEvent): void =>
      move(altKey ? 0 : Number(key === "ArrowRight") - Number(key === "ArrowLeft"));
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  }, []);
  const slips = mistakes.map(placeOf).sort((a, b) => a - b);
  const toPoint = (point: ChartPoint): void =>
    setPlace(placeOf({ hand: point.hand, events: point.events ?? 0 }));
  const playOn = async (): Promise<void> =>
    go(
      `#/play/${await ask(async (engine) => engine.gameFrom(await engine.recordAt(source, seat, at), seat))}`,
    );
  if (!shown || !hand) return <Waiting on={seen} />;

  const [points] = hand.charts;
  const title = `${mistakes[0] && place === placeOf(mistakes[0]) ? "The worst: move" : "Move"} ${turn?.number ?? ""}`;
  return (
    <>
      <p class="verdict">
        <b>{verdict}</b> {outline.seating}
      </p>
      <div>
        <section
          class={turn?.loss ? "card moment mistake" : "card moment"}
          aria-live="polite"
          aria-label="This move"
        >
          <h2>
            {turn ? (turn.number === null ? "Between moves" : title) : "The end"}
            {outline.hands.length > 1 && ` of hand ${at.hand + 1}`}
            {turn?.loss && ` cost ${turn.loss} of the chance to win`}
          </h2>
          {turn ? (
            <Explained turn={turn} scene={shown.scene} />
          ) : (
            <p>{[hand.result, hand.score].join(" ")}</p>
          )}
        </section>
        <Table scene={shown.scene} turn={turn?.seat} shown={shown.next} isTight />
      </div>
      <div class="aside">
        <div class="actions steps">
          <button aria-label="Previous move" disabled={place === 0} onClick={() => move(-1)}>
            ‹
          </button>
          <button aria-label="Next move" disabled={place === moments.length - 1} onClick={() => move(1)}>
            ›
          </button>
          <button
            disabled={slips.every((it) => it === place)}
            onClick={() => setPlace(slips.find((it) => it > place) ?? slips[0] ?? 0)}
          >
            Next mistake
          </button>
          <button disabled={!turn} onClick={() => command.run(playOn)}>
            Play from here
          </button>
        </div>
        <Failure of={command} />
        {chart && (
          <Chart
            points={chart}
            caption="The chance to win the match, by hand."
            current={chart[at.hand + 1]}
            onPoint={toPoint}
          />
        )}
        <Chart
          points={points}
          caption={`The chance to win the ${outline.prize}, by move.`}
          current={points.findLast((point) => (point.events ?? 0) <= at.events)}
          onPoint={toPoint}
        />
        <dl class="ledger">
          {ledger.map(([what, figure, remark]) => (
            <div key={what} class="card">
              <dt>{what}</dt>
              <dd>
                <b>{figure}</b> <small>{remark}</small>
              </dd>
            </div>
          ))}
        </dl>
        <Sharing {...{ source, isOwn, outline }} hand={at.hand} />
      </div>
    </>
  );
}

/** Each turn of each hand, and then its end. */
function momentsOf(outline: Outline): Moment[] {
  return outline.hands.flatMap(({ turns }, hand) =>
    [...turns.flatMap((turn) => turn.events ?? []), END].map((events) => ({ hand, events })),
  );
}

function Explained({ turn, scene }: { turn: Turn; scene: Scene }): JSX.Element {
  return (
    <>
      {turn.options.length === 0 && (
        <p>
          <Words text={turn.sentence} scene={scene} />
        </p>
      )}
      {turn.options.map(({ label, play, chance, why }) => (
        <p key={label}>
          <b>{label}:</b> <Words text={`${play}, for a chance of ${chance}. ${why ?? ""}`} scene={scene} />
        </p>
      ))}
      {[turn.chain, turn.score].map(
        (text) =>
          text && (
            <p key={text} class="faint">
              <Words text={text} scene={scene} />
            </p>
          ),
      )}
    </>
  );
}

function Sharing({ source, isOwn, outline, hand }: Props & { outline: Outline; hand: number }): JSX.Element {
  const keep = useCommand();
  const ofHand = "told" in source ? source : { ...source, records: source.records.split("\n")[hand] ?? "" };
  const practise = (): Promise<void> => keepMistakes(source, outline).then(() => go("#/practise"));
  return (
    <div class="actions">
      {outline.seats[0].mistakes.length > 0 && (
        <button onClick={() => keep.run(practise)}>{isOwn ? "Practise" : "Practise these"}</button>
      )}
      {"records" in source && (
        <button onClick={() => download("game.jsonl", source.records + "\n")}>Save the record</button>
      )}
      <CopyButton words="Copy a link to this hand" text={new URL(reviewLink(ofHand), location.href).href} />
    </div>
  );
}
