import { defineConfig } from "@playwright/test";
import { launchOptions } from "./tests/support/browser.js";

const port = Number(process.env.XENOBOARD_PORT ?? 4173);
// Under a sub-path, as many hosts serve it.
const baseURL = `http://127.0.0.1:${port}/some/where/`;

export default defineConfig({
  testDir: "tests/e2e",
  fullyParallel: true,
  forbidOnly: true,
  workers: 2,
  timeout: 120_000,
  expect: { timeout: 20_000 },
  reporter: "list",
  use: {
    baseURL,
    launchOptions,
    serviceWorkers: "block",
    viewport: { width: 1280, height: 720 },
    contextOptions: { reducedMotion: "reduce" },
  },
  webServer: { command: `node tests/support/serve.js ${port}`, url: baseURL },
});
