import { test, expect } from "../../support/game-page.js";

const EXPOSED_TAIL_POSITION = "c2=1B d3=1V e4=1V e5=1S h5=2B g5=2V f5=2V e6=2V d7=2S";

test("a turn stings, cuts off a tail and pulls back", async ({ gamePage }) => {
  await gamePage.openGame("sandkings", { position: EXPOSED_TAIL_POSITION });
  await expect(gamePage.prompt).toContainText("4 steps left");
  await gamePage.expectCellLabel("g5", "guarded");
  await gamePage.dragPointer("e5", "f5");
  await gamePage.expectCellLabel("d7", "empty");
  await gamePage.clickCells("f5", "e5");
  await expect(gamePage.prompt).toContainText("2 steps left");
  await gamePage.getChoice("end").click();
  await gamePage.expectMoves(["e5xf5", "f5-e5", "end"]);
  await expect(gamePage.prompt).toContainText("Blue");
});

test("a step that would split the creature is refused, with the reason", async ({ gamePage, page }) => {
  await gamePage.openGame("sandkings", { position: EXPOSED_TAIL_POSITION });
  await gamePage.clickCells("e5", "f6");
  await expect(page.getByText("cut off your stinger").first()).toBeVisible();
  await gamePage.expectMoves([]);
});

test("a wall suffocates a body in the corner", async ({ gamePage }) => {
  await gamePage.openGame("sandkings", { position: "a3=1B b3=1V c3=1V c2=1V d2=1S a1=2B b1=2V" });
  await gamePage.clickCells("d2", "c1");
  await expect(gamePage.result).toContainText("suffocated");
  await gamePage.expectCellLabel("a1", "behind Gold's wall");
});

test("the match keeps its score, and the loser starts the next game", async ({ gamePage }) => {
  await gamePage.openGame("sandkings", { position: "c4=1B c5=1S d5=2B" });
  await gamePage.clickCells("c5", "d5");
  await expect(gamePage.result).toContainText("1–0");
  await gamePage.getButton("Next game of the match").click();
  await gamePage.expectCellLabel("g7", "Blue body");
  await expect(gamePage.prompt).toContainText("Blue");
});

test("bots finish a game", async ({ gamePage }) => {
  const sumoOptions = { "weak-guard": "on", "power-sting": "on", "loose-wall": "on", "double-moves": "on" };
  await gamePage.openSeededGame("sandkings", { seats: "bot1,bot3", ...sumoOptions });
  await expect(gamePage.result).toBeVisible({ timeout: 25_000 });
});
