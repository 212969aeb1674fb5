import { test, expect, PHONE } from "../../support/game-page.js";

test("a first capture crowns the cube on the square that is picked", async ({ page, gamePage }) => {
  await gamePage.openGame("ninzeem", { position: "turn=2 h1=1K c4=1N c5=2O" });
  await gamePage.dragPointer("c5", "c4");
  await expect(gamePage.prompt).toContainText("crowns this cube");
  await gamePage.clickCells("c4");
  await gamePage.getChoice("H").click();
  await gamePage.expectMoves(["c5xc4@c4=H"]);
  await gamePage.expectCellLabel("c4", "crowned hopper with knight");
  await gamePage.expectCellLabel("c3", "empty");
  await expect(page.locator('.board use[href="#chess-2N"]')).toBeAttached();
});

test("the crowned cube prompts for a move type where both of its components can move", async ({ gamePage }) => {
  await gamePage.openGame("ninzeem", { position: "turn=2 h1=1K c4=1N c5=2OR" });
  await gamePage.clickCells("c5", "c4");
  await expect(gamePage.getChoice("cube")).toBeVisible();
  await gamePage.getChoice("K").click();
  await gamePage.getChoice("stop").click();
  await gamePage.expectMoves(["Kc5xc4"]);
  await gamePage.expectCellLabel("c3", "empty");
});

test("a check by cubes is announced and drawn with its path", async ({ page, gamePage }) => {
  await gamePage.openGame("ninzeem", { position: "turn=2 d4=1K b6=1P b8=2X" });
  await gamePage.clickCells("b8", "a7");
  await expect(gamePage.status).toContainText("the slasher on a7 can jump the king, by way of c5");
  await expect(page.locator('.board polyline[stroke^="#f0303f"]')).toHaveCount(2);
});

test("bots finish a game", async ({ gamePage }) => {
  await gamePage.openSeededGame("ninzeem", {
    seats: "bot3,bot1",
    position: "e1=1K d1=1Q a1=1R h1=1R c1=1B b8=2O g7=2O",
  });
  await expect(gamePage.result).toBeVisible({ timeout: 25_000 });
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("a chain goes on past its first capture, and a button makes the crown", async ({ gamePage }) => {
    await gamePage.openGame("ninzeem", { position: "turn=2 h1=1K a7=2X b6=1N d4=1P" });
    await gamePage.tapCells("a7", "c5");
    await expect(gamePage.getChoice("@b6")).toBeVisible();
    await gamePage.tapCells("e3");
    await gamePage.getChoice("@b6").tap();
    await gamePage.expectMoves(["a7xc5xe3@b6"]);
    await gamePage.expectCellLabel("d4", "black pawn");
  });
});
