// Waiting for the engine, from a component.

import { useEffect, useRef, useState } from "preact/hooks";

import { asSentence } from "./text.js";

/** The longest gap between the taps of a double tap, in milliseconds. */
const DOUBLE_TAP = 300;

export interface Task<T> {
  value?: T;
  error?: string;
  retry: () => void;
  /** Replaces the value with a later one. */
  set: (value: T) => void;
}

/** Runs a `job` whenever the `inputs` change, and aborts it when they change again or the screen is left. */
export function useTask<T>(
  job: (signal: AbortSignal) => Promise<T | undefined> | undefined,
  inputs: unknown[],
): Task<T> {
  const [tries, setTries] = useState(0);
  const key = JSON.stringify([tries, inputs]);
  const [outcome, setOutcome] = useState<{ key: string; value?: T; error?: string }>();
  useEffect(() => {
    const controller = new AbortController();
    const settle = (found: { value?: T; error?: string }): void => {
      if (!controller.signal.aborted) setOutcome({ key, ...found });
    };
    (async () => job(controller.signal))().then(
      (value) => settle({ value }),
      (error: unknown) => settle({ error: messageOf(error) }),
    );
    return () => controller.abort();
  }, [key]);
  const { value, error } = outcome?.key === key ? outcome : {};
  return { value, error, retry: () => setTries(tries + 1), set: (value) => setOutcome({ key, value }) };
}

/** The `value`, or while that is on its way the one before, so that the screen doesn't blink. */
export function useLatest<T>(value: T | undefined): T | undefined {
  const latest = useRef(value);
  return (latest.current = value ?? latest.current);
}

export interface Command {
  /** Runs a job, unless one is running. */
  run: (job: () => Promise<unknown>) => void;
  error?: string;
  retry: () => void;
}

export function useCommand(): Command {
  const [failure, setFailure] = useState<{ error: string; job: () => Promise<unknown> }>();
  const isBusy = useRef(false);
  const run = (job: () => Promise<unknown>): void => {
    if (isBusy.current) return;
    isBusy.current = true;
    setFailure(undefined);
    job()
      .catch((error: unknown) => setFailure({ error: messageOf(error), job }))
      .finally(() => (isBusy.current = false));
  };
  return { run, error: failure?.error, retry: () => failure && run(failure.job) };
}

/** Drops the second tap of a double tap, which would land on whatever has moved under the finger. */
export function useSingleTap(): (action: () => void) => void {
  const last = useRef(-Infinity);
  return (action) => {
    if (performance.now() - last.current < DOUBLE_TAP) return;
    last.current = performance.now();
    action();
  };
}

function messageOf(error: unknown): string {
  return asSentence(error instanceof Error ? error.message : String(error));
}
