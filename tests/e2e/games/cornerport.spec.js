import { PHONE, expect, test } from "../../support/game-page.js";

const NEAR_PORT_POSITION = "b7=1F b4=1P e5=2F";

test("a freighter that completes its voyage launches the chosen ship", async ({ gamePage, page }) => {
  await gamePage.openGame("cornerport", { position: NEAR_PORT_POSITION });
  await gamePage.expectCellLabel("b7", "bound for a8");
  await gamePage.dragPointer("b7", "a8");
  await expect(gamePage.prompt).toContainText("launch on h1");
  await gamePage.getChoice("B").click();
  await gamePage.expectMoves(["b7-a8=B"]);
  await gamePage.expectCellLabel("h1", "White battleship");
  await gamePage.expectCellLabel("a8", "bound for h1");
  await expect(page.getByRole("button", { name: "1 White battleship in reserve" })).toBeVisible();
});

test("a patrol boat is refused deep water, with the reason", async ({ gamePage, page }) => {
  await gamePage.openGame("cornerport", { position: NEAR_PORT_POSITION });
  await gamePage.clickCells("b4", "c4");
  await expect(page.getByText("A patrol boat enters deep water only").first()).toBeVisible();
  await gamePage.expectMoves([]);
});

test("a fleet with no legal move passes automatically", async ({ gamePage }) => {
  await gamePage.openGame("cornerport", { position: "turn=2 d4=1P h8=2F" });
  await gamePage.clickCells("h8", "g8");
  await gamePage.expectMoves(["h8-g8", "pass"]);
});

test("closing the last gap draws by blockade", async ({ gamePage }) => {
  await gamePage.openGame("cornerport", { position: "d4=2F b3=1P b6=1P c7=1P f7=1P h7=1P g3=1P f2=1P c2=1P" });
  await gamePage.clickCells("h7", "g6");
  await expect(gamePage.result).toContainText("blockade");
});

test("bots finish a game", async ({ gamePage }) => {
  await gamePage.openSeededGame("cornerport", { seats: "bot1,bot2" });
  await expect(gamePage.result).toBeVisible({ timeout: 90_000 });
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("every launch is in view, and may be declined", async ({ gamePage }) => {
    await gamePage.openGame("cornerport", { position: NEAR_PORT_POSITION });
    await gamePage.tapCells("b7", "a8");
    for (const name of ["F", "P", "B", "stop"]) await expect(gamePage.getChoice(name)).toBeInViewport({ ratio: 1 });
    await gamePage.getChoice("stop").tap();
    await gamePage.expectMoves(["b7-a8"]);
    await gamePage.expectCellLabel("h1", "empty");
  });
});
