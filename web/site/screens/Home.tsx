import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { ask } from "../engine/client.js";
import type { Listed } from "../engine/worker.js";
import type { Setup } from "../formats.js";
import { useCommand, useLatest, useTask } from "../hooks.js";
import { go } from "../routes.js";
import { counted } from "../text.js";
import { Domino } from "../ui/Domino.js";
import { download, FileButton } from "../ui/files.js";
import { RulesPicker, useDescription, valueOf } from "../ui/RulesPicker.js";
import { Failure } from "../ui/Waiting.js";

export const LEVELS: Record<string, string> = {
  "level-1": "Level 1, beginner",
  "level-2": "Level 2, casual",
  "level-3": "Level 3, steady",
  "level-4": "Level 4, strong",
  "level-5": "Level 5, expert",
};
const MOST_LISTED = 8;

export function Home(): JSX.Element {
  const last = useTask(() => ask((engine) => engine.lastSetup()), []);
  const setup = last.value;
  const deal = useCommand();
  const play = async (): Promise<void> => go(`#/play/${await ask((engine) => engine.newGame(setup))}`);
  return (
    <div class="narrow">
      <header class="hero">
        <div aria-hidden="true">
          <Domino tile={[2, 5]} hasNumerals={false} />
          <Domino tile={[5, 5]} hasNumerals={false} isUpright />
          <Domino tile={[5, 3]} hasNumerals={false} />
        </div>
        <h1>Boneyard</h1>
        <p>Dominoes by your table's rules, with a coach who tells you why.</p>
        <button class="primary" onClick={() => deal.run(play)}>
          Play
        </button>
      </header>
      <Failure of={last.error === undefined ? deal : last} />
      {setup && <Choices setup={setup} onChange={last.set} />}
      {setup && <Stored />}
    </div>
  );
}

function Choices({ setup, onChange }: { setup: Setup; onChange: (setup: Setup) => void }): JSX.Element {
  const hasTeams = valueOf(useLatest(useDescription(setup.rules).value), "teams") === "true";
  const level = (words: string, who: "opponent" | "partner"): JSX.Element => (
    <label>
      {words}
      <select
        value={setup[who]}
        onChange={(event) => onChange({ ...setup, [who]: event.currentTarget.value })}
      >
        {Object.entries(LEVELS).map(([name, shown]) => (
          <option key={name} value={name}>
            {shown}
          </option>
        ))}
      </select>
    </label>
  );
  return (
    <section class="card form" aria-label="The next game">
      <RulesPicker rules={setup.rules} onChange={(rules) => onChange({ ...setup, rules })} />
      {level("Against", "opponent")}
      {hasTeams && level("Your partner", "partner")}
    </section>
  );
}

function Stored(): JSX.Element {
  const list = useTask(() => ask((engine) => engine.list()), []);
  const command = useCommand();
  const [isAll, setAll] = useState(false);
  const games = useLatest(list.value) ?? [];
  const save = async (): Promise<void> =>
    download("boneyard.json", await ask((engine) => engine.exportAll()));
  const [added, setAdded] = useState<number>();
  const load = async (file: Blob): Promise<void> => {
    setAdded(undefined);
    setAdded(await ask((engine) => engine.importAll(file)));
  };
  const change = (job: () => Promise<unknown>): void => command.run(() => job().then(list.retry));
  const row = ({ kind, id, title, status, isOver, updated }: Listed): JSX.Element => (
    <li key={id}>
      <a href={`#/${kind === "game" ? "play" : "table"}/${id}`}>
        <b>{isOver ? title : `Go on: ${title}`}</b>
        <small>
          {status} · {new Date(updated).toLocaleDateString()}
        </small>
      </a>
      <button
        class="plain"
        aria-label={`Delete ${title}`}
        onClick={() =>
          confirm(`Delete this game of ${title}?`) && change(() => ask((engine) => engine.remove(id)))
        }
      >
        Delete
      </button>
    </li>
  );
  return (
    <section class="card">
      <h2>Your games</h2>
      <ul class="list">{games.slice(0, isAll ? undefined : MOST_LISTED).map(row)}</ul>
      <p class="faint">
        Your games and your practice stay in this browser. There is no account, and no tracking.
      </p>
      <div class="actions">
        {games.length > MOST_LISTED && !isAll && <button onClick={() => setAll(true)}>Show all</button>}
        <button onClick={() => command.run(save)}>Export</button>
        <FileButton words="Import" onFile={(file) => change(() => load(file))} />
      </div>
      <p aria-live="polite">{added !== undefined && `Added ${counted(added, "item")}.`}</p>
      <Failure of={command} />
    </section>
  );
}
