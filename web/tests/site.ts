// A page on a plain file server, with a clock that can skip the pauses between moves.

import { readFileSync } from "node:fs";

import { test as base, expect, type Page } from "@playwright/test";
import axe from "axe-core";

import { LAUNCH, serve } from "../scripts/browser.js";

export const test = base.extend<{ site: Awaited<ReturnType<typeof serve>> }>({
  launchOptions: [LAUNCH, { scope: "worker" }],
  // eslint-disable-next-line no-empty-pattern
  site: async ({}, use) => {
    const site = await serve();
    await use(site);
    site.server.close();
  },
  baseURL: ({ site }, use) => use(site.address),
  page: async ({ page }, use) => {
    const errors: Error[] = [];
    page.on("pageerror", (error) => errors.push(error));
    await page.clock.install();
    await page.goto("./");
    await use(page);
    expect(errors).toEqual([]);
  },
});

export function button(page: Page, name: string) {
  return page.getByRole("button", { name, exact: true });
}

/** Lets the others move. It gives whether the hand goes on. */
export async function awaitTurn(page: Page) {
  await expect(async () => {
    await page.clock.fastForward(1000);
    expect(await page.locator(".playable, .result").count()).toBeGreaterThan(0);
  }).toPass({ intervals: [20], timeout: 30_000 });
  return !(await page.isVisible(".result"));
}

/** Taps a tile, and an end if that is asked. */
export async function tap(page: Page, tile = page.locator(".playable").first()) {
  const before = await logOf(page);
  await page.clock.fastForward(400);
  await tile.tap();
  await expect(async () => {
    if (await page.isVisible(".ways")) await page.locator(".ways button").first().tap();
    expect(await logOf(page)).not.toEqual(before);
  }).toPass({ intervals: [20], timeout: 30_000 });
}

export async function playOut(page: Page) {
  while (await awaitTurn(page)) await tap(page);
}

export function logOf(page: Page) {
  return page.locator(".log ol").innerHTML();
}

export function tilesIn(page: Page, selector: string) {
  return page.locator(`${selector} .tile`).evaluateAll((tiles) => tiles.map((tile) => tile.ariaLabel));
}

export async function downloaded(page: Page, name: string) {
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, name).tap()]);
  const path = await download.path();
  return { path, text: readFileSync(path, "utf8") };
}

/** It fits the screen's width, and axe finds nothing serious in light or dark. */
export async function expectUsable(page: Page) {
  expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBeLessThanOrEqual(0);
  await page.evaluate(axe.source);
  for (const colorScheme of ["dark", "light"] as const) {
    await page.emulateMedia({ colorScheme });
    const { violations } = (await page.evaluate("axe.run()")) as axe.AxeResults;
    const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
    expect(serious.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`)).toEqual([]);
  }
}
