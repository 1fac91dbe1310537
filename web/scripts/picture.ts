// Plays a hand on the built site, and saves three of its screens as docs/images/site.png.

import { chromium } from "@playwright/test";

import { deal, LAUNCH, serve } from "./browser.js";

const [WIDTH, HEIGHT, GAP] = [360, 740, 16];
const SEED = 11;
const MOVES_BEFORE_THE_HINT = 3;

const { server, address } = await serve();
const browser = await chromium.launch(LAUNCH);
const page = await browser.newPage({ viewport: { width: WIDTH, height: HEIGHT }, reducedMotion: "reduce" });
const screens: Buffer[] = [];
const keep = async (): Promise<number> => screens.push(await page.screenshot({ animations: "disabled" }));

await page.goto(address);
await page.getByLabel("Against").waitFor();
await keep();
await deal(page, "dominican", SEED);
for (
  let move = 0;
  await page.waitForSelector(".playable, .result"), !(await page.isVisible(".result"));
  move++
) {
  if (move === MOVES_BEFORE_THE_HINT) {
    await page.getByRole("button", { name: "Hint" }).click();
    await page.waitForSelector(".chances");
    await keep();
  }
  await page.click(".playable", { delay: 400 });
  if (await page.isVisible(".ways")) await page.click(".ways button");
  await page.waitForTimeout(200);
}
await page.getByRole("link", { name: "Review the hand" }).click();
await page.waitForSelector(".moment");
await keep();

const images = screens.map(
  (it) => `<img src="data:image/png;base64,${it.toString("base64")}" style="border-radius:12px">`,
);
await page.setViewportSize({ width: screens.length * (WIDTH + GAP) + GAP, height: HEIGHT + 2 * GAP });
await page.goto("about:blank");
await page.setContent(
  `<body style="display:flex;gap:${GAP}px;margin:${GAP}px;background:#14523a">${images.join("")}`,
);
await page.screenshot({ path: "../docs/images/site.png" });
await browser.close();
server.close();
