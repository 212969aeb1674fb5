// Board input, including regressions for bugs that players have reported on other sites.
import { PHONE, expect, test } from "../../support/game-page.js";

const getDragPreview = (gamePage) => gamePage.root.locator(".ghost use");

test("an illegal move reports its rule, and the message causes no layout shift", async ({ gamePage }) => {
  await gamePage.openGame("superial");
  const initialBox = await gamePage.getCell("a1").boundingBox();
  await gamePage.dragPointer("a2", "a4");
  await expect(gamePage.alert).toHaveText("A pusher steps one square up, down, left or right.");
  await gamePage.expectMoves([]);
  expect(await gamePage.getCell("a1").boundingBox()).toEqual(initialBox);
});

test("an opponent's piece can be inspected", async ({ gamePage }) => {
  await gamePage.openGame("superial", { position: "a2=1O c5=2X" });
  await gamePage.clickCells("c5");
  await expect(gamePage.root.locator(".inspected")).toContainText(/Black slasher.*jumps diagonally/);
});

test("pointer input hits the right cell after a scroll, a flip and a transform", async ({ gamePage, page }) => {
  await page.setViewportSize({ width: 500, height: 520 });
  await gamePage.openGame("superial");
  await gamePage.selectMenuItem("Flip the board");
  await gamePage.waitForPressGuard();
  await page.evaluate(() => {
    document.querySelector("main").style.transform = "translate(17px, 31px) scale(0.8)";
    scrollTo(0, 90);
  });
  await gamePage.dragPointer("a2", "a3");
  await gamePage.getChoice("H").click();
  await gamePage.expectMoves(["a2-a3=H"]);
});

test("a change of position ends a drag", async ({ gamePage, page }) => {
  await gamePage.openGame("superial");
  await gamePage.typeMoves("a2-a3");
  await gamePage.dragPointer("a5", "a4", { release: false });
  await expect(getDragPreview(gamePage)).toHaveCount(1);
  await gamePage.getButton("Undo").dispatchEvent("click");
  await expect(getDragPreview(gamePage)).toHaveCount(0);
  await page.mouse.up();
  await gamePage.expectMoves([]);
});

test("undo, redo and stepping through the moves", async ({ gamePage }) => {
  await gamePage.openGame("superial");
  await gamePage.typeMoves("a2-a3", "a5-a4");
  await gamePage.getButton("Undo").click();
  await gamePage.expectMoves(["a2-a3"]);
  await gamePage.getButton("Redo").click();
  await gamePage.expectMoves(["a2-a3", "a5-a4"]);
  await gamePage.root.locator('[data-move="a2-a3"]').click();
  await gamePage.expectCellLabel("a4", "empty");
  await gamePage.getButton("Back").click();
  await gamePage.expectCellLabel("a3", "empty");
  await gamePage.getButton("Back to the game").click();
  await gamePage.expectCellLabel("a4", "Black pusher");
});

test("resigning needs confirmation, and can be undone", async ({ gamePage }) => {
  await gamePage.openGame("superial");
  await gamePage.selectMenuItem("Resign");
  await gamePage.getButton("Yes, resign").click();
  await expect(gamePage.result).toContainText("Black wins");
  await gamePage.getButton("Undo").click();
  await expect(gamePage.result).toHaveCount(0);
});

test("in tabletop mode the prompt faces the player to move", async ({ gamePage, page }) => {
  await page.setViewportSize({ width: 820, height: 1180 });
  await gamePage.openGame("superial");
  await gamePage.selectMenuItem("Lay the device flat");
  await page.evaluate(() => scrollTo(0, 0));
  const initialBox = await gamePage.getCell("a6").boundingBox();
  await gamePage.clickCells("a2", "a3");
  await gamePage.getChoice("stop").click();
  await expect(gamePage.root.locator(".dock")).toHaveCSS("rotate", "180deg");
  expect((await gamePage.prompt.boundingBox()).y).toBeLessThan(initialBox.y);
  expect(await gamePage.getCell("a6").boundingBox()).toEqual(initialBox);
});

for (const [width, height] of [
  [390, 844],
  [820, 1180],
  [1280, 720],
  [844, 390],
]) {
  test(`the board, prompt and choices are in the viewport at ${width}×${height}`, async ({ gamePage, page }) => {
    await page.setViewportSize({ width, height });
    await gamePage.openGame("superial", { throws: "1" });
    await gamePage.clickCells("a2", "a3");
    for (const locator of [
      gamePage.getCell("a1"),
      gamePage.getCell("f6"),
      gamePage.prompt,
      gamePage.getChoice("X"),
      gamePage.getChoice("cancel"),
    ]) {
      await expect(locator).toBeInViewport({ ratio: 0.99 });
    }
    expect(await page.evaluate(() => [scrollY, document.documentElement.scrollWidth])).toEqual([0, width]);
  });
}

test.describe("with motion", () => {
  test.use({ contextOptions: { reducedMotion: "no-preference" } });

  test("a push slides, and then the captured cube tumbles", async ({ gamePage, page }) => {
    await gamePage.openGame("superial", { position: "a2=1O b2=2H f6=2O" });
    await page.evaluate(() => {
      const pieces = document.querySelector(".piece-layer");
      const recordAnimations = () =>
        window.animationNames.push(
          ...pieces.getAnimations({ subtree: true }).map((animation) => animation.animationName),
        );
      window.animationNames = [];
      new MutationObserver(recordAnimations).observe(pieces, { childList: true });
    });
    await gamePage.clickCells("a2", "b2");
    await expect
      .poll(() => page.evaluate(() => window.animationNames))
      .toEqual(["slide-in", "slide-in", "flip-out", "flip-in"]);
  });
});

test.describe("by touch", () => {
  test.use({ ...PHONE, viewport: { width: 390, height: 600 } });
  const getScrollY = (page) => page.evaluate(() => scrollY);

  test("a movable piece never scrolls the page, and the rest of the board does", async ({ gamePage, page }) => {
    await gamePage.openGame("superial");
    await gamePage.swipeFromCell("a2", { x: 0, y: -120 });
    expect(await getScrollY(page)).toBe(0);
    await gamePage.swipeFromCell("d4", { x: 0, y: -120 });
    await expect.poll(() => getScrollY(page)).toBeGreaterThan(0);
  });

  test("a cancelled touch puts the piece back", async ({ gamePage }) => {
    await gamePage.openGame("superial");
    await gamePage.swipeFromCell("a2", "a3", { end: "touchCancel" });
    await expect(getDragPreview(gamePage)).toHaveCount(0);
    await gamePage.expectCellLabel("a2", "White pusher");
    await gamePage.expectCellLabel("a3", "empty");
  });
});

test("a dragged piece stays under the pointer, on a flipped board too", async ({ gamePage }) => {
  await gamePage.openGame("martian");
  for (const flipCount of [0, 1]) {
    if (flipCount) await gamePage.selectMenuItem("Flip the board");
    await gamePage.dragPointer("b3", "d6", { release: false });
    const [pieceCenter, pointerPosition] = await Promise.all(
      [gamePage.root.locator(".ghost > g"), gamePage.getCell("d6")].map(gamePage.getCenter),
    );
    expect(Math.hypot(pieceCenter.x - pointerPosition.x, pieceCenter.y - pointerPosition.y)).toBeLessThan(15);
    await gamePage.page.mouse.up();
  }
});
