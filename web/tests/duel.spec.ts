import { execSync } from "node:child_process";
import { dirname } from "node:path";

import { expect } from "@playwright/test";

import { BINARY, rowsOf } from "./native.js";
import { button, expectUsable, test } from "./site.js";

test.beforeEach(({ page }) => page.goto("./#/duel"));

test("the command that a duel shows gives its score", async ({ page }, info) => {
  await page.getByLabel("This one").selectOption("my own list");
  await page.getByLabel("Its lines").fill("prefer duble");
  await expect(page.getByRole("alert")).toContainText("double");
  await page
    .getByLabel("Its lines")
    .fill("# It's mine\nprefer double\n\nleast next-may-fit when next-hand-size <= 3");
  await page.getByLabel("Games").selectOption("10000");
  await button(page, "Start").tap();
  await expect(page.locator(".duel h2")).toHaveText("list-1 wins more.");
  await expectUsable(page);
  const [command, out] = [await page.locator("pre").innerText(), info.outputPath("run")];
  execSync(`${command} --out '${out}'`, { env: { PATH: dirname(BINARY) }, stdio: "pipe" });
  const row = rowsOf(`${out}/standings.csv`).find((it) => it.strategy === "list-1")!;
  await expect(page.locator(".duel p b")).toHaveText(`${(100 * Number(row.score)).toFixed(2)}%`);
});

test("leaving the screen stops its work", async ({ page }) => {
  await page.getByLabel("Games").selectOption("100000000");
  await button(page, "Start").tap();
  await expect(page.locator(".duel h2")).toHaveText("So far");
  expect(page.workers()).toHaveLength(2);
  await page.getByRole("link", { name: "Practise" }).tap();
  await expect.poll(() => page.workers().length).toBe(1);
});
