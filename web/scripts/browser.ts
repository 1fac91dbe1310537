// What the tests and the benchmark share: a browser, a server, and a game with a known deal.

import { execSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { createServer, type Server } from "node:http";
import { extname } from "node:path";

import type { LaunchOptions, Page } from "@playwright/test";

import { Game, load } from "../lib/index.js";
import type { Backup } from "../site/formats.js";

export const LAUNCH: LaunchOptions = {
  executablePath: process.env.CHROMIUM ?? execSync("command -v chromium").toString().trim(),
};

/** The site is served from a folder, as it is on GitHub Pages. */
export const FOLDER = "/club/boneyard/";

const TYPES: Record<string, string> = {
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/** A plain file server for `dist`. `observe` gets each file that it sends. */
export function serve(observe?: (file: Buffer) => void): Promise<{ server: Server; address: string }> {
  const server = createServer(({ url = "" }, response) => {
    const name = new URL(url, "http://localhost").pathname.replace(FOLDER, "") || "index.html";
    readFile(new URL(`../dist/${name}`, import.meta.url)).then(
      (file) => {
        observe?.(file);
        response.setHeader("content-type", TYPES[extname(name)] ?? "application/octet-stream");
        response.setHeader("cache-control", "max-age=600").end(file);
      },
      () => response.writeHead(404).end(),
    );
  });
  return new Promise((resolve) =>
    server.listen(0, "127.0.0.1", () => {
      const { port } = server.address() as { port: number };
      resolve({ server, address: `http://127.0.0.1:${port}${FOLDER}` });
    }),
  );
}

/** Imports a game with this deal on the first screen, and opens it. It gives each seat's tiles. */
export async function deal(page: Page, base: string, seed: number, level = "level-2"): Promise<string[][]> {
  await load();
  const [record] = new Game(base, seed).record();
  const id = `${base}-${seed}`;
  const backup: Backup = {
    boneyard: 1,
    entries: [
      {
        ...{ version: 1, kind: "game", id, revision: 1, updated: Date.now(), title: id, status: "" },
        ...{ isOver: false, seat: 0, seed, records: JSON.stringify(record) },
        setup: { rules: { base }, opponent: level, partner: level },
      },
    ],
  };
  await chooseFile(page, "Import", JSON.stringify(backup));
  await page.getByRole("link", { name: id }).click();
  await page.locator(".hand").waitFor();
  return record?.hands ?? [];
}

export async function chooseFile(page: Page, button: string, content: string | Buffer): Promise<void> {
  const file = { name: "file", mimeType: "text/plain", buffer: Buffer.from(content) };
  await page.getByLabel(button).setInputFiles(file);
}
