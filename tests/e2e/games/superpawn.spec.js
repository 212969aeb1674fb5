import { test, expect, PHONE } from "../../support/game-page.js";

const getPieces = (gamePage, side) => gamePage.root.locator(`[data-cell][aria-label*=", ${side} "]`);

test("an army is chosen, arranged and completed, then meets the computer's", async ({ gamePage }) => {
  await gamePage.openGame("superpawn", { seats: "human,bot1" });
  await gamePage.getChoice("clear").click();
  await gamePage.waitForPressGuard();
  await expect(gamePage.root.getByRole("group", { name: "Ants, group 1: 4 to choose" })).toBeVisible();
  await gamePage.dragPointer(gamePage.getChoice("A0"), "b4");
  await gamePage.expectCellLabel("b4", "Blue Sidestepper ant");

  await gamePage.getChoice("A1").click();
  await gamePage.clickCells("c7");
  await expect(gamePage.alert).toContainText("Ants start on rank 4");
  await gamePage.clickCells("c4");
  await gamePage.dragPointer("b4", "c4");
  await gamePage.expectCellLabel("b4", "Blue Marcher ant");

  await gamePage.clickCells("e3");
  await gamePage.getChoice("PRNI").click();
  await expect(gamePage.getChoice("ready")).toHaveCount(0);
  await gamePage.getChoice("suggest").click();
  await gamePage.clickCells("e3");
  await gamePage.getChoice("LANI").click();
  await gamePage.expectMoves([]);

  await gamePage.getChoice("ready").click();
  await gamePage.expectMoveCount(32);
  expect(await gamePage.getMoves()).toEqual(expect.arrayContaining(["A1@b4", "A0@c4", "LANI@e3"]));
  await expect(getPieces(gamePage, "Red")).toHaveCount(16);
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("two people set up in turn, and neither sees the other's army early", async ({ gamePage }) => {
    await gamePage.openGame("superpawn");
    await gamePage.getButton("I am Blue").tap();
    await gamePage.waitForPressGuard();
    await expect(getPieces(gamePage, "Blue")).toHaveCount(16);
    await expect(gamePage.getChoice("ready")).toBeInViewport({ ratio: 1 });
    await gamePage.getChoice("ready").tap();

    await gamePage.getButton("I am Red").tap();
    await gamePage.waitForPressGuard();
    await expect(getPieces(gamePage, "Red")).toHaveCount(16);
    await expect(getPieces(gamePage, "Blue")).toHaveCount(0);
    await gamePage.expectMoves([]);
    await gamePage.getChoice("ready").tap();
    await expect(getPieces(gamePage, "Blue")).toHaveCount(16);
    await gamePage.expectMoveCount(32);
  });
});

test("the Mortician reburies a grave in the way of a threat", async ({ gamePage }) => {
  await gamePage.openGame("superpawn", { position: "e3=1MO e6=grave b9=2LASP" });
  await expect(gamePage.prompt).toContainText("threatens to enter Blue's citadel");
  await gamePage.dragPointer("e3", "e6");
  await expect(gamePage.prompt).toContainText("Rebury");
  await gamePage.clickCells("i12");
  await expect(gamePage.alert).toContainText("citadel");
  await gamePage.clickCells("b4");
  await gamePage.expectMoves(["e3-e6@b4"]);
  await gamePage.expectCellLabel("b4", "Grave");
  await gamePage.clickCells("b9", "b0");
  await expect(gamePage.alert).toContainText("cannot pass through");
});

test("bots set up and finish a game", async ({ gamePage }) => {
  await gamePage.openSeededGame("superpawn", { seats: "bot3,bot1" });
  await expect(gamePage.result).toBeVisible({ timeout: 80_000 });
});
