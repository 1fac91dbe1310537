import { defineConfig } from "@playwright/test";

export default defineConfig({
  testDir: "tests",
  timeout: 120_000,
  expect: { timeout: 30_000 },
  fullyParallel: true,
  workers: 2,
  reporter: "dot",
  use: { viewport: { width: 360, height: 740 }, hasTouch: true, serviceWorkers: "block" },
});
