import { test, expect, PHONE } from "../../support/game-page.js";

const FORK_POSITION = "e1=1K c4=1A e4=1N b1=1S d5=2P d8=2K";

test("a forced move is explained, and the piece left behind dies", async ({ gamePage }) => {
  await gamePage.openGame("neutron", { position: FORK_POSITION });
  await expect(gamePage.prompt).toContainText("must flee");
  await expect(gamePage.prompt).toContainText("Plutonium on d5");
  await gamePage.expectCellLabel("c4", "Blue ant.*in Red's radiation.*exposed");

  await gamePage.clickCells("e1");
  await expect(gamePage.alert).toContainText("exposed piece can flee");
  await gamePage.clickCells("e4", "d4");
  await expect(gamePage.alert).toContainText("radiation");
  await gamePage.expectMoves([]);

  await gamePage.dragPointer("e4", "g3");
  await gamePage.expectMoves(["e4-g3"]);
  await gamePage.expectCellLabel("c4", "empty.*contaminated by Red");
  await expect(gamePage.status).toContainText("ant on c4 to die");
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("a screened ant traps a Plutonium and wins by containment", async ({ gamePage }) => {
    await gamePage.openGame("neutron", { position: "e1=1K c5=1S b6=1A a8=2P g8=2K" });
    await gamePage.expectCellLabel("b7", "screened for Blue");
    await gamePage.tapCells("b6", "b7");
    await expect(gamePage.prompt).toContainText("Nothing can flee");
    await gamePage.tapCells("g8", "g7");
    await expect(gamePage.result).toContainText("Containment");
  });
});

test("bots finish a game", async ({ gamePage }) => {
  await gamePage.openSeededGame("neutron", { seats: "bot1,bot3" });
  await expect(gamePage.result).toBeVisible({ timeout: 80_000 });
});
