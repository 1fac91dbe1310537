// Times the built site in Chromium, as a person meets it, and prints the table of docs/browser.md.
//
// Usage: npm run benchmark, after `npm run build` here and `cargo build --release` above.

import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

import { chromium, type Page } from "@playwright/test";

import { deal, LAUNCH, serve } from "./browser.js";
import { seconds } from "./timing.js";

const SEEDS = [1, 2, 3, 4, 5];
const DUEL_GAMES = 10_000_000;
const BINARY = process.env.BONEYARD ?? "../target/release/boneyard";

/** What a page has noted about itself, in milliseconds. */
interface Noted {
  steps: number[];
  stall: number;
}
declare const noted: Noted;

/** Runs in the page. It times each of the computer's moves from the question to the answer, and each stall. */
const WATCH = `{
  const noted = (globalThis.noted = { steps: [], stall: 0 });
  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (message, ...rest) {
    const began = performance.now();
    if (message.argumentList?.some((it) => it.value === "step"))
      this.addEventListener("message", ({ data }) => data.id === message.id && noted.steps.push(performance.now() - began));
    post.call(this, message, ...rest);
  };
  let last = performance.now();
  setInterval(() => ([noted.stall, last] = [Math.max(noted.stall, performance.now() - last), performance.now()]), 4);
}`;

/** Playwright's own waits look only every so often, which would count as time taken. */
async function shown(page: Page, selector: string): Promise<void> {
  await page.waitForFunction((it) => document.querySelector(it), selector, { polling: 10 });
}

/** Plays a hand of `dominican` by the hints. */
async function playHand(page: Page, seed: number): Promise<Noted & { hints: number[]; review: number }> {
  const hints = [];
  await deal(page, "dominican", seed, "level-5");
  await page.evaluate(() => Object.assign(noted, { steps: [], stall: 0 }));
  for (await shown(page, ".playable, .result"); !(await page.isVisible(".result"));) {
    const hasChoice = (await page.locator(".playable").count()) > 1;
    await page.getByRole("button", { name: "Hint" }).focus();
    const hint = await seconds(() => page.keyboard.press("Enter").then(() => shown(page, ".chances")));
    if (hasChoice) hints.push(hint);
    await page.click(".playable:has(.best)", { delay: 300 });
    if (await page.isVisible(".ways")) await page.click(".ways button");
    await page.waitForSelector(".chances", { state: "detached" });
    await shown(page, ".playable, .result");
  }
  const review = await seconds(() => shown(page, ".result [aria-live] p"));
  return { ...(await page.evaluate(() => noted)), hints, review };
}

/** The page's games a second, over those of the native AVX2 kernel on one thread. */
async function duel(page: Page): Promise<number> {
  const out = mkdtempSync(join(tmpdir(), "boneyard-"));
  const flags = [
    `--games=${DUEL_GAMES}`,
    "--threads=1",
    "--kernel=avx2",
    `--out=${out}`,
    "--force",
    "--quiet",
  ];
  const native = await seconds(() =>
    execFileSync(BINARY, ["tournament", "most-connections", "heaviest-first", ...flags]),
  );
  rmSync(out, { recursive: true });
  await page.getByRole("combobox", { name: "Games" }).selectOption(String(DUEL_GAMES));
  await page.getByRole("button", { name: "Start" }).focus();
  const hasEnded = (): boolean => /wins more/.test(document.body.innerText);
  const web = await seconds(async () => {
    await page.keyboard.press("Enter");
    await shown(page, ".duel button:not([aria-live])");
    await page.waitForFunction(hasEnded, null, { polling: 20 });
  });
  return native / web;
}

function spread(values: number[]): [median: string, greatest: string] {
  const sorted = values.toSorted((a, b) => a - b);
  return [sorted[sorted.length >> 1], sorted.at(-1)].map((it = NaN) => it.toPrecision(2)) as [string, string];
}

const sent: Buffer[] = [];
const { server, address } = await serve((file) => sent.push(file));
const browser = await chromium.launch(LAUNCH);
const page = await browser.newPage({ viewport: { width: 390, height: 844 } });
await page.addInitScript(WATCH);

// It waits for the computer's first move and for the offline copy, so it counts all that a first game needs.
await page.goto(address);
await deal(page, "classic", 1);
await page.evaluate(() => navigator.serviceWorker.ready.then(() => undefined));
await page.click(".playable");
await page.waitForFunction(() => noted.steps.length > 0);
const download = sent.reduce((bytes, file) => bytes + gzipSync(file, { level: 9 }).length, 0) / 1e6;

const hands = [];
for (const seed of SEEDS) hands.push(await page.goto(address).then(() => playHand(page, seed)));
await page.goto(`${address}#/duel`);
const duels = [];
while (duels.length < SEEDS.length) duels.push(await duel(page));

const rows = [
  ["", "median", "greatest"],
  ["---", "---:", "---:"],
  ["download for a first game, gzipped, in MB", download.toFixed(2), ""],
  [
    "a move by `level-5` in `dominican`, in seconds",
    ...spread(hands.flatMap((it) => it.steps.map((ms) => ms / 1000))),
  ],
  ["a hint", ...spread(hands.flatMap((it) => it.hints))],
  ["the review of one seat's hand", ...spread(hands.map((it) => it.review))],
  ["the longest stall of the page in a hand", ...spread(hands.map((it) => it.stall / 1000))],
  ["the default duel's speed, over the native AVX2 kernel's on one thread", ...spread(duels)],
];
console.log(rows.map((cells) => `| ${cells.join(" | ")} |`).join("\n"));
console.log(`\nChromium ${browser.version()}, over ${SEEDS.length} hands and duels.`);
await browser.close();
server.close();
