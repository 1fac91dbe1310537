// The module, and the networks that it leaves out.

import init, { missingNetworks, supplyNetwork } from "./generated/engine.js";
import type { RulesLike } from "./types.js";

export interface LoadOptions {
  /** Keeps each network that is fetched, so that it is there offline. */
  cache?: Cache;
}

let loading: Promise<unknown> | undefined;
let isLoaded = false;
let cache: Cache | undefined;

/** Loads the engine. Wait for it before anything else. If it fails, it can be called again. */
export async function load(options: LoadOptions = {}): Promise<void> {
  cache = options.cache ?? cache;
  const url = new URL("./generated/engine_bg.wasm", import.meta.url);
  loading ??= init({ module_or_path: url.protocol === "file:" ? read(url) : url });
  try {
    await loading;
    isLoaded = true;
  } catch (cause) {
    loading = undefined;
    throw new Error("the engine didn't load", { cause });
  }
}

export function checkLoaded(): void {
  if (!isLoaded) throw new Error("the engine isn't loaded; call `await load()` first");
}

/** Fetches what these players need. Advice and reviews need that of `expert`. */
export async function fetchNetworks(players: string[], rules: RulesLike): Promise<void> {
  checkLoaded();
  // A pair fails at its first missing network, so a second may only show after that.
  for (let names; (names = missingNetworks(players, rules)).length > 0;) {
    await Promise.all(names.map(fetchNetwork));
  }
}

async function fetchNetwork(name: string): Promise<void> {
  const stem = name.replace("/", "-");
  const url = new URL(`./generated/${stem}.safetensors`, import.meta.url);
  try {
    const kept = await cache?.match(url);
    const file = kept ? new Uint8Array(await kept.arrayBuffer()) : await read(url);
    supplyNetwork(name, file);
    // Only now is it known to be whole. A full cache is no reason not to play.
    if (!kept) await cache?.put(url, new Response(file)).catch(() => undefined);
  } catch (cause) {
    throw new Error(`the network ${name} didn't load`, { cause });
  }
}

async function read(url: URL): Promise<Uint8Array<ArrayBuffer>> {
  if (url.protocol === "file:") {
    // Node's `fetch` reads no files. A bundler leaves an import alone if it can't see the name.
    const name = "node:fs/promises";
    const files = (await import(/* @vite-ignore */ /* webpackIgnore: true */ name)) as {
      readFile(url: URL): Promise<Uint8Array<ArrayBuffer>>;
    };
    return files.readFile(url);
  }
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url.href}: status ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}
