// Each click or tap triggers one action, and its feedback appears in the viewport.
import { SMALL_PHONE, expect, test } from "../../support/game-page.js";

const PINNED_POSITION = "e1=1K e2=1N e7=2R e8=2K a2=1P";

test("a right click cancels the drag of a piece or card", async ({ gamePage, page }) => {
  const position = "planets=earth,pluto phase=card cards=hippo,ring c3=1P f6=2P";
  for (const [game, params, from, to] of [
    ["superial", {}, "a2", "a3"],
    ["alien-checkers", { position }, gamePage.getChoice("hippo"), "f6"],
  ]) {
    await page.goto("about:blank");
    await gamePage.openGame(game, params);
    await gamePage.dragPointer(from, to, { release: false });
    await expect(gamePage.getChoice("cancel")).toBeVisible();
    await page.mouse.down({ button: "right" });
    await page.mouse.up({ button: "right" });
    await page.mouse.up();
    await expect(gamePage.getChoice("cancel")).toHaveCount(0);
    await gamePage.expectMoves([]);
  }
});

test.describe("on a phone", () => {
  test.use(SMALL_PHONE);

  /** Pauses the page's clock, so that the taps are 150 ms apart on any machine. */
  async function doubleTap(gamePage, target) {
    await target.tap({ trial: true });
    const { x, y } = await gamePage.getCenter(target);
    await gamePage.page.clock.pauseAt((await gamePage.page.evaluate("Date.now()")) + 5_000);
    await gamePage.page.touchscreen.tap(x, y);
    await gamePage.page.clock.runFor(150);
    await gamePage.page.touchscreen.tap(x + 4, y + 3);
    await gamePage.page.clock.resume();
  }

  test("the second tap of a double tap does not activate a button that moves under it", async ({ gamePage, page }) => {
    await page.clock.install();
    await gamePage.openGame("superial", { throws: "1" });
    await gamePage.tapCells("a2");
    await doubleTap(gamePage, gamePage.getChoice("cancel"));
    await gamePage.typeMoves("a2-a3");
    await gamePage.expectMoves(["a2-a3"]);
    await gamePage.openGame("colonization", { players: "2", position: "b2=1P g7=2P" });
    await doubleTap(gamePage, gamePage.getChoice("pass"));
    await gamePage.expectMoves(["pass"]);
    await gamePage.getButton("Menu").tap();
    await doubleTap(gamePage, gamePage.getButton("Add a player"));
    await gamePage.expectMoves(["pass", "join"]);
    await doubleTap(gamePage, gamePage.getButton("Undo"));
    await gamePage.expectMoves([]);
    await page.goto("#/saved");
    await doubleTap(gamePage, gamePage.getButton("Delete").first());
    await expect(page.locator(".library li")).toHaveCount(1);
  });

  test("a long press on a target plays it", async ({ gamePage, page }) => {
    await gamePage.openGame("nuclear", { position: "e1=1K d1=1Q d7=2P h8=2K" });
    await gamePage.tapCells("d1");
    const [cdpSession, point] = [
      await page.context().newCDPSession(page),
      await gamePage.getCenter(gamePage.getCell("d7")),
    ];
    await cdpSession.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [point] });
    await page.waitForTimeout(700);
    await cdpSession.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await gamePage.expectMoveCount(1);
  });

  test("a pinned piece reports why it cannot move, and does not scroll the page", async ({ gamePage, page }) => {
    await gamePage.openGame("nuclear", { position: PINNED_POSITION });
    await gamePage.swipeFromCell("e2", "c3");
    await expect(gamePage.alert).toContainText(/king|check/);
    await expect(gamePage.alert).toBeInViewport({ ratio: 1 });
    expect(await page.evaluate("scrollY")).toBe(0);
  });

  test("feedback for an illegal move, a copied link and an invalid record is in the viewport", async ({
    gamePage,
    page,
    context,
  }) => {
    await context.grantPermissions(["clipboard-write"]);
    await gamePage.openGame("superpawn", { seats: "human,bot1" });
    await gamePage.getChoice("clear").tap();
    await gamePage.waitForPressGuard();
    await gamePage.getChoice("A1").tap();
    await gamePage.waitForPressGuard();
    await gamePage.tapCells("c7");
    await expect(gamePage.alert).toBeInViewport({ ratio: 1 });
    await gamePage.openGame("alien-checkers", { seats: "link,human" });
    await gamePage.getButton("Copy link").tap();
    await expect(page.getByText("Copied.")).toBeInViewport({ ratio: 1 });
    await page.goto("#/import");
    await page.getByRole("textbox", { name: "Record" }).fill("1. e4 e5 2. Ke3");
    await gamePage.getButton("Import").tap();
    await expect(gamePage.alert).toBeInViewport({ ratio: 1 });
  });
});
