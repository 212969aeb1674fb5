// The home page, the opponent ladder, and font loading.
import { readFileSync } from "node:fs";
import { gameIds } from "../../support/games.js";
import { expect, expectAccessible, test } from "../../support/hosting.js";

const MAX_LENGTH_CONFIG = {
  title: "The Wonderful World of Superial Chess and Many Other Games from a Distant Future",
  tagline: "Games from the novel. ".repeat(13),
  links: Array(8).fill({ label: "Buy the cubes, the novel and everything else from the shop", url: "https://a.test/" }),
};
const NOON = new Date("2027-01-10T12:00Z");
const TODAY_EPOCH_DAY = Math.floor(NOON / 86_400_000);

test.use({ timezoneId: "UTC" });

const getGameCard = (page, game) => page.locator(".game", { has: page.locator(`[data-play=${game}]`) });
const getPauseButton = (page) => page.getByRole("button", { name: "Pause the demonstration" });
const getVisibleDemoFrames = (page) =>
  page
    .locator(".demo-frames > :not([display])")
    .evaluateAll((elements) => elements.map((element) => element.innerHTML));

/** Imports a backup that holds these lines of progress. */
async function importProgress(page, lines) {
  await page.goto("#/saved");
  const buffer = Buffer.from(lines.map((line) => `% Xenoboard progress ${line}\n`).join(""));
  await page.getByLabel("Import a file").setInputFiles({ name: "games.txt", mimeType: "text/plain", buffer });
  await expect(page.getByRole("status")).toContainText("progress is brought up to date");
}

for (const [width, height] of [
  [390, 664],
  [664, 390],
]) {
  test(`at ${width}×${height} the first Play is in the viewport, for every featured game`, async ({ page, site }) => {
    await page.setViewportSize({ width, height });
    for (const config of [{}, ...gameIds.map((featured) => ({ ...MAX_LENGTH_CONFIG, featured }))]) {
      site.files["site.json"] = JSON.stringify(config);
      await page.goto("");
      await expect(page.locator("[data-play]").first()).toBeInViewport({ ratio: 1 });
      const listTruncatedTexts = (elements) =>
        elements.filter((element) => element.scrollWidth > element.clientWidth).map((element) => element.textContent);
      expect(await page.locator("html, h1, h2, .ways, .ways a").evaluateAll(listTruncatedTexts)).toEqual([]);
      // Play has its own row, and the other links share a second row.
      const countRows = (elements) =>
        elements.map((actionList) => new Set([...actionList.children].map((element) => element.offsetTop)).size);
      expect(await page.locator(".games .ways").evaluateAll(countRows)).toEqual(gameIds.slice(1).map(() => 2));
    }
  });
}

test("each game has one Play, and a first game in another preset also offers the default preset", async ({
  page,
  gamePage,
}) => {
  await page.goto("");
  for (const game of gameIds) {
    await expect(page.locator(`[data-play=${game}]`)).toHaveAttribute("href", /bot1\b.*guide=on/);
  }
  await expect(page.locator("[data-play=superial]")).toHaveAttribute("href", /throws=2/);
  await expect(getGameCard(page, "superial")).toContainText("With dice");
  const presetUrls = await page.locator(".other-preset a").evaluateAll((links) => links.map((link) => link.hash));
  expect(presetUrls).toContain("#/play/superial?seats=human,bot1&guide=on");
  for (const url of presetUrls) {
    await page.goto(url);
    await expect(gamePage.root.locator("[data-cell]").first()).toBeAttached();
  }
});

test("the featured game's demo runs without loading a game chunk, and can be paused", async ({ page, site }) => {
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await page.clock.install();
  site.files["site.json"] = '{"featured": "nuclear"}';
  await page.goto("");
  await page.waitForFunction(() =>
    document.getAnimations().some((animation) => animation.animationName === "slide-in"),
  );
  expect(
    site.requests.filter((path) => /demos|engine|nuclear\.wasm/.test(path) && path !== "demos/nuclear.svg"),
  ).toEqual([]);
  await getPauseButton(page).click();
  await expect(getPauseButton(page)).toHaveAttribute("aria-pressed", "true");
  const pausedFrames = await getVisibleDemoFrames(page);
  await page.clock.runFor(5000);
  expect(await getVisibleDemoFrames(page)).toEqual(pausedFrames);
  await expectAccessible(page);
  await getPauseButton(page).click();
  await expect.poll(() => getVisibleDemoFrames(page)).not.toEqual(pausedFrames);
  await page.locator("[data-play=nuclear]").click();
  await expect(page.locator(".demo-frames")).toHaveCount(0);
});

test("the featured game is a static image under prefers-reduced-motion", async ({ page }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await page.goto("", { waitUntil: "networkidle" });
  const thumbnail = page.locator(".featured img.thumbnail");
  await expect(thumbnail).toHaveCSS("opacity", "1");
  expect(await thumbnail.evaluate((image) => image.naturalWidth)).toBeGreaterThan(0);
  await expect(page.locator(".demo-frames, .pause")).toHaveCount(0);
});

test("a new user sees no zero counts, and imported progress shows on the cards and in the form", async ({ page }) => {
  await page.clock.setFixedTime(NOON);
  await page.goto("");
  await expect(page.locator(".daily")).toContainText("start a streak");
  await expect(page.locator(".home")).not.toContainText("0 of");
  await importProgress(page, [
    "wins:martian 1 1.2",
    "lesson:martian 11",
    "puzzles:martian 001",
    `days ${TODAY_EPOCH_DAY - 3}-${TODAY_EPOCH_DAY - 1}`,
  ]);
  await page.goto("#/");
  const [, stepCount, puzzleCount] = /^martian (\d+) (\d+)$/m.exec(readFileSync("dist/totals.txt", "utf8"));
  await expect(getGameCard(page, "martian")).toContainText(
    `2 of 12 beaten · 2 of ${stepCount} lesson steps · 1 of ${puzzleCount} puzzles`,
  );
  await expect(page.locator("[data-play=martian]")).toHaveText("Play Zib");
  await expect(page.locator(".daily")).toContainText("3-day streak. Play today");
  await expectAccessible(page);

  await getGameCard(page, "martian").getByRole("link", { name: "Options" }).click();
  const getOpponentButton = (name) => page.locator(".opponents").getByRole("button", { name });
  await expect(getOpponentButton(/beaten/i)).toHaveText([/Pip/, /Bloop/]);
  await expect(getOpponentButton(/Zib.*next/i)).toHaveAttribute("aria-pressed", "true");
  await getOpponentButton(/Omega/).click();
  await expect(page.getByRole("link", { name: "Start the game" })).toHaveAttribute("href", /seats=human,bot5$/);
  await expectAccessible(page);
});

test("a game or a lesson step that is finished begins a streak", async ({ page, gamePage }) => {
  await page.clock.setFixedTime(NOON);
  await gamePage.openGame("superial");
  await gamePage.typeMoves("resign");
  await expect(gamePage.result).toBeVisible();
  await page.clock.setFixedTime(+NOON + 86_400_000);
  await page.goto("#/learn/superial");
  await gamePage.getButton("Show me").click();
  await expect(page.locator(".learn .done").first()).toBeAttached();
  await page.goto("#/");
  await expect(page.locator(".daily")).toContainText("2-day streak, and today is done");
});

test("the form restores values stored by version 0.1.0, and an avatar assigns a seat to a bot", async ({ page }) => {
  await page.addInitScript(() => localStorage.setItem("xenoboard:/some/where/:form:superial", "human,human size=8"));
  await page.goto("#/new/superial");
  const startLink = page.getByRole("link", { name: "Start the game" });
  await expect(startLink).toHaveAttribute("href", "#/play/superial?seats=human,human&size=8");
  await expect(page.locator(".opponents [aria-pressed=true]")).toHaveCount(0);
  await page.getByRole("button", { name: /^Vela/ }).click();
  await expect(startLink).toHaveAttribute("href", "#/play/superial?seats=human,bot3&size=8");
});

test("the board is playable before the font loads, and the font causes no layout shift", async ({
  page,
  site,
  gamePage,
}) => {
  const deferredResponse = new Promise((resolve) =>
    site.responseOverrides.push([/woff2/, (response, body) => resolve(() => response.end(body))]),
  );
  await page.setViewportSize({ width: 390, height: 664 });
  await page.goto("#/play/superial?seats=human,human", { waitUntil: "commit" });
  await gamePage.clickCells("a2", "a3");
  await gamePage.getChoice("stop").click();
  await gamePage.expectMoveCount(1);
  const initialBox = await gamePage.getCell("a1").boundingBox();
  (await deferredResponse)();
  await page.waitForFunction(() => document.fonts.check('1em "Space Grotesk"'));
  expect(await gamePage.getCell("a1").boundingBox()).toEqual(initialBox);
});

test("the font is requested only after the wasm has loaded, and every page type uses it", async ({ page, site }) => {
  const deferredResponse = new Promise((resolve) =>
    site.responseOverrides.push([/site-.*wasm/, (response, body) => resolve(() => response.end(body))]),
  );
  const getFontStatuses = () =>
    [...document.fonts].filter((font) => font.family.includes("Grotesk")).map((font) => font.status);
  await page.goto("", { waitUntil: "commit" });
  await expect(page.locator("#icon-logo")).toBeAttached();
  await expect(page.locator(".splash")).toBeVisible();
  expect(site.requests.filter((path) => path.startsWith("fonts/"))).toEqual([]);
  site.responseOverrides = [];
  (await deferredResponse)();
  await expect.poll(() => page.evaluate(getFontStatuses)).toContain("loaded");
  for (const url of ["rules/superial.html", "index.html#/studio"]) {
    await page.goto(url);
    await expect.poll(() => page.evaluate(getFontStatuses)).toContain("loaded");
  }
});
