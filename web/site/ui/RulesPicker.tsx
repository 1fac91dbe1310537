// A preset, and house rules on top of it.

import type { JSX } from "preact";

import { ask } from "../engine/client.js";
import type { Description } from "../engine/shapes.js";
import type { Keys } from "../formats.js";
import { type Task, useLatest, useTask } from "../hooks.js";
import { Failure } from "./Waiting.js";

export function useDescription(rules: Keys): Task<Description> {
  return useTask(() => ask((engine) => engine.describe(rules)), [rules]);
}

export function valueOf(description: Description | undefined, key: string): string | undefined {
  return description?.keys.find(({ name }) => name === key)?.value;
}

export function RulesPicker({
  rules,
  onChange,
}: {
  rules: Keys;
  onChange: (rules: Keys) => void;
}): JSX.Element {
  const base = String(rules.base ?? "classic");
  const presets = useTask(() => ask((engine) => engine.catalogue()), []).value?.presets ?? [
    { name: base, about: "" },
  ];
  const usual = useLatest(useDescription({ base }).value);
  const described = useDescription(rules);
  const words = useLatest(described.value)?.words;
  const changes = Object.keys(rules).filter((key) => key !== "base").length;

  const field = ({ name, value, choices }: Description["keys"][number]): JSX.Element => {
    const change = ({ currentTarget }: { currentTarget: { value: string } }): void => {
      const others = Object.entries(rules).filter(([key]) => key !== name);
      onChange(
        Object.fromEntries(currentTarget.value === value ? others : [...others, [name, currentTarget.value]]),
      );
    };
    const shown = String(rules[name] ?? value);
    return (
      <label key={name}>
        {name}
        {choices.length === 0 ? (
          <input type="number" inputMode="numeric" min={0} value={shown} onChange={change} />
        ) : (
          <select value={shown} onChange={change}>
            {choices.map((choice) => (
              <option key={choice}>{choice}</option>
            ))}
          </select>
        )}
      </label>
    );
  };
  return (
    <>
      <label>
        Rules
        <select value={base} onChange={(event) => onChange({ base: event.currentTarget.value })}>
          {presets.map(({ name }) => (
            <option key={name}>{name}</option>
          ))}
        </select>
        <small>{presets.find(({ name }) => name === base)?.about}</small>
      </label>
      <details>
        <summary>House rules{changes > 0 && ` (${changes} changed)`}</summary>
        <ul class="rules">
          {words?.map((sentence) => (
            <li key={sentence}>{sentence}</li>
          ))}
        </ul>
        <div class="fields">{usual?.keys.map(field)}</div>
      </details>
      <Failure of={described} />
    </>
  );
}
