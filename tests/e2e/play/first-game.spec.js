// A new user's first game, at the usable viewport size of a phone.
import { readFileSync } from "node:fs";
import { gameIds } from "../../support/games.js";
import { SMALL_PHONE, expect, test } from "../../support/game-page.js";

test.use(SMALL_PHONE);

const getBoundingBoxes = (locator) =>
  locator.evaluateAll((elements) => elements.map((element) => element.getBoundingClientRect().toJSON()));
const isOverlapping = (a, b) =>
  Math.min(a.right, b.right) - Math.max(a.left, b.left) > 2 &&
  Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 2;
const getCellWidth = async (gamePage, name) => (await gamePage.getCell(name).boundingBox()).width;

async function expectAllInViewport(gamePage) {
  const selector = ".goal-line, .board, .prompt, [data-choice], .toolbar .control, .tip";
  for (const locator of await gamePage.root.locator(selector).all())
    await expect(locator).toBeInViewport({ ratio: 0.98 });
  expect(await gamePage.page.evaluate("[scrollY, document.documentElement.scrollWidth]")).toEqual([0, 390]);
}

for (const game of gameIds) {
  test(`one tap starts a guided game of ${game}, which fits the screen`, async ({ gamePage, page }) => {
    await page.goto("");
    await page.locator(`[data-play="${game}"]`).tap();
    await expect(page.locator("[aria-live] .tip")).toBeVisible();
    await expect(page.locator(".goal-line")).toHaveText(/Goal: .{12}/);
    await expect(page.locator(".toolbar .control")).toHaveText(["Hint", "Undo", "Threats", "Rules", "Menu"]);
    await gamePage.waitForPressGuard();
    await expectAllInViewport(gamePage);
    const cells = await getBoundingBoxes(page.locator("[data-cell]"));
    const getExtent = (startEdge, endEdge) =>
      Math.max(...cells.map((box) => box[endEdge])) - Math.min(...cells.map((box) => box[startEdge]));
    expect(Math.max(getExtent("left", "right"), getExtent("top", "bottom"))).toBeGreaterThanOrEqual(350);

    // The choices of a partial move also fit, and a tap zooms in on small cells.
    if (await gamePage.getChoice("ready").count()) await gamePage.getChoice("ready").tap();
    await page.locator(".cells .movable, .cells .target").first().tap();
    await expect
      .poll(async () => (await getBoundingBoxes(page.locator("[data-cell]")))[0].width)
      .toBeGreaterThanOrEqual(32);
    await expectAllInViewport(gamePage);
  });
}

test("choices and tips open beside the piece, and hide no target", async ({ gamePage, page }) => {
  await gamePage.openGame("superial", { seats: "human,bot1", guide: "on", position: "b2=1X c3=2O e5=2H a5=2O" });
  await expect(page.locator(".tip")).toBeVisible();
  await gamePage.tapCells("b2", "d4");
  await expect(gamePage.getChoice("stop")).toBeVisible();
  await expect(async () => {
    const [[pieceBox], [choicesBox]] = [
      await getBoundingBoxes(gamePage.getCell("d4")),
      await getBoundingBoxes(page.locator(".callout.choices")),
    ];
    const getGap = (startEdge, endEdge) =>
      Math.max(0, pieceBox[startEdge] - choicesBox[endEdge], choicesBox[startEdge] - pieceBox[endEdge]);
    expect(getGap("left", "right") + getGap("top", "bottom")).toBeLessThan(2.2 * pieceBox.width);
    const uncoveredBoxes = [pieceBox, ...(await getBoundingBoxes(page.locator(".cells .target")))];
    for (const calloutBox of await getBoundingBoxes(page.locator(".callout:not(.is-empty)")))
      expect(uncoveredBoxes.filter((cell) => isOverlapping(cell, calloutBox))).toEqual([]);
  }).toPass();
});

test("tips stay off once they are turned off, until the menu turns them on", async ({ gamePage, page }) => {
  await gamePage.openGame("superial", { seats: "human,bot1", guide: "on" });
  const firstTip = await page.locator(".tip").innerText();
  await gamePage.getButton("No more tips").tap();
  await gamePage.openGame("martian", { seats: "human,bot1", guide: "on" });
  await gamePage.openGame("superial", { seats: "human,bot1", guide: "on" });
  await gamePage.selectMenuItem("Turn tips on");
  await expect(page.locator(".tip")).toHaveText(firstTip);
});

test("a blunder prompts an undo, in an embed too", async ({ gamePage, page }) => {
  const position = "turn=1 e1=1K d1=1Q a2=1P e8=2K g6=2P h7=2P a8=2R";
  await page.goto(`#/embed/nuclear?${new URLSearchParams({ pawns: "inert", guide: "on", position })}`);
  await gamePage.tapCells("d1", "h5");
  await expect(page.locator(".blunder-warning")).toContainText("That loses your queen. Take it back?");
  await expect(gamePage.getButton("Take it back")).toBeInViewport({ ratio: 1 });
  await gamePage.getButton("Take it back").tap();
  await gamePage.expectMoves([]);
});

test("an embed shows tips to a new user, unless guide=off", async ({ gamePage, page }) => {
  await page.goto("#/embed/superial?guide=off");
  await gamePage.getButton("Menu").tap();
  await expect(gamePage.getButton("Turn tips on")).toBeVisible();
  await page.goto("?again#/embed/superial");
  await expect(page.locator(".tip")).toBeVisible();
  await page.goto("?bad#/embed/superial?guide=maybe");
  await expect(gamePage.alert).toContainText('guide cannot be "maybe"');
});

test("threatened pieces are marked by default, and not once that is turned off", async ({ gamePage, page }) => {
  await gamePage.openGame("superial", { position: "c3=1O a1=1O d4=2X" });
  await gamePage.expectCellLabel("c3", "in danger");
  await gamePage.getButton("Threats").tap();
  await page.reload();
  await expect(gamePage.getButton("Threats")).toHaveAttribute("aria-pressed", "false");
  await expect(page.locator(".board .threat")).toHaveCount(0);
});

test("a large board zooms by pinch, and pans to the move", async ({ gamePage, page }) => {
  await gamePage.openGame("colonization", { seats: Array(12).fill("human") });
  await gamePage.typeMoves(..."a1 p16 c5 e5 g5 i5 k5 c9 e9 g9 i9 k9".split(" ").map((cell) => `P@${cell}`));
  await page.evaluate("scrollTo(0, 0)");
  const [initialCellWidth, boardCenter] = [
    await getCellWidth(gamePage, "a1"),
    await gamePage.getCenter(page.locator(".board")),
  ];
  const cdpSession = await page.context().newCDPSession(page);
  const getTouchPoints = (spread) =>
    [-1, 1].map((direction, id) => ({ x: boardCenter.x + direction * spread, y: boardCenter.y, id }));
  await cdpSession.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: getTouchPoints(40) });
  for (const spread of [60, 80, 100])
    await cdpSession.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: getTouchPoints(spread) });
  await cdpSession.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await expect.poll(async () => Math.round((10 * (await getCellWidth(gamePage, "a1"))) / initialCellWidth)).toBe(25);
  for (let turn = 0; turn < 2; turn++) {
    await gamePage.getChoice("pass").tap();
    await gamePage.waitForPressGuard();
    await expect(page.locator(".cells .movable").first()).toBeInViewport({ ratio: 1 });
  }
  await gamePage.getButton("Zoom").tap();
  await expect.poll(() => getCellWidth(gamePage, "a1")).toBeCloseTo(initialCellWidth);
});

test("a win shows the result and the decisive move, exports an image, and offers the next opponent", async ({
  gamePage,
  page,
}) => {
  await gamePage.openGame("superial", { seats: "human,bot1", guide: "on", position: "b3=1X c4=2O" });
  await gamePage.tapCells("b3", "d5");
  await expect(gamePage.result).toContainText("You won");
  await expect(page.locator(".decisive-turn")).toContainText(/Move 1 decided it.*slasher/);
  for (const selector of [".board", ".result"]) await expect(page.locator(selector)).toBeInViewport({ ratio: 0.99 });
  const downloadPromise = page.waitForEvent("download");
  await gamePage.getButton("Picture").tap();
  const png = readFileSync(await (await downloadPromise).path());
  expect([png.readUInt32BE(16), png.readUInt32BE(20)]).toEqual([1200, 630]);
  await gamePage.getButton("Next opponent: Bloop").tap();
  await expect(page.locator(".seats")).toContainText("Bloop");
  await gamePage.expectMoves([]);
});

test("the move list shows descriptions, and keeps the tokens in data-move", async ({ gamePage, page }) => {
  await gamePage.openGame("superial");
  await gamePage.typeMoves("a2-a3=X");
  await expect(page.locator('[data-move="a2-a3=X"]')).toHaveText(/Pusher a2.a3.*slasher/);
});

test("on a phone in landscape, the board fills the height", async ({ gamePage, page }) => {
  await page.setViewportSize({ width: 664, height: 390 });
  await gamePage.openGame("superial");
  expect((await page.locator(".board").boundingBox()).width).toBeGreaterThanOrEqual(350);
  for (const selector of [".board", ".prompt", ".toolbar"])
    await expect(page.locator(selector)).toBeInViewport({ ratio: 0.99 });
});
