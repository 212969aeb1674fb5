import { readDownload } from "../../support/downloads.js";
import { gameIds } from "../../support/games.js";
import { expect, test } from "../../support/hosting.js";
import { SMALL_PHONE } from "../../support/game-page.js";

const CHESS_ANALYSIS_URL = "#/analyse/nuclear?pawns=inert";
const ANNOTATED_RECORD = `[Game "nuclear"] [Options "pawns=inert"]
e2-e4 {<img src=x> [%cal Gg1f3]} e7-e5 (c7-c5! {Sharp}) g1-f3`;

const getTreeText = (page) => page.locator(".tree p").allTextContents();
const getEngineLines = (page) => page.locator(".engine .engine-lines button");

async function addComment(gamePage, text) {
  await gamePage.getButton("Note").click();
  await gamePage.root.getByRole("dialog").getByRole("textbox").fill(text);
  await gamePage.getButton("Good").click();
  await gamePage.pressKeys("Escape");
}

/** Plays chance outcomes or engine moves until one position has two continuations. */
async function createVariation(gamePage, page) {
  const [chanceSelect, candidateMoves] = [
    page.getByLabel("What chance brings"),
    page.locator(".candidate-moves button").or(getEngineLines(page)),
  ];
  for (;;) {
    await expect(chanceSelect.or(candidateMoves).first()).toBeVisible();
    const [moveCount, isChance] = [await page.locator("[data-move]").count(), await chanceSelect.count()];
    const hasChoice = isChance || (await candidateMoves.count()) > 1;
    await (isChance ? chanceSelect.selectOption({ index: 1 }) : candidateMoves.first().click());
    await expect(page.locator("[data-move]").nth(moveCount)).toBeAttached();
    if (!hasChoice) continue;
    const [playedMove, ...laterMoves] = (await gamePage.getMoves()).slice(moveCount);
    await gamePage.pressKeys("[", ...laterMoves.map(() => "["));
    return isChance
      ? chanceSelect.selectOption({ index: 2 })
      : candidateMoves.filter({ hasNotText: playedMove }).first().click();
  }
}

for (const game of gameIds) {
  test(`a variation of ${game} and its comment are restored from a reload, a link and a file`, async ({
    page,
    gamePage,
  }) => {
    await page.goto(`#/analyse/${game}`);
    await createVariation(gamePage, page);
    await addComment(gamePage, "Why <b>not</b> this?");
    await expect(page.locator(".tree .variation")).toContainText("Why <b>not</b> this?");
    const expectedTree = await getTreeText(page);

    await page.reload();
    await expect.poll(() => getTreeText(page)).toEqual(expectedTree);
    await expect(page.locator(".annotation")).toContainText("Why <b>not</b> this?");

    await gamePage.selectMenuItem("Share");
    const shareUrl = await page.getByLabel("Link to this analysis").inputValue();
    await gamePage.pressKeys("Escape");
    await gamePage.selectMenuItem("Export");
    const file = String(await readDownload(gamePage.getButton("Download")));

    for (const url of [shareUrl, "#/import"]) {
      await page.evaluate(() => localStorage.clear());
      await page.goto("about:blank");
      await page.goto(url);
      if (url !== shareUrl) {
        await page.getByRole("textbox").fill(file);
        await gamePage.getButton("Import").click();
        await gamePage.getButton("Analyse").click();
      }
      await expect.poll(() => getTreeText(page)).toEqual(expectedTree);
    }
  });
}

test("the dice are offered after a throw, and only then", async ({ page, gamePage }) => {
  await page.goto("#/analyse/superial?throws=1");
  await gamePage.typeMoves("throw");
  await page.getByLabel("What chance brings").selectOption("dice:3,3,3");
  await gamePage.expectMoves(["throw", "dice:3,3,3"]);
  await expect(page.locator(".candidate-moves button")).toHaveCount(0);
});

test("analysis is fully operable by keyboard", async ({ page, gamePage }) => {
  await page.goto(CHESS_ANALYSIS_URL);
  await gamePage.typeMoves("e2-e4", "e7-e5");
  await gamePage.getCell("e4").focus();
  await gamePage.pressKeys("[");
  await gamePage.typeMoves("c7-c5");
  await gamePage.getCell("c5").focus();
  await gamePage.pressKeys("d", "Enter", "ArrowDown", "Enter", "d", "n");
  await expect(page.getByLabel("Comment on c7-c5")).toBeFocused();
  await page.keyboard.type("Sharp");
  await gamePage.getButton("Promote this variation").press("Enter");
  await gamePage.expectMoves(["e2-e4", "c7-c5", "e7-e5"]);
  await expect(page.locator(".annotation")).toContainText("SharpGreen arrow from c5 to c4.");
  await gamePage.getCell("c5").focus();
  await gamePage.pressKeys("u");
  await gamePage.expectMoves(["e2-e4", "e7-e5", "c7-c5"]);
  await gamePage.pressKeys(".");
  await gamePage.expectCellLabel("e5", "pawn");
});

test.describe("on a phone", () => {
  test.use(SMALL_PHONE);

  test("the board, the engine's lines and the controls are in the viewport, and a swipe draws an arrow", async ({
    page,
    gamePage,
  }) => {
    await page.goto(CHESS_ANALYSIS_URL);
    await gamePage.tapCells("e2", "e4");
    await expect(getEngineLines(page)).toHaveCount(3);
    for (const locator of [page.locator(".board"), getEngineLines(page).first(), gamePage.getButton("Menu")])
      await expect(locator).toBeInViewport({ ratio: 0.99 });
    await gamePage.getButton("Draw").tap();
    await gamePage.swipeFromCell("d7", "d5");
    await expect(page.locator(".annotation")).toContainText("Green arrow from d7 to d5.");
    await gamePage.expectMoves(["e2-e4"]);
  });
});

test("analysis opens at the displayed move, and a game can continue from a variation", async ({ page, gamePage }) => {
  await gamePage.openGame("nuclear", { pawns: "inert" });
  await gamePage.typeMoves("e2-e4", "e7-e5");
  await gamePage.selectMenuItem("Analyse");
  await expect(page.locator(".tree [aria-current]")).toHaveText("e7-e5");
  await gamePage.typeMoves("d1-h5");
  await gamePage.selectMenuItem("Play on from here");
  await expect(page).toHaveURL(/#\/(play|game)\/nuclear/);
  await gamePage.expectCellLabel("h5", "queen");
});

test("a game with hidden information is not offered for analysis", async ({ page, gamePage }) => {
  await gamePage.openGame("superpawn", { seats: "human,bot1", guide: "off" });
  await gamePage.getButton("Menu").click();
  await expect(page.getByRole("dialog").getByText("Flip the board")).toBeVisible();
  await expect(page.getByRole("dialog").getByText("Analyse", { exact: true })).toHaveCount(0);
});

test("conflicting edits from two tabs are both saved", async ({ page, gamePage, context }) => {
  await page.goto(CHESS_ANALYSIS_URL);
  await gamePage.typeMoves("e2-e4");
  await expect(page).toHaveURL(/analyse\/nuclear\/\w+/);
  const secondTab = await context.newPage();
  await secondTab.goto(page.url());
  await secondTab.locator('[data-cell="e7"]').click();
  await secondTab.locator('[data-cell="e5"]').click();
  await expect(secondTab.locator("[data-move]")).toHaveCount(2);
  await gamePage.typeMoves("c7-c5");
  await expect(page.locator(".toast")).toContainText("Both versions are kept");
  await secondTab.reload();
  await expect(secondTab.locator("[data-move]").last()).toHaveText("e7-e5");
});

test("an embedded replay shows comments as text, variations and arrows", async ({ hostPage }) => {
  await hostPage.openPost(`<xeno-board game="nuclear" mode="replay" record='${ANNOTATED_RECORD}'></xeno-board>`);
  const gamePage = hostPage.getGamePage();
  await gamePage.getButton("Forward").click();
  await expect(gamePage.root.locator(".annotation")).toContainText("<img src=x>Green arrow from g1 to f3.");
  await gamePage.root.locator(".branches").getByText("c7-c5!").click();
  await expect(gamePage.root.locator(".annotation")).toContainText("Sharp");
  await gamePage.expectCellLabel("c5", "pawn");
});

test("an analysed line can be shared as a puzzle link", async ({ page, gamePage }) => {
  await page.goto(`${CHESS_ANALYSIS_URL}&position=${encodeURIComponent("turn=1 a1=1R h1=1K f7=2P g7=2P h7=2P g8=2K")}`);
  await gamePage.typeMoves("a1-a8");
  await gamePage.getButton("Back").click();
  await gamePage.selectMenuItem("Make a puzzle");
  await page.goto(await page.getByLabel("Link to the puzzle").inputValue());
  await expect(page.locator(".instruction")).toContainText("Find the best turn");
  await gamePage.clickCells("a1", "a8");
  await expect(page.locator(".instruction")).toContainText("Solved!");
});

test("a review reports the mistake, and the turn can be retried", async ({ page, gamePage }) => {
  await gamePage.openGame("nuclear", { pawns: "inert" });
  await gamePage.typeMoves("f2-f3", "e7-e5", "g2-g4", "d8-h4");
  await page.getByRole("button", { name: /^Review/ }).click();
  await expect(page.locator(".turning-points")).toContainText("The chance of winning fell");
  await page.getByRole("link", { name: "Retry move 2" }).click();
  await gamePage.clickCells("g2", "g4");
  await expect(page.locator(".feedback")).toContainText("Try again");
  await expect(page.locator(".learn:not(.autoplaying)")).toBeAttached();
  await gamePage.clickCells("b1", "c3");
  await expect(page.locator(".instruction")).toContainText("Solved!");
});

test("Superial Chess's course opens from the analysis board", async ({ page, gamePage }) => {
  await page.goto("#/analyse/superial");
  await gamePage.getButton("Strategy").click();
  await expect(page.getByRole("dialog")).toContainText("not the inventor's");
  await page.getByRole("link", { name: "Chains", exact: true }).click();
  await expect(page.locator("h1")).toHaveText("Chains");
  await expect(page.locator(".annotation")).toContainText("computer play");
});
