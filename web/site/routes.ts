// Which screen is shown. It is all in the address after `#`, so any file server will do, and a reload comes back to it.

import { useEffect, useState } from "preact/hooks";

import type { Source } from "./formats.js";

export interface Route {
  screen: string;
  id?: string;
  query: URLSearchParams;
}

export function useRoute(): Route {
  const [hash, setHash] = useState(location.hash);
  useEffect(() => {
    const follow = (): void => setHash(location.hash);
    addEventListener("hashchange", follow);
    follow();
    return () => removeEventListener("hashchange", follow);
  }, []);
  const [path = "", ...query] = hash.slice(2).split("?");
  const [screen = "", id] = path.split("/");
  return { screen, id, query: new URLSearchParams(query.join("?")) };
}

export function go(hash: string): void {
  location.hash = hash;
}

/** With `back`, which is the screen that it came from, the moves are the person's own. */
export function reviewLink(source: Source, back?: string): string {
  const query = new URLSearchParams({ of: JSON.stringify(source), ...(back && { back }) });
  return `#/review?${query.toString()}`;
}
