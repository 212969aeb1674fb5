import { PHONE, expect, test } from "../../support/game-page.js";

const openPosition = (gamePage, position, params) => gamePage.openGame("superial", { position, ...params });

test("a dragged pusher captures what it pushes onto its colour", async ({ gamePage }) => {
  await openPosition(gamePage, "a2=1O b2=2H f6=2O");
  await gamePage.dragPointer("a2", "b2");
  await gamePage.getChoice("X").click();
  await gamePage.expectMoves(["a2xb2=X"]);
  await gamePage.expectCellLabel("c2", "White hopper");
  await expect(gamePage.status).toContainText("Black hopper on c2 is captured");
});

test("of two hops to the same square, the player picks one", async ({ gamePage }) => {
  await openPosition(gamePage, "c3=1H c4=2O d3=2O f6=2O");
  await gamePage.clickCells("c3", "d4");
  await expect(gamePage.prompt).toContainText("Choose what to hop over");
  await gamePage.clickCells("d3");
  await gamePage.getChoice("stop").click();
  await gamePage.expectMoves(["c3^d3xd4"]);
  await gamePage.expectCellLabel("c4", "Black pusher");
});

test("a partial chain can be cancelled", async ({ gamePage }) => {
  await openPosition(gamePage, "c3=1H c4=2O d5=2O f6=2O");
  await gamePage.clickCells("c3", "c5");
  await gamePage.expectCellLabel("c4", "White pusher");
  await gamePage.getChoice("cancel").click();
  await gamePage.expectCellLabel("c4", "Black pusher");
  await gamePage.expectCellLabel("c3", "White hopper");
  await gamePage.expectMoves([]);
});

test("a slash across the edge is played by keyboard alone", async ({ gamePage }) => {
  await openPosition(gamePage, "a2=1X f3=2O c5=2O");
  await gamePage.getCell("a1").focus();
  await gamePage.pressKeys("ArrowUp", "Enter");
  await expect(gamePage.root.locator('.board [href="#cube-portal"]').first()).toBeAttached();
  await gamePage.pressKeys(
    "ArrowUp",
    "ArrowUp",
    "ArrowRight",
    "ArrowRight",
    "ArrowRight",
    "ArrowRight",
    "Space",
    "c",
    "Enter",
  );
  await gamePage.expectMoves(["a2xe4"]);
  await expect(gamePage.status).toContainText("White slasher a2 to e4, across the edge");
  await expect(gamePage.getCell("e4")).toBeFocused();
});

test("a throw rolls three dice, and undo cannot roll them again", async ({ gamePage }) => {
  await gamePage.openGame("superial", { throws: "1" });
  await gamePage.getChoice("throw").click();
  await gamePage.expectMoveCount(2);
  const movesAfterThrow = await gamePage.getMoves();
  const [, file, rank] = /^dice:(\d),(\d),\d$/.exec(movesAfterThrow[1]);
  await expect(gamePage.status).toContainText(`The dice give ${" abcdef"[file]}${rank}`);
  await expect(gamePage.root.locator(".die")).toHaveCount(3);
  await gamePage.getButton("Undo").click();
  await gamePage.expectMoves([]);
  await gamePage.getChoice("throw").click();
  await gamePage.expectMoves(movesAfterThrow);
  await gamePage.typeMoves("resign");
  await expect(gamePage.result).toContainText("Assisted");
});

test("in a four-player game, three bots move in turn", async ({ gamePage }) => {
  await gamePage.openGame("superial", { players: "4", seats: "human,bot1,bot2,bot3" });
  await gamePage.clickCells("d1", "c1");
  await gamePage.getChoice("stop").click();
  await gamePage.expectMoveCount(4);
  await expect(gamePage.prompt).toContainText("Your turn");
});

test("the last capture ends the game, and a rematch swaps sides", async ({ gamePage }) => {
  await openPosition(gamePage, "a2=1O b2=2O", { seats: "human,bot1" });
  await gamePage.dragPointer("a2", "b2");
  await expect(gamePage.result).toContainText("You won");
  await expect(gamePage.result).toContainText("Every cube");
  await gamePage.selectMenuItem("Swap sides and play");
  await expect(gamePage.root.locator(".seat", { hasText: "Black" })).toContainText("You");
});

test("bots play a whole game", async ({ gamePage }) => {
  await gamePage.openSeededGame("superial", { seats: "bot3,bot1" });
  await expect(gamePage.result).toBeVisible({ timeout: 100_000 });
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("a hop chain is tapped out hop by hop", async ({ gamePage }) => {
    await openPosition(gamePage, "c3=1H c4=2O d5=2O f6=2O");
    await gamePage.tapCells("c3", "c5", "e5");
    await gamePage.getChoice("O").tap();
    await gamePage.expectMoves(["c3^c4xc5^d5xe5=O"]);
  });

  test("a slasher is dragged across the edge by a finger", async ({ gamePage }) => {
    await openPosition(gamePage, "a2=1X c5=2O");
    await gamePage.swipeFromCell("a2", "f3");
    await gamePage.expectMoves(["a2-f3"]);
  });
});
