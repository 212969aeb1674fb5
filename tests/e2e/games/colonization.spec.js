import { PHONE, expect, test } from "../../support/game-page.js";

const SURROUNDED_PLANET_POSITION = "b2=1P a1=1C b1=1C c1=1C a2=1C c2=1C a3=1C b3=1C c3=1C g7=2P";

const openTwoPlayerGame = (gamePage, params) => gamePage.openGame("colonization", { players: "2", ...params });

test("a planet and a colony each take one press", async ({ gamePage, page }) => {
  await openTwoPlayerGame(gamePage, { rounds: "60" });
  await gamePage.clickCells("b2", "g7", "c3");
  await gamePage.expectMoves(["P@b2", "P@g7", "C@c3"]);
  await expect(page.getByRole("group", { name: "Round 2 of 60" })).toBeVisible();
});

test("the panel shows what is missing, and produces what is not", async ({ gamePage, page }) => {
  await openTwoPlayerGame(gamePage, { position: SURROUNDED_PLANET_POSITION });
  await expect(page.getByRole("button", { name: /^Factory/ })).toContainText("0 of 2 farms");
  await expect(gamePage.getChoice("I")).toHaveCount(0);
  await gamePage.getChoice("A").click();
  await gamePage.clickCells("c3");
  await gamePage.expectMoves(["A@c3"]);
  await gamePage.expectCellLabel("c3", "Gold farm");
  await gamePage.expectCellLabel("a1", "empty");
});

test("a product can be dragged onto the board", async ({ gamePage }) => {
  await openTwoPlayerGame(gamePage, { position: SURROUNDED_PLANET_POSITION });
  await gamePage.dragPointer(gamePage.getChoice("P"), "c3");
  await gamePage.expectMoves(["P@c3"]);
});

test("the Weapon leaves a rival only its planet", async ({ gamePage }) => {
  await openTwoPlayerGame(gamePage, { position: "b2=1P c3=1W g7=2P g6=2C" });
  await gamePage.getChoice("fire").click();
  await gamePage.clickCells("c3");
  await gamePage.expectMoves(["fire@c3"]);
  await gamePage.expectCellLabel("g6", "empty");
  await gamePage.expectCellLabel("g7", "Blue home planet");
});

test("a player who joins late plays at the end of the round", async ({ gamePage }) => {
  await openTwoPlayerGame(gamePage);
  await gamePage.clickCells("b2");
  await gamePage.selectMenuItem("Add a player");
  await gamePage.clickCells("g7", "g2");
  await gamePage.expectMoves(["P@b2", "join", "P@g7", "P@g2"]);
  await gamePage.expectCellLabel("g2", "Rose home planet");
});

test("when the clock runs out, the round is finished and the pieces counted", async ({ gamePage, page }) => {
  await page.clock.install();
  await openTwoPlayerGame(gamePage, { minutes: "5", position: "b2=1P g7=2P" });
  await gamePage.clickCells("c3");
  await page.clock.fastForward("04:00");
  await expect(page.getByRole("timer")).toContainText(/1:00|0:\d\d/);
  await gamePage.expectMoves(["C@c3"]);
  await page.clock.fastForward("01:00");
  await gamePage.expectMoves(["C@c3", "time"]);
  await expect(gamePage.prompt).toContainText("Last round");
  await gamePage.getChoice("pass").click();
  await expect(gamePage.result).toContainText("Gold wins");
});

test("bots finish a game", async ({ gamePage }) => {
  await gamePage.openSeededGame("colonization", { seats: "bot1,bot2,bot3,bot2", rounds: "12" });
  await expect(gamePage.result).toBeVisible({ timeout: 90_000 });
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("twelve seats play on a zoomed board, with the panel and the clock in view", async ({ gamePage, page }) => {
    await gamePage.openGame("colonization", { players: "12", minutes: "5", seats: `human${",bot2".repeat(11)}` });
    const { width } = await gamePage.getCell("c3").boundingBox();
    await gamePage.tapCells("b2");
    await gamePage.expectMoveCount(12);
    await expect(gamePage.getChoice("C")).toBeInViewport({ ratio: 1 });
    await expect(page.getByRole("timer")).toBeInViewport({ ratio: 1 });
    await expect.poll(async () => (await gamePage.getCell("c3").boundingBox()).width).toBeGreaterThan(1.5 * width);
    await gamePage.tapCells("c3");
    await gamePage.expectCellLabel("c3", "Gold colony");
  });
});
