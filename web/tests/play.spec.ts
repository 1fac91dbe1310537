import { expect } from "@playwright/test";

import { deal } from "../scripts/browser.js";
import { boneyard } from "./native.js";
import { awaitTurn, button, downloaded, expectUsable, logOf, playOut, tap, test, tilesIn } from "./site.js";

test("a first visit is one tap from a game", async ({ page }) => {
  await page.getByLabel("Against").waitFor();
  await expectUsable(page);
  await button(page, "Play").tap();
  expect(await tilesIn(await page.waitForSelector(".hand").then(() => page), ".hand")).toHaveLength(6);
});

for (const rules of ["dominican", "all-fives", "mexican-train", "chicken-foot"]) {
  test(`a hand of ${rules} is played, reviewed and saved`, async ({ page }) => {
    await deal(page, rules, 1);
    await awaitTurn(page);
    await tap(page);
    await awaitTurn(page);
    await button(page, "Hint").tap();
    await expect(page.getByRole("region", { name: "The coach" })).toContainText("Your chance to win");
    await expectUsable(page);
    await playOut(page);
    await expect(page.locator(".result")).toContainText(/You made/, { timeout: 90_000 });
    await expectUsable(page);
    await page.getByRole("link", { name: "Review the hand" }).tap();
    await expect(page.getByRole("region", { name: "This move" })).toBeVisible();
    await expectUsable(page);
    const { path, text } = await downloaded(page, "Save the record");
    expect(JSON.parse(text)).toHaveProperty("points");
    boneyard("replay", "--check", path);
  });
}

test("house rules and a partner are chosen on the first screen", async ({ page }) => {
  await page.getByRole("combobox", { name: "Rules" }).selectOption("partners");
  await page.getByLabel("Your partner").selectOption("level-1");
  await page.getByText("House rules").tap();
  const hand = page.getByLabel("hand", { exact: true });
  await hand.fill("8");
  await hand.blur();
  await expect(page.getByRole("alert")).toContainText("28");
  await hand.fill("5");
  await hand.blur();
  await expect(page.getByRole("alert")).toHaveCount(0);
  await button(page, "Play").tap();
  await expect(page.locator(".hand .tile")).toHaveCount(5);
  await expect(page.locator(".seats")).toContainText("Partner");
});

test("a move is taken back, with the replies to it", async ({ page }) => {
  await deal(page, "partners", 2);
  await awaitTurn(page);
  const [log, hand] = [await logOf(page), await tilesIn(page, ".hand")];
  await tap(page);
  await awaitTurn(page);
  await button(page, "Take back").tap();
  await expect.poll(() => logOf(page)).toBe(log);
  expect(await tilesIn(page, ".hand")).toEqual(hand);
});

test("a double tap makes one move", async ({ page }) => {
  // The opening chain leaves it this seat's turn, with another tile under the finger.
  await deal(page, "mexican-train", 1);
  await awaitTurn(page);
  await page.clock.pauseAt(Date.now() + 60_000);
  const before = (await tilesIn(page, ".hand")).length;
  await page.locator(".playable").last().tap();
  await expect(page.locator(".hand .tile")).toHaveCount(before - 1);
  await page.locator(".playable").last().tap();
  await page.reload();
  await page.clock.resume();
  await expect(page.locator(".hand .tile")).toHaveCount(before - 1);
});

test("a hand is played by keyboard alone, and its moves are announced", async ({ page }) => {
  await deal(page, "block", 3);
  while (await awaitTurn(page)) {
    const before = await logOf(page);
    await expect(page.getByRole("status")).toContainText(/Your turn|You start/);
    await expect(async () => {
      if ((await logOf(page)) === before) await page.keyboard.press("Enter");
      await expect.poll(() => logOf(page), { timeout: 500 }).not.toBe(before);
    }).toPass();
  }
  await expect(page.locator(".result h2")).toBeFocused();
});

test("no hidden tile reaches the page until the hand is over", async ({ page }) => {
  await page.addInitScript(`{
    globalThis.heard = [];
    globalThis.Worker = class extends Worker {
      constructor(...given) {
        super(...given);
        this.addEventListener("message", ({ data }) => heard.push(JSON.stringify(data.value)));
      }
    };
  }`);
  await page.reload();
  const [, theirs] = await deal(page, "block", 3);
  await awaitTurn(page);
  const laid = await page.locator(".board svg").getAttribute("aria-label");
  const spellings = theirs.map((tile) => [tile, tile.split("-").reverse().join("-")]);
  const hidden = spellings.filter((both) => !both.some((it) => laid?.includes(it))).map(([tile]) => tile);
  const known = async () => {
    // The page's own tiles and places are pairs too, so only lists of tiles count.
    const heard = ((await page.evaluate("heard")) as string[]).join();
    return hidden.filter((tile) => heard.includes(`"${tile}`) || heard.includes(`"${tile}\\`));
  };
  expect(hidden.length).toBeGreaterThan(5);
  expect(await known()).toEqual([]);
  expect((await tilesIn(page, "main")).filter((tile) => hidden.includes(tile!))).toEqual([]);
  await playOut(page);
  expect(await known()).toEqual(hidden);
});
