// Things that go in and out of the page: files, and the clipboard.

import type { JSX } from "preact";
import { useState } from "preact/hooks";

export function download(name: string, text: string): void {
  const link = Object.assign(document.createElement("a"), { download: name });
  link.href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export function FileButton({ words, onFile }: { words: string; onFile: (file: File) => void }): JSX.Element {
  const change = ({ currentTarget: input }: { currentTarget: HTMLInputElement }): void => {
    const file = input.files?.[0];
    if (file) onFile(file);
    // Otherwise the same file, mended, couldn't be chosen again.
    input.value = "";
  };
  return (
    <label class="button">
      {words}
      <input type="file" class="unseen" onChange={change} />
    </label>
  );
}

/** Where the clipboard is refused, it shows the text to copy by hand. */
export function CopyButton({ words, text }: { words: string; text: string }): JSX.Element {
  const [outcome, setOutcome] = useState<{ text: string; isCopied: boolean }>();
  const copy = async (): Promise<void> => navigator.clipboard.writeText(text);
  const settle = (isCopied: boolean) => () => setOutcome({ text, isCopied });
  const isCopied = outcome?.text === text ? outcome.isCopied : undefined;
  if (isCopied === false)
    return <input readOnly aria-label={words} value={text} onFocus={(it) => it.currentTarget.select()} />;
  return (
    <button aria-live="polite" onClick={() => void copy().then(settle(true), settle(false))}>
      {isCopied ? "Copied" : words}
    </button>
  );
}
