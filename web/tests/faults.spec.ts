import { readFileSync } from "node:fs";

import { expect } from "@playwright/test";

import { chooseFile, deal } from "../scripts/browser.js";
import { awaitTurn, button, downloaded, logOf, playOut, tap, test, tilesIn } from "./site.js";

test("a reload in mid-hand loses nothing", async ({ page }) => {
  await deal(page, "dominican", 4);
  for (let turn = 0; turn < 2; turn++) await awaitTurn(page).then(() => tap(page));
  await awaitTurn(page);
  const [log, hand] = [await logOf(page), await tilesIn(page, ".hand")];
  await page.reload();
  expect([await logOf(page), await tilesIn(page, ".hand")]).toEqual([log, hand]);
  await playOut(page);
});

test("the score is back in sight in the next hand", async ({ page }) => {
  await deal(page, "dominican", 4);
  await playOut(page);
  await button(page, "Next hand").tap();
  await awaitTurn(page);
  await expect(page.locator(".score")).toBeInViewport();
});

test("a stale tab shows the other's move, and doesn't make its own", async ({ page, context }) => {
  await deal(page, "openspiel-block", 1);
  const other = await context.newPage();
  await other.goto(page.url());
  await other.locator(".playable").last().waitFor();
  await tap(page);
  await awaitTurn(page);
  await tap(other, other.locator(".playable").last());
  expect(await logOf(other)).toBe(await logOf(page));
});

test("what version 1 exported opens whole", async ({ page }) => {
  const fixture = readFileSync("../tests/fixtures/v1/browser.json", "utf8");
  await chooseFile(page, "Import", "\ufeff" + fixture.replaceAll("\n", "\r\n"));
  await expect(page.locator(".list li")).toHaveCount(3);
  expect(JSON.parse((await downloaded(page, "Export")).text)).toEqual(JSON.parse(fixture));
  for (const link of await page
    .locator(".list a")
    .evaluateAll((all) => all.map((it) => it.getAttribute("href")))) {
    await page.goto(`./${link}`);
    await expect(page.locator(".board")).toBeVisible();
  }
  await page.goto("./#/practise");
  await expect(page.locator(".playable").first()).toBeVisible();
});

test("an import adds only what is new, and nothing from a damaged file", async ({ page }) => {
  const fixture = readFileSync("../tests/fixtures/v1/browser.json", "utf8");
  await chooseFile(page, "Import", fixture.replace("5-6 head", "5-5 head"));
  await expect(page.getByRole("alert")).toContainText("Entry 1: move 2");
  await expect(page.locator(".list li")).toHaveCount(0);
  await chooseFile(page, "Import", fixture);
  await expect(page.locator(".list li")).toHaveCount(3);
  const elsewhere = JSON.parse(fixture);
  Object.assign(elsewhere.entries[0], { updated: 1, revision: 99 }).told.moves.pop();
  for (const added of ["1 item", "0 items"]) {
    await chooseFile(page, "Import", JSON.stringify(elsewhere));
    await expect(page.locator("main")).toContainText(`Added ${added}.`);
    await expect(page.locator(".list li")).toHaveCount(4);
  }
});

test("without storage it says so, and plays on", async ({ page, context }) => {
  await context.route(/worker-.*\.js/, async (route) => {
    const refusal =
      "IDBObjectStore.prototype.put = () => { throw new DOMException('', 'QuotaExceededError') };";
    await route.fulfill({
      contentType: "text/javascript",
      body: refusal + (await (await route.fetch()).text()),
    });
  });
  await page.reload();
  await deal(page, "block", 5);
  await expect(page.getByRole("alert")).toContainText("storage is full or refused");
  await playOut(page);
  await page.getByRole("link", { name: "Menu" }).tap();
  expect((await downloaded(page, "Export")).text).toContain('"isOver":true');
});

for (const file of [/worker-.*\.js/, /\.wasm$/]) {
  test(`an engine without ${file.source} can be tried again`, async ({ page, context }) => {
    await context.route(file, (route) => route.abort());
    await page.reload();
    await expect(page.getByRole("alert")).toContainText("The engine didn't load.");
    await context.unrouteAll();
    await button(page, "Try again").tap();
    await expect(page.getByLabel("Against")).toBeVisible();
  });
}

test("a network that is cut short can be tried again", async ({ page, context }) => {
  await context.route(/safetensors$/, (route) => route.fulfill({ body: "half a file" }));
  await deal(page, "openspiel-block", 1);
  await tap(page);
  await expect(page.getByRole("alert")).toContainText(/The network .* didn't load/);
  await context.unrouteAll();
  await button(page, "Try again").tap();
  await awaitTurn(page);
});

test.describe(() => {
  test.use({ serviceWorkers: "allow" });

  test("after one game it works offline", async ({ page, context, site }) => {
    await deal(page, "classic", 6);
    await playOut(page);
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    site.server.close();
    site.server.closeAllConnections();
    await (await context.newCDPSession(page)).send("Network.clearBrowserCache");
    await page.goto("about:blank");
    await page.goto("./");
    await deal(page, "classic", 7);
    await playOut(page);
    await expect(page.locator(".result")).toContainText(/You made/);
  });
});
