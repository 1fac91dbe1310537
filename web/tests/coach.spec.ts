import { readFileSync } from "node:fs";

import { expect, type Page } from "@playwright/test";

import { load, review } from "../lib/index.js";
import { chooseFile } from "../scripts/browser.js";
import { boneyard } from "./native.js";
import { awaitTurn, button, expectUsable, logOf, tap, test, tilesIn } from "./site.js";

// The README's example.
const HAND = "0-4 1-3 1-6 2-2 3-3 3-5 3-6";
const MOVES = "Juan 6-6, María 6-5, Pedro 6-3, Ana 5-5, Juan 5-2, María 2-4, Pedro 3-5, Ana 4-4";

function record(): string {
  const out = test.info().outputPath("run");
  boneyard(
    "tournament",
    "random",
    "heaviest-first",
    "--rules=block",
    "--games=2",
    "--record",
    `--out=${out}`,
  );
  return `${out}/games.jsonl`;
}

async function paste(page: Page, moves: string) {
  await page.goto("./#/review");
  await page.getByRole("combobox", { name: "Rules" }).selectOption("dominican");
  await page.getByLabel("Your tiles").fill(HAND);
  await page.getByLabel("Everyone's moves").fill(moves);
  await button(page, "Review").tap();
}

/** Opens the review of the seat that made the worst move of two games, and gives its mistakes, the worst first. */
async function openRecord(page: Page) {
  const file = record();
  const { decisions } = await load().then(() => review(readFileSync(file, "utf8")));
  const rows = decisions.filter((row) => row.is_mistake).sort((a, b) => b.loss - a.loss);
  const [worst] = rows;
  await page.goto("./#/review");
  // As Notepad saves it.
  await chooseFile(
    page,
    "Open a file",
    Buffer.from("\ufeff" + readFileSync(file, "utf8").replaceAll("\n", "\r\n\r\n"), "utf16le"),
  );
  await page
    .locator(".list li")
    .nth(worst.line - 1)
    .getByRole("link")
    .nth(worst.seat)
    .tap();
  await page.locator(".moment").waitFor();
  return rows.filter((row) => row.line === worst.line && row.seat === worst.seat);
}

test("a record's review opens at the worst mistake, and can be played on from", async ({ page }) => {
  const [worst] = await openRecord(page);
  await expect(page.locator(".moment h2")).toContainText(
    `move ${worst.turn} cost ${(100 * worst.loss).toFixed(1)}%`,
  );
  const hand = await tilesIn(page, ".hand");
  await button(page, "Play from here").tap();
  await awaitTurn(page);
  expect(await tilesIn(page, ".hand")).toEqual(hand);
});

test("a link opens the same review in another browser", async ({ page, context, browser }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await openRecord(page);
  await button(page, "Copy a link to this hand").tap();
  await button(page, "Copied").waitFor();
  const other = await browser.newPage();
  await other.goto(await page.evaluate(() => navigator.clipboard.readText()));
  await expect(other.locator(".moment")).toHaveText((await page.locator(".moment").textContent())!);
});

test("a mistake comes back until it is got right", async ({ page }) => {
  const mistakes = await openRecord(page);
  await button(page, "Practise these").tap();
  const heading = page.getByRole("heading", { name: "Practise" });
  await expect(heading).toContainText(`${mistakes.length} mistake`);
  for (const [column, verdict] of [
    ["move", "is a mistake"],
    ["best_move", "Right"],
  ] as const) {
    for (const mistake of mistakes) {
      await page.locator(".playable").first().waitFor();
      await expect(page.locator("main")).not.toContainText("%");
      const [tile, end] = mistake[column].split(" ");
      await page.getByRole("button", { name: tile }).tap();
      if (await page.isVisible(".ways"))
        await page
          .locator(".ways button")
          .nth(Number(end === "tail"))
          .tap();
      await expect(page.getByRole("status")).toContainText(verdict);
      await expectUsable(page);
      await button(page, "Next").tap();
    }
  }
  await page.reload();
  await expect(heading).toContainText(`0 mistakes to go, ${mistakes.length} put right`);
});

test("pasted moves are reviewed, and each point of the chart leads to its move", async ({ page }) => {
  await paste(page, MOVES);
  await expect(page.locator(".verdict")).toContainText("2 choices");
  await page.locator(".plot button").last().tap();
  await expect(page.locator(".moment")).toContainText("Ana");
});

test("names stay text", async ({ page }) => {
  await page.goto("./#/review");
  await chooseFile(page, "Open a file", readFileSync(record(), "utf8").replaceAll("random", "<b>Juan</b>"));
  await page.getByRole("link", { name: "heaviest-first" }).first().tap();
  await expect(page.locator(".seats")).toContainText("<b>Juan</b>");
});

test("bad moves, files and links get a message", async ({ page }) => {
  await paste(page, "Juan 6-6, María 5-5");
  await expect(page.locator("form").getByRole("alert")).toContainText("Move 2: [5|5] doesn't fit");
  await expectUsable(page);
  const beside = page.locator("section").getByRole("alert");
  await chooseFile(page, "Open a file", '\n{"rules":"block"}');
  await expect(beside).toContainText(/line 2/i);
  await chooseFile(page, "Open a file", " ".repeat(2_000_001));
  await expect(beside).toContainText("larger than 2 MB");
  await chooseFile(page, "Open a file", "");
  await expect(beside).toContainText(/no record/i);
  for (const [link, message] of [
    ['{"rec', "cut short"],
    ['{"records":"","seat":0}', /no record/i],
  ] as const) {
    await page.goto(`./#/review?of=${encodeURIComponent(link)}`);
    await expect(page.getByRole("alert")).toContainText(message);
  }
});

test("a hand from a real table is tapped in, and gets the command's advice", async ({ page }) => {
  await page.goto("./#/table");
  await page.getByRole("combobox", { name: "Rules" }).selectOption("dominican");
  await page.getByRole("heading", { name: "0 of 7" }).waitFor();
  await page.getByLabel("You play").selectOption("third");
  for (const tile of HAND.split(" ")) await button(page, tile).tap();
  await expectUsable(page);
  await button(page, "Start the hand").tap();
  await page.locator(".hand").waitFor();
  expect(await tilesIn(page, ".hand")).toEqual(["6-6"]);
  await tap(page);
  const log = await logOf(page);
  expect(await tilesIn(page, ".hand")).toEqual(["0-6", "2-6", "4-6", "5-6"]);
  await tap(page, button(page, "Passed"));
  await tap(page, button(page, "Undo"));
  expect(await logOf(page)).toBe(log);
  await tap(page, button(page, "5-6"));
  await button(page, "Advice").tap();
  const advice = boneyard("advise", "--rules=dominican", `--hand=${HAND}`, "--moves=6-6, 6-5");
  await expect(page.locator(".chances td")).toHaveCount(3);
  for (const chance of await page.locator(".chances td").allTextContents())
    expect(advice).toContain(chance.replace("%", ""));
  await expectUsable(page);
  await tap(page, button(page, "1-6").or(page.locator(".playable").first()));
  await button(page, "Review").tap();
  await expect(page.locator(".verdict")).toContainText("1 choice");
});
