// The lab's run time against the CLI's, and its main-thread blocking: ./run bench lab
import { execFileSync } from "node:child_process";
import { chromium } from "@playwright/test";
import { launchOptions } from "../../tests/support/browser.js";
import { StaticServer } from "../../tests/support/static-server.js";
import { printHeading, printRow, formatPassFail } from "./report.js";

const TARGET_SECONDS = 30;

/** Records the duration of each main-thread task over 50 ms. */
function observeLongTasks() {
  window.longTaskDurations = [];
  new PerformanceObserver((entryList) =>
    window.longTaskDurations.push(...entryList.getEntries().map(({ duration }) => duration)),
  ).observe({
    type: "longtask",
  });
}

/** @param {() => unknown} callback */
async function measureSeconds(callback) {
  const startTime = performance.now();
  await callback();
  return (performance.now() - startTime) / 1000;
}

const site = await new StaticServer().listen();
const browser = await chromium.launch(launchOptions);
try {
  printHeading("The lab", [
    "200 games at level 2, and 50 for skill",
    "lab, s",
    "command, s",
    "ratio",
    "longest hold, ms",
    "holds",
  ]);
  for (const options of ["", "throws=2"]) {
    const page = await browser.newPage({ baseURL: site.url, serviceWorkers: "block" });
    const labSeconds = await measureSeconds(async () => {
      await page.goto(`#/lab/superial?${options}`);
      await page.locator("progress").evaluate(observeLongTasks);
      await page.locator("[data-report]").waitFor({ timeout: 0 });
    });
    const commands = await page.locator("code").allTextContents();
    const longestTaskMs = Math.max(0, ...(await page.evaluate("longTaskDurations")));
    await page.close();
    const nativeSeconds = await measureSeconds(() =>
      commands.forEach((command) => execFileSync("target/release/xenoboard", command.split(" ").slice(1))),
    );
    printRow(
      `superial ${options}`,
      labSeconds.toFixed(1),
      nativeSeconds.toFixed(1),
      (labSeconds / nativeSeconds).toFixed(1),
      longestTaskMs || "under 50",
      formatPassFail(labSeconds < TARGET_SECONDS),
    );
  }
} finally {
  await browser.close();
  site.close();
}
