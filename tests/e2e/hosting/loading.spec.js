// Responses that stall, are slow, or are the host's fallback page.
import { readFileSync } from "node:fs";
import { expect, test } from "../../support/hosting.js";

const STALL_TIMEOUT_MS = 15_000;
const { wasm: WASM_PATH } = JSON.parse(readFileSync("dist/build.json"));
const CHUNK_PATTERN = /^parts\/.*superial/;

const sendNothing = () => {};
const sendHalfBody = (response, body) => response.write(body.subarray(0, body.length / 2));

/** Advances the fake clock until `locator` is visible. */
const advanceClockUntilVisible = (page, locator) =>
  expect(async () => {
    await page.clock.fastForward(STALL_TIMEOUT_MS);
    await expect(locator).toBeVisible({ timeout: 200 });
  }).toPass();

/** Opens `url` with `sendResponse` handling the paths that match `pattern`, and waits for such a request. */
async function openStalled(page, site, url, pattern, sendResponse) {
  await page.clock.install();
  site.responseOverrides = [[pattern, sendResponse]];
  await page.goto(url, { waitUntil: "commit" });
  await expect.poll(() => site.requests.some((path) => pattern.test(path))).toBe(true);
}

test("the starting position is drawn before the wasm arrives, unless options change it", async ({ page, site }) => {
  const startImage = page.getByRole("img", { name: "The starting position" });
  await openStalled(page, site, "#/play/superial?seats=human,bot1", new RegExp(WASM_PATH), sendNothing);
  await expect(startImage).toBeVisible();
  await page.goto("about:blank");
  site.requests.length = 0;
  await openStalled(page, site, "#/play/superial?size=8", new RegExp(WASM_PATH), sendNothing);
  expect(site.requests.filter((path) => path.includes("starts/"))).toEqual([]);
});

test("a URL that repeats a query key many times is rejected, and does not hang the page", async ({
  page,
  gamePage,
}) => {
  await page.goto(`#/play/superial${"?time=".repeat(60)}&x=1`);
  await expect(gamePage.alert).toBeVisible();
});

for (const [file, sendResponse] of [
  ["build.json", sendNothing],
  ["start.js", sendHalfBody],
  ["site.css", sendNothing],
  [WASM_PATH, sendNothing],
  [WASM_PATH, sendHalfBody],
]) {
  test(`${file.replace(WASM_PATH, "the wasm")} stalls in ${sendResponse.name}, and Retry loads the game`, async ({
    page,
    site,
    gamePage,
  }) => {
    await openStalled(page, site, "#/play/superial", new RegExp(file), sendResponse);
    // Advancing the clock may also time out the pending site.json request.
    const splash = page.locator(".splash");
    await advanceClockUntilVisible(page, splash.getByRole("alert"));
    await expect(splash.getByRole("alert")).toContainText(/could not be loaded.*did not arrive in time/);
    site.responseOverrides = [];
    await splash.getByRole("button", { name: "Retry" }).click();
    await gamePage.expectCellLabel("a2", "pusher");
  });
}

for (const file of ["splash.css", "floor.js"]) {
  test(`the game starts though ${file} stalls`, async ({ page, site, gamePage }) => {
    await openStalled(page, site, "#/play/superial", new RegExp(file), sendNothing);
    await expect(gamePage.getCell("a2")).toBeVisible();
  });
}

test("if boot.js never loads, index.html shows a timeout message", async ({ page, site }) => {
  await openStalled(page, site, "", /boot\.js/, sendNothing);
  await page.waitForFunction(() => document.getAnimations().length);
  await expect(page.getByText("taking too long")).toBeHidden();
  await page.evaluate(() => document.getAnimations().forEach((animation) => animation.finish()));
  await expect(page.getByText("taking too long")).toBeVisible();
});

test("a slow download that makes progress does not time out", async ({ page, site, gamePage }) => {
  const [body, chunkSize] = [await site.readFile(WASM_PATH), 100_000];
  let slowResponse;
  await openStalled(page, site, "#/play/superial", /xenoboard-site/, (response) => (slowResponse = response));
  await expect(page.locator("link[rel=stylesheet][href^='site.css']")).toBeAttached();
  await page.waitForFunction(() => document.querySelector("#icon-undo"));
  for (let offset = 0; offset < body.length; offset += chunkSize) {
    slowResponse.write(body.subarray(offset, offset + chunkSize));
    await page.waitForTimeout(150);
    await page.clock.fastForward(STALL_TIMEOUT_MS / 4);
  }
  slowResponse.end();
  await gamePage.expectCellLabel("a2", "pusher");
  await expect(gamePage.alert).toHaveCount(0);
});

for (const file of ["build.json", "start.js", "site.css", WASM_PATH]) {
  test(`the fallback page is served for ${file.replace(WASM_PATH, "the wasm")}, and Retry bypasses its cached copy`, async ({
    page,
    site,
    gamePage,
  }) => {
    Object.assign(site, { hasFallback: true, files: { [file]: null }, headers: { "cache-control": "max-age=600" } });
    await page.goto("#/play/superial");
    await expect(gamePage.alert).toContainText(new RegExp(`could not be loaded.*${file}`));
    site.files = {};
    await gamePage.getButton("Retry").click();
    await gamePage.expectCellLabel("a2", "pusher");
  });
}

for (const [failureMode, sendResponse] of [
  ["stalls", sendHalfBody],
  ["is replaced by the fallback page", (response) => response.end(readFileSync("dist/index.html"))],
]) {
  test(`a lazy chunk that ${failureMode} is reported, and refetched on next use`, async ({ page, site, gamePage }) => {
    site.headers["cache-control"] = "max-age=600";
    await openStalled(page, site, "#/play/superial", CHUNK_PATTERN, sendResponse);
    // The home page loads next, and advancing the clock may time that out too.
    await advanceClockUntilVisible(page, gamePage.alert.filter({ hasText: "Superial Chess could not be loaded" }));
    site.responseOverrides = [];
    await gamePage.openGame("superial");
  });
}

test("on a first visit a slow site.json is awaited, and a stalled one is reported", async ({
  page,
  site,
  gamePage,
}) => {
  site.files["site.json"] = '{"title": "Cubes"}';
  await openStalled(page, site, "", /site\.json/, sendNothing);
  await page.waitForFunction(() => !document.querySelector("link[href='splash.css']"));
  await page.clock.fastForward(STALL_TIMEOUT_MS / 3);
  await expect(page.locator(".splash")).toBeVisible();
  await advanceClockUntilVisible(page, gamePage.alert);
  await expect(gamePage.alert).toContainText("site.json did not arrive in time");
  await expect(page.locator(".featured")).toBeVisible();
  site.responseOverrides = [];
  await gamePage.getButton("Retry").click();
  await expect(page).toHaveTitle("Cubes");
});

test("a stalled engine download in the worker is reported, and can be retried", async ({ page, site, gamePage }) => {
  // Playwright cannot fake a worker's clock.
  site.files["worker.js"] = (script) => script.replace("15e3", "500");
  site.responseOverrides = [[/xenoboard-engine/, sendHalfBody]];
  await gamePage.openGame("superial", { seats: "bot1,human" });
  await expect(gamePage.alert).toContainText("computer");
  Object.assign(site, { files: {}, responseOverrides: [] });
  await page.getByRole("button", { name: /Try again|Retry/ }).click();
  await gamePage.expectMoveCount(1);
});

for (const [url, file, readySelector] of [
  ["index.html#/studio/embed", /games\.json/, "#element"],
  ["index.html#/studio", /studio\.js/, ".tab select"],
]) {
  test(`${url} reports a stall, and Retry opens it`, async ({ page, site, gamePage }) => {
    await openStalled(page, site, url, file, sendNothing);
    await advanceClockUntilVisible(page, gamePage.alert);
    await expect(gamePage.alert).toContainText("did not arrive in time");
    site.responseOverrides = [];
    await gamePage.getButton("Retry").click();
    await expect(page.locator(readySelector)).not.toHaveValue("");
  });
}
