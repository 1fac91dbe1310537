// What stands in for something that is on its way, or has failed.

import type { JSX } from "preact";

interface Fallible {
  error?: string;
  retry: () => void;
}

/** The error beside a field. Only a failure to load can be cured by trying again. */
export function Failure({ of }: { of: Fallible }): JSX.Element | null {
  if (of.error === undefined) return null;
  return (
    <div class="failure" role="alert">
      <p>{of.error}</p>
      {of.error.endsWith("didn't load.") && (
        <button type="button" onClick={of.retry}>
          Try again
        </button>
      )}
    </div>
  );
}

export function Waiting({
  on,
  words = "Loading…",
  share,
}: {
  on: Fallible;
  words?: string;
  share?: number;
}): JSX.Element {
  if (on.error !== undefined) return <Failure of={on} />;
  return (
    <label class="waiting">
      {words} {share === undefined ? <progress /> : <progress value={share} />}
    </label>
  );
}
