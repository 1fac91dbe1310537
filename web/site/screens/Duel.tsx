// Two strategies, on the same deals.

import { proxy } from "comlink";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";

import type { Results, Row } from "../../lib/types.js";
import { ask, think } from "../engine/client.js";
import type { Catalogue } from "../engine/shapes.js";
import { checkSize, type Keys } from "../formats.js";
import { useTask } from "../hooks.js";
import { counted, percent } from "../text.js";
import { CopyButton } from "../ui/files.js";
import { RulesPicker } from "../ui/RulesPicker.js";
import { Settling } from "../ui/Settling.js";
import { Failure, Waiting } from "../ui/Waiting.js";

const OWN_LIST = "my own list";
const GAMES = [1e3, 1e4, 1e5, 1e6, 1e7, 1e8];

/** A strategy's name, or else `OWN_LIST` and its lines. */
interface Side {
  name: string;
  list: string;
}

interface Plan {
  players: string[];
  rules: Keys;
  games: number;
}

const FIRST_LIST = "prefer double\nmost pips";

/** A list that has been typed outlasts a look at another screen. */
let lastSides: Side[] = [
  { name: "most-connections", list: FIRST_LIST },
  { name: "heaviest-first", list: FIRST_LIST },
];

export function Duel(): JSX.Element {
  const catalogue = useTask(() => ask((engine) => engine.catalogue()), []);
  const [sides, setSides] = useState(lastSides);
  useEffect(() => void (lastSides = sides), [sides]);
  const [rules, setRules] = useState<Keys>({ base: "classic" });
  const [games, setGames] = useState(1e7);
  const [run, setRun] = useState<Plan & { began: number }>();
  const start = (): void => setRun({ players: sides.map(asTyped), rules, games, began: Date.now() });
  return (
    <div class="narrow">
      <h1>Which wins?</h1>
      <p>Two ways of playing meet on the same deals, until you can be sure.</p>
      {!catalogue.value && <Waiting on={catalogue} />}
      {catalogue.value && (
        <form class="card form" onSubmit={(event) => (event.preventDefault(), start())}>
          {sides.map((side, place) => (
            <Player
              key={place}
              {...{ side, place, rules }}
              catalogue={catalogue.value!}
              onChange={(it) => setSides(sides.with(place, it))}
            />
          ))}
          <RulesPicker rules={rules} onChange={setRules} />
          <label>
            Games
            <select value={games} onChange={(event) => setGames(Number(event.currentTarget.value))}>
              {GAMES.map((count) => (
                <option key={count} value={count}>
                  {count.toLocaleString("en")}
                </option>
              ))}
            </select>
          </label>
          <button class="primary">Start</button>
        </form>
      )}
      {run && <Running key={run.began} {...run} />}
    </div>
  );
}

function asTyped({ name, list }: Side, place: number): string {
  return name === OWN_LIST ? `list-${place + 1}=priority:${list}` : name;
}

function Player(props: {
  side: Side;
  place: number;
  rules: Keys;
  catalogue: Catalogue;
  onChange: (side: Side) => void;
}): JSX.Element {
  const { side, place, rules, catalogue, onChange } = props;
  const check = useTask(async () => {
    checkSize(side.list.length);
    // Wrong rules have their own message, beside their own field.
    await ask((engine) =>
      engine.describe(rules).then(
        () => engine.checkPlayer(asTyped(side, place), rules),
        () => undefined,
      ),
    );
  }, [side, rules]);
  return (
    <>
      <label>
        {place === 0 ? "This one" : "Against"}
        <select
          value={side.name}
          onChange={(event) => onChange({ ...side, name: event.currentTarget.value })}
        >
          {[OWN_LIST, ...catalogue.strategies.map(({ name }) => name)].map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
        <small>{catalogue.strategies.find(({ name }) => name === side.name)?.about}</small>
      </label>
      {side.name === OWN_LIST && (
        <label>
          Its lines, the most important first
          <textarea
            rows={4}
            spellcheck={false}
            autocapitalize="none"
            value={side.list}
            onInput={(it) => onChange({ ...side, list: it.currentTarget.value })}
          />
          <small>
            Each starts with prefer, avoid, most or least, as in “least next-may-fit when next-hand-size &lt;=
            3”.
          </small>
        </label>
      )}
      <Failure of={check} />
      {side.name === OWN_LIST && (
        <details>
          <summary>The terms</summary>
          <ul class="rules">
            {catalogue.terms.map(({ name, about }) => (
              <li key={name}>
                <code>{name}</code> {about}
              </li>
            ))}
          </ul>
        </details>
      )}
    </>
  );
}

function Running({ players, rules, games }: Plan): JSX.Element {
  const [trail, setTrail] = useState<Results[]>([]);
  const [isStopped, setStopped] = useState(false);
  const add = (results: Results): void =>
    setTrail((earlier) => (results.standings.length > 0 ? [...earlier, results] : earlier));
  const run = useTask(
    (signal) => (isStopped ? undefined : think(signal, (it) => it.duel(players, rules, games, proxy(add)))),
    [isStopped],
  );
  const latest = run.value ?? trail.at(-1);
  const label = players[0]?.split("=")[0];
  const rows = [...trail, ...(run.value ? [run.value] : [])].flatMap(
    (it) => it.pairings.find((row) => row.strategy === label) ?? [],
  );
  const row = rows.at(-1);
  return (
    <section
      class="card duel"
      ref={(card) => void (trail.length === 0 && card?.scrollIntoView({ block: "start" }))}
    >
      {row && latest ? (
        <Verdict row={row} isFinal={run.value !== undefined} />
      ) : (
        !isStopped && <Waiting on={run} words="Dealing…" />
      )}
      {row && <Failure of={run} />}
      {row && <Settling rows={rows} games={games} />}
      {latest?.notes.map((note) => (
        <p key={note} class="warning">
          {note}
        </p>
      ))}
      {!run.value && run.error === undefined && !isStopped && (
        <button onClick={() => setStopped(true)}>Stop</button>
      )}
      {latest && (
        <>
          <p class="faint">
            This command gives the same result{run.value ? "" : ", if it plays all the games"}:
          </p>
          <pre>{latest.command}</pre>
          <CopyButton words="Copy the command" text={latest.command} />
        </>
      )}
    </section>
  );
}

function Verdict({ row, isFinal }: { row: Row; isFinal: boolean }): JSX.Element {
  const leader = row.score_low > 0.5 ? row.strategy : row.score_high < 0.5 ? String(row.opponent) : undefined;
  return (
    <>
      {/* An interval that is watched until it clears 50% would cry wolf, so only the last one gives a verdict. */}
      <h2 aria-live="polite">
        {isFinal ? (leader ? `${leader} wins more.` : "It is too close to call.") : "So far"}
      </h2>
      <p>
        {row.strategy} scores <b>{percent(row.score, 2)}</b> against {row.opponent}, with a 95% interval of{" "}
        {percent(row.score_low, 2)} to {percent(row.score_high, 2)}, over {counted(row.games, "game")}.
      </p>
    </>
  );
}
