import { expect, test } from "../../support/hosting.js";

// The puzzles are ordinary chess, in the format of docs/puzzles.md.
const TWO_MATES_PUZZLE = "1 | 1 | pawns=inert | turn=1 a1=1R b1=1R h1=1K f7=2P g7=2P h7=2P g8=2K | a1-a8";
const LADDER_MATE_PUZZLE = "2 | 2 | pawns=inert | turn=1 a1=1R h1=1K b2=1R g8=2K | a1-a7 g8-h8 b2-b8";

async function openPuzzles(page, site, url = "#/puzzles/nuclear/1") {
  site.files["puzzles/nuclear.txt"] = `${TWO_MATES_PUZZLE}\n${LADDER_MATE_PUZZLE}\n`;
  await page.goto(url);
}

test("any equally fast win is accepted, and progress is stored", async ({ page, site, gamePage }) => {
  await openPuzzles(page, site);
  for (const rookMove of [
    ["a1", "a8"],
    ["b1", "b8"],
  ]) {
    await expect(page.locator(".instruction")).toHaveText("You are White. Win in this turn.");
    await gamePage.clickCells(...rookMove);
    await expect(page.locator(".instruction")).toContainText("Solved!");
    await gamePage.getButton("Start this puzzle again").click();
  }
  await page.reload();
  await expect(page.locator(".puzzle-list button").first()).toHaveText("1Done");
  expect(await page.evaluate(() => localStorage["xenoboard:/some/where/:puzzles:nuclear"])).toBe("10");
});

test("a slower move is undone, and a correct one gets the opponent's reply", async ({ page, site, gamePage }) => {
  await openPuzzles(page, site, "#/puzzles/nuclear/2");
  await gamePage.clickCells("h1", "h2");
  await expect(page.locator(".feedback")).toContainText("does not win in time");
  await gamePage.expectCellLabel("h1", "king");
  await gamePage.clickCells("a1", "a7");
  await expect(page.locator(".instruction")).toHaveText("You are White. Win in this turn.");
  await expect(page.locator(".learn:not(.autoplaying)")).toBeAttached();
  await gamePage.getButton("Hint").click();
  await expect(page.locator(".hint")).toHaveText("Hint: b2 to b8.");
  await gamePage.clickCells("b2", "b8");
  await gamePage.getButton("Next puzzle").click();
  await expect(page).toHaveURL(/#\/puzzles\/nuclear\/1$/);
});

test("an out-of-range puzzle number is reported", async ({ page, site, gamePage }) => {
  await openPuzzles(page, site, "#/puzzles/nuclear/3");
  await expect(gamePage.alert).toContainText("has 2 puzzles, so there is no number 3");
});

test("the puzzle of the day changes with the day", async ({ page }) => {
  const puzzleRoutes = new Set();
  for (const day of ["2027-03-01", "2027-03-02", "2027-03-01"]) {
    await page.clock.setFixedTime(`${day}T12:00`);
    await page.goto(`?${puzzleRoutes.size}#/`);
    await page.getByRole("link", { name: /^Puzzle of the day/ }).click();
    await expect(page.locator(".instruction-panel h2")).toContainText("Puzzle of the day");
    await expect(page).toHaveURL(/\/\d+$/);
    puzzleRoutes.add(new URL(page.url()).hash);
  }
  expect(puzzleRoutes.size).toBe(2);
});

test("a puzzle can be embedded", async ({ hostPage, site }) => {
  site.files["puzzles/nuclear.txt"] = `${LADDER_MATE_PUZZLE}\n${TWO_MATES_PUZZLE}\n`;
  await hostPage.openPost('<xeno-board game="nuclear" mode="puzzle" puzzle="2"></xeno-board>');
  await hostPage.getGamePage().clickCells("a1", "a8");
  await expect(hostPage.getGamePage().root.locator(".instruction")).toContainText("Solved!");
  expect(await hostPage.getEvents()).toMatchObject([
    { type: "move", seat: 1 },
    { type: "gameover", winners: [1] },
  ]);
});

test("a tactic has a hint too", async ({ page, gamePage }) => {
  await page.goto("#/puzzles/superial/44");
  await gamePage.getButton("Hint").click();
  await expect(page.locator(".hint")).toContainText("Hint:");
});
