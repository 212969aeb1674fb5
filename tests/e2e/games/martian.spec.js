import { test, expect, PHONE } from "../../support/game-page.js";

const FIVE_PLAYER_PARAMS = { players: "5", seats: "human,human,human,human,human" };
const CORNER_PAWNS = "a11=P b11=P c11=P d11=P e11=P";

test("a queen is dragged across the centre of a wedge board, and changes owner", async ({ gamePage }) => {
  await gamePage.openGame("martian", { ...FIVE_PLAYER_PARAMS, position: `a33=Q d22=D ${CORNER_PAWNS}` });
  await gamePage.dragPointer("a33", "d22");
  await gamePage.expectMoves(["a33xd22"]);
  await gamePage.expectCellLabel("d22", "queen.*Northeast's zone");
  await expect(gamePage.status).toContainText("South scores 2");
});

test("a field promotion merges a drone and a pawn into a queen", async ({ gamePage }) => {
  await gamePage.openGame("martian", { position: "b1=D b3=P d1=P a8=Q" });
  await gamePage.clickCells("b1");
  await expect(gamePage.prompt).toContainText("merge");
  await gamePage.clickCells("b3");
  await gamePage.expectMoves(["b1-b3"]);
  await gamePage.expectCellLabel("b3", "queen");
  await gamePage.expectCellLabel("b1", "empty");
});

test("a crossing cannot be undone, and the page says why", async ({ gamePage, page }) => {
  await gamePage.openGame("martian");
  await gamePage.clickCells("d3", "d5", "d5", "d3");
  await expect(page.getByText("No undo").first()).toBeVisible();
  await gamePage.expectMoves(["d3-d5"]);
});

test("once play stalls the clock is a button, and ends the game after seven quiet moves", async ({ gamePage }) => {
  await gamePage.openGame("martian", { position: "captured=P, quiet=12 a1=D a8=D" });
  await gamePage.getChoice("clock").click();
  await expect(gamePage.getChoice("clock")).toHaveCount(0);
  await gamePage.typeMoves("a1-a2", "a8-a7", "a2-a1", "a7-a8", "a1-a2", "a8-a7", "a2-a1");
  await expect(gamePage.result).toContainText("countdown has run out");
});

test("bots finish a game", async ({ gamePage }) => {
  await gamePage.openSeededGame("martian", { seats: "bot1,bot3", position: "clock=7 b3=P c3=D d2=Q c6=P b6=D a7=Q" });
  await expect(gamePage.result).toBeVisible({ timeout: 25_000 });
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("a pawn crosses the centre, but not into a neighbour's zone", async ({ gamePage }) => {
    await gamePage.openGame("martian", { ...FIVE_PLAYER_PARAMS, position: `a44=P ${CORNER_PAWNS}` });
    await gamePage.tapCells("a44", "b44");
    await gamePage.expectMoves([]);
    await gamePage.swipeFromCell("a44", "c44");
    await gamePage.expectMoves(["a44-c44"]);
  });
});
