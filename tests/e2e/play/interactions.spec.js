// Interactions between features.
import { OnlinePeer } from "../../support/online-peer.js";
import { expect, openAndPrecache } from "../../support/hosting.js";
import { startOnlineGame, test } from "../../support/online.js";
import { SMALL_PHONE, GamePage } from "../../support/game-page.js";
import { publishUpdate, updateServiceWorker } from "../../support/updates.js";

const DUEL_VARIANT = { id: "duel", name: "The Duel", game: "superial", options: "size=7x6 blocked=d3-d4 take=6" };
const getEngineLines = (page) => page.locator(".engine .engine-lines button");

function simulateFullStorage() {
  Storage.prototype.setItem = () => {
    throw new DOMException("full", "QuotaExceededError");
  };
}

test("an online game with clocks survives a site update, a second tab and a server outage", async ({
  createPeer,
  site,
}) => {
  const [hostPeer, guestPeer] = await startOnlineGame(createPeer, "superial", { time: "10+5" }, undefined, {
    serviceWorkers: "allow",
  });
  await openAndPrecache(hostPeer.page, hostPeer.page.url());
  await hostPeer.typeMoves("c2-c3");
  await guestPeer.expectMoves(["c2-c3"]);
  await publishUpdate(site);
  expect(await updateServiceWorker(hostPeer.page)).toBe("activated");
  await guestPeer.typeMoves("b6-a6");
  await hostPeer.expectMoves(["c2-c3", "b6-a6"]);

  site.isOffline = true;
  const secondTab = new OnlinePeer(await hostPeer.page.context().newPage());
  await secondTab.page.goto(hostPeer.page.url());
  await expect(secondTab.page.locator("body.later")).toBeAttached();
  await secondTab.expectMoves(["c2-c3", "b6-a6"]);
  await secondTab.typeMoves("a2-a3");
  for (const peer of [hostPeer, guestPeer]) await peer.expectMoves(["c2-c3", "b6-a6", "a2-a3"]);
  await expect(guestPeer.page.locator(".running .clock")).toHaveText(/^(9|10):\d\d$/);
});

test("an online game continues with storage full, and warns that it is not saved", async ({ createPeer }) => {
  const [hostPeer, guestPeer] = await startOnlineGame(createPeer, "superial");
  await hostPeer.page.evaluate(simulateFullStorage);
  await hostPeer.typeMoves("c2-c3");
  await guestPeer.expectMoves(["c2-c3"]);
  await expect(hostPeer.roomStatus).toContainText("cannot save the game");
  await guestPeer.typeMoves("b6-a6");
  await hostPeer.page.reload();
  await hostPeer.expectMoves(["c2-c3", "b6-a6"]);
});

test("a translated online game keeps updating its text, and can be analysed once it is over", async ({
  createPeer,
}) => {
  const [hostPeer, guestPeer] = await startOnlineGame(createPeer, "superial", { time: "10+5" });
  await hostPeer.simulateTranslation();
  await hostPeer.typeMoves("c2-c3");
  await expect(hostPeer.deliveryStatus).toHaveText("Sent");
  await guestPeer.expectMoves(["c2-c3"]);
  await hostPeer.simulateTranslation();
  await guestPeer.typeMoves("b6-a6");
  await expect(hostPeer.prompt).toContainText("Your turn");
  await hostPeer.simulateTranslation();
  await guestPeer.selectMenuItem("Resign");
  await guestPeer.getButton("Yes, resign").click();
  await expect(hostPeer.result).toContainText("You won");
  await hostPeer.selectMenuItem("Analyse");
  await expect(getEngineLines(hostPeer.page).first()).toBeVisible();
  await hostPeer.page.goBack();
  await expect(hostPeer.result).toContainText("You won");
});

test.describe("offline", () => {
  test.use({ serviceWorkers: "allow" });

  test("a variant's strong bot, analysis, the lab and a puzzle all work", async ({ page, site, gamePage }) => {
    site.files["site.json"] = JSON.stringify({ variants: [DUEL_VARIANT] });
    await openAndPrecache(page);
    site.isOffline = true;
    await page.reload();
    await page.goto("#/variant/duel?seats=bot3,human&time=5&guide=on");
    await expect(gamePage.prompt).toContainText("Your turn");
    await page.goto("#/analyse/superial");
    await expect(getEngineLines(page).first()).toBeVisible();
    await page.goto("#/lab/duel?games=2&seats=bot3");
    await expect(page.locator("[data-report]")).toBeVisible();
    await page.goto("#/puzzles/superial");
    await expect(gamePage.getCell("a1")).toBeVisible();
    await expect(gamePage.alert).toHaveCount(0);
  });
});

test("analysis continues with storage full or the page translated", async ({ page, gamePage }) => {
  await page.goto("#/analyse/superial");
  await expect(getEngineLines(page).first()).toBeVisible();
  await page.evaluate(simulateFullStorage);
  for (const token of ["c2-c3", "b6-a6"]) {
    await gamePage.simulateTranslation();
    await gamePage.typeMoves(token);
  }
  await gamePage.expectMoves(["c2-c3", "b6-a6"]);
  await expect(gamePage.alert.first()).toContainText(/storage|saved/);
  await gamePage.simulateTranslation();
  await gamePage.pressKeys("Escape");
  await page.locator("[data-move]").first().click();
  await expect(gamePage.prompt).toContainText("Black");
});

test("stepping in analysis is announced, and the current step survives a reload", async ({ page, gamePage }) => {
  const stepIndicator = page.locator(".toolbar [aria-live]");
  await page.goto("#/analyse/superial");
  await gamePage.typeMoves("c2-c3", "b6-a6");
  await expect(stepIndicator).toHaveText("Step 2");
  await gamePage.getButton("Back").click();
  await expect(stepIndicator).toHaveText("Step 1");
  await page.reload();
  await expect(stepIndicator).toHaveText("Step 1");
  await gamePage.expectMoves(["c2-c3", "b6-a6"]);
});

test("a wasm trap is reported, and Retry restores the game", async ({ createPeer }) => {
  const [hostPeer, guestPeer] = await startOnlineGame(createPeer, "superial");
  await hostPeer.typeMoves("c2-c3");
  await guestPeer.expectMoves(["c2-c3"]);
  await hostPeer.getButton("Menu").click();
  await hostPeer.page.evaluate(() => {
    Date.now = () => {
      throw new WebAssembly.RuntimeError("out of bounds memory access");
    };
  });
  await expect(hostPeer.alert).toContainText("This page has stopped working");
  await Promise.all([hostPeer.page.waitForEvent("load"), hostPeer.getButton("Retry").click()]);
  expect(hostPeer.errors.splice(0).join()).toContain("out of bounds");
  await guestPeer.typeMoves("b6-a6");
  await hostPeer.expectMoves(["c2-c3", "b6-a6"]);
});

test("a clock is consistent across two tabs", async ({ context, page, gamePage }) => {
  await gamePage.openGame("superial", { time: "5" });
  await gamePage.typeMoves("c2-c3", "b6-a6");
  const secondTab = new GamePage(await context.newPage());
  await secondTab.page.goto(page.url());
  await secondTab.typeMoves("a2-a3");
  await page.bringToFront();
  await gamePage.expectMoveCount(3);
  for (const openTab of [gamePage, secondTab]) await expect(openTab.root.locator(".running")).toContainText("Black");
});

test.describe("on a phone", () => {
  test.use(SMALL_PHONE);

  test("an embedded variant shows tips, and survives an orientation change and a reload", async ({
    hostPage,
    page,
    site,
  }) => {
    site.files["site.json"] = JSON.stringify({ variants: [DUEL_VARIANT] });
    await hostPage.openPost('<xeno-board game="duel"></xeno-board>');
    const gamePage = hostPage.getGamePage();
    await expect(gamePage.root.locator(".tip")).not.toContainText(/every cube/i);
    await page.setViewportSize({ width: 664, height: 390 });
    await gamePage.typeMoves("a2-a3");
    await gamePage.expectMoveCount(2);
    await page.reload();
    await gamePage.expectMoveCount(2);
  });
});

const GATE_VARIANT = {
  id: "gate",
  name: "The Black Gate",
  game: "superial",
  options: "take=1",
  position: "b3=1X c4=2O f6=2O",
};
const SITE_CONFIG = { games: ["superial"], variants: [GATE_VARIANT], looks: { superial: { side2: { name: "Moon" } } } };
const getHeading = (page) => page.getByRole("heading", { level: 1 });

test("a variant keeps its name, its goal and its start through the form, analysis and My games", async ({
  page,
  site,
  gamePage,
}) => {
  site.files["site.json"] = JSON.stringify(SITE_CONFIG);
  await page.goto("#/variant/gate?seats=human,human");
  await expect(page.locator(".seat").last()).toContainText("Moon");
  await expect(getHeading(page)).toHaveText(GATE_VARIANT.name);
  await gamePage.getButton("Rules").click();
  await expect(page.locator(".rules > :first-child")).toHaveText(/^The Black Gate is a variant.*first to take/);
  await gamePage.getButton("Close the rules").click();
  await gamePage.selectMenuItem("New game");
  await expect(page.getByRole("button", { name: GATE_VARIANT.name })).toHaveAttribute("aria-pressed", "true");
  await expect(page.locator(".tagline")).toContainText("first to take");
  await page.getByRole("link", { name: "Start the game" }).click();
  await gamePage.typeMoves("b3-a2");
  await gamePage.selectMenuItem("Analyse");
  await expect(page).toHaveTitle(/^Analysis of The Black Gate/);
  await expect(getHeading(page)).toHaveText(GATE_VARIANT.name);
  await page.goto("?#/saved");
  await expect(page.locator(".library h2")).toHaveText([/^The Black Gate/, /^The Black Gate/]);
});

test("on a phone, a win on a custom landing page is visible, and is listed in My games", async ({ page, site }) => {
  site.files["site.json"] = JSON.stringify({ ...SITE_CONFIG, page: { layout: "table", board: "gate" } });
  await page.setViewportSize(SMALL_PHONE.viewport);
  await page.goto("");
  const gamePage = new GamePage(page, page.frameLocator("xeno-board iframe"));
  await gamePage.clickCells("b3", "d5");
  await expect(gamePage.result).toContainText("You won");
  await expect(gamePage.result.locator("h2")).toBeInViewport();
  await page.getByRole("link", { name: "My games" }).click();
  await expect(page.locator(".library h2")).toHaveText(/^The Black Gate/);
});
