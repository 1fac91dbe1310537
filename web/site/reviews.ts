// Reviews, for the end of a hand and for the screen that goes through one.

import { proxy } from "comlink";
import { useState } from "preact/hooks";

import { ask, think } from "./engine/client.js";
import type { Outline } from "./engine/shapes.js";
import type { Source } from "./formats.js";
import { type Task, useTask } from "./hooks.js";

/** The end of a hand reviews it, so opening that review needn't wait again. */
let latest: { key: string; outline: Outline } | undefined;

/** The person's own mistakes are kept for practice. `share` is how much is done. */
export function useReview(source: Source, isOwn: boolean): Task<Outline> & { share: number } {
  const [share, setShare] = useState(0);
  const key = JSON.stringify(source);
  const task = useTask(
    async (signal) => {
      const outline =
        latest?.key === key
          ? latest.outline
          : await think(signal, (it) => it.review(source, proxy(setShare)));
      latest = { key, outline };
      if (isOwn) await keepMistakes(source, outline);
      return outline;
    },
    [key],
  );
  return { ...task, share };
}

export function keepMistakes(source: Source, { seats: [{ seat, mistakes }] }: Outline): Promise<void> {
  return ask((engine) => engine.keepMistakes(source, seat, mistakes));
}
