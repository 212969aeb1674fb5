import { test, expect, PHONE } from "../../support/game-page.js";

const CHAIN_REACTION_POSITION = "g1=1K f3=1N h2=1P e5=2P d6=2P c7=2P b8=2R c8=2Q h8=2K";
const getSprites = (page, id) => page.locator(`.board use[href="#${id}"]`);

test("hovering a capture previews its chain reaction, and playing it clears those squares", async ({
  page,
  gamePage,
}) => {
  await gamePage.openGame("nuclear", { position: CHAIN_REACTION_POSITION });
  await gamePage.clickCells("f3");
  await gamePage.getCell("e5").hover();
  await expect(getSprites(page, "nuclear-burst")).toHaveCount(3);
  await expect(getSprites(page, "nuclear-doomed")).toHaveCount(3);
  await gamePage.clickCells("e5");
  await gamePage.expectMoves(["f3xe5"]);
  await expect(page.locator("[data-move]")).toHaveText("Knight f3–e5, blows up 6");
  for (const cell of ["f3", "e5", "d6", "c7", "b8", "c8"]) await gamePage.expectCellLabel(cell, "empty");
  await expect(gamePage.status).toContainText(/Explosion on e5.*Explosion on d6.*Explosion on c7/);
});

test("a check by explosion is explained, and so is a piece that cannot answer it", async ({ page, gamePage }) => {
  await gamePage.openGame("nuclear", { position: "g1=1K c1=1B g8=2K g7=2P a8=2R" });
  await gamePage.dragPointer("c1", "b2");
  await expect(gamePage.status).toContainText("Check by explosion: the bishop on b2 can take the pawn on g7");
  await expect(getSprites(page, "nuclear-burst")).toHaveCount(1);
  await gamePage.clickCells("a8");
  await expect(gamePage.alert).toContainText("That rook cannot answer the check");
});

test("a threat of mate is announced, and SAN can be typed", async ({ gamePage }) => {
  await gamePage.openGame("nuclear");
  await gamePage.typeMoves("e3");
  await expect(gamePage.status).toContainText("White threatens mate");
  await gamePage.typeMoves("e5", "Qh5");
  await expect(gamePage.result).toContainText("Checkmate by explosion");
});

test("bots finish a game", async ({ gamePage }) => {
  await gamePage.openSeededGame("nuclear", { seats: "bot3,bot1" });
  await expect(gamePage.result).toBeVisible({ timeout: 25_000 });
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("a pawn is promoted by choice", async ({ gamePage }) => {
    await gamePage.openGame("nuclear", { position: "7k/P7/8/8/8/8/8/K7 w - - 0 1" });
    await gamePage.tapCells("a7", "a8");
    await gamePage.getChoice("N").tap();
    await gamePage.expectCellLabel("a8", "white knight");
  });
});
