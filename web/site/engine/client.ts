// The page's side of the workers: one that answers at once and keeps the storage, and one for each long job.

import { type Remote, wrap } from "comlink";

import type { Api } from "./worker.js";

export type Engine = Remote<Api>;

class Thread {
  readonly #worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  readonly #engine = wrap<Api>(this.#worker);
  readonly #ended: Promise<never>;
  #fail: (error: Error) => void = () => undefined;
  isEnded = false;

  constructor() {
    this.#ended = new Promise((_, reject) => (this.#fail = reject));
    this.#ended.catch(() => undefined);
    this.#worker.onerror = () => this.end("the engine didn't load");
  }

  ask<T>(question: (engine: Engine) => Promise<T>): Promise<T> {
    return Promise.race([this.#engine.load().then(() => question(this.#engine)), this.#ended]);
  }

  end(why: string): void {
    this.isEnded = true;
    this.#worker.terminate();
    this.#fail(new Error(why));
  }
}

let main: Thread | undefined;
let spare: Thread | undefined;

/** It tells of each change in whether the storage works, as a `CustomEvent<boolean>` called `failing`. */
export const storage = new EventTarget();

export function ask<T>(question: (engine: Engine) => Promise<T>): Promise<T> {
  if (main === undefined || main.isEnded) main = new Thread();
  return main.ask(async (engine) => {
    const answer = await question(engine);
    storage.dispatchEvent(new CustomEvent("failing", { detail: await engine.isFailing() }));
    return answer;
  });
}

/** WebAssembly can't be interrupted, so the `signal` ends the job's whole thread. */
export async function think<T>(signal: AbortSignal, job: (engine: Engine) => Promise<T>): Promise<T> {
  signal.throwIfAborted();
  const thread = spare ?? new Thread();
  const stop = (): void => thread.end("it was stopped");
  spare = undefined;
  signal.addEventListener("abort", stop);
  try {
    const answer = await thread.ask(job);
    (spare as Thread | undefined)?.end("it isn't needed");
    spare = thread;
    return answer;
  } catch (error) {
    stop();
    throw error;
  } finally {
    signal.removeEventListener("abort", stop);
  }
}
