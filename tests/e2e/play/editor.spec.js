import { expect, PHONE, test } from "../../support/game-page.js";
import { gameIds } from "../../support/games.js";

const getLink = (page, name) => page.getByRole("link", { name, exact: true });

async function fillPositionField(page, label, text) {
  await page.getByText("More about the position").click();
  await page.getByLabel(label).fill(text);
  await page.getByLabel(label).blur();
}

test("every game's editor places a piece, undoes it, and starts a game", async ({ gamePage, page }) => {
  test.slow();
  for (const game of gameIds) {
    await page.goto(`#/edit/${game}`);
    await expect(getLink(page, "Play together")).toHaveAttribute("href", new RegExp(`/${game}\\?`));
    const pieceTool = page.locator("[data-tool='2']");
    const cell = await page.locator("[data-cell][aria-label*=', empty']").first().getAttribute("data-cell");
    await pieceTool.click();
    await gamePage.clickCells(cell);
    await expect(gamePage.getCell(cell)).not.toHaveAttribute("aria-label", /, empty/);
    await gamePage.getButton("Undo").click();
    await getLink(page, "Play together").click();
    await expect(page.locator("input[name=move]")).toBeAttached();
  }
});

test("an illegal position is reported, survives a reload, and is playable once corrected", async ({
  gamePage,
  page,
}) => {
  await page.goto("#/edit/nuclear");
  await gamePage.getButton("Clear").click();
  await gamePage.getButton("White king").click();
  await gamePage.clickCells("e1");
  await expect(gamePage.alert).toContainText("Black needs exactly one king");
  await page.reload();
  await gamePage.expectCellLabel("e1", "White king");
  await gamePage.getButton("Black king").click();
  await gamePage.clickCells("e8");
  await gamePage.getButton("Black rook").click();
  await gamePage.clickCells("a8");
  await page.getByRole("combobox", { name: "To move" }).selectOption("Black");
  await getLink(page, "Play the computer").click();
  await expect(gamePage.prompt).toContainText("Your turn");
  await gamePage.typeMoves("Ra1");
  await gamePage.expectMoveCount(2);
});

test("pieces move by drag, by taps and by keys, and can be removed", async ({ gamePage, page }) => {
  await page.goto("#/edit/nuclear?pawns=inert");
  await gamePage.dragPointer("h1", "h4");
  await gamePage.clickCells("d1", "d4");
  await gamePage.getCell("a2").focus();
  await gamePage.pressKeys("Enter", "ArrowUp", "Enter");
  await gamePage.getButton("Remove pieces").click();
  await gamePage.clickCells("b8");
  for (const [cell, text] of Object.entries({ h4: "rook", d4: "queen", a3: "pawn", h1: "empty", b8: "empty" })) {
    await gamePage.expectCellLabel(cell, text);
  }
  await expect(getLink(page, "Play together")).toBeVisible();
});

test("a position can be pasted, and invalid text changes nothing", async ({ gamePage, page }) => {
  await page.goto("#/edit/nuclear");
  await fillPositionField(page, "The whole position", "4k3/8/8/8/8/8/8/4K2R b K - 0 1");
  await expect(page.getByRole("combobox", { name: "To move" })).toHaveValue("2");
  await page.getByLabel("The whole position").fill("z9=1K");
  await gamePage.pressKeys("Enter");
  await expect(gamePage.alert).toContainText('no "z9"');
  await gamePage.expectCellLabel("h1", "White rook");
});

test("a field is validated by the game", async ({ gamePage, page }) => {
  await page.goto("#/edit/superial?throws=2");
  await fillPositionField(page, "Throws left", "many");
  await expect(gamePage.alert).toContainText('throws cannot be "many"');
});

test("walls go on edges", async ({ page }) => {
  await page.goto("#/edit/alien-checkers");
  await page.getByRole("button", { name: /wall$/ }).first().click();
  await page.locator("[data-edge='d4n']").click();
  await expect(getLink(page, "Play together")).toHaveAttribute("href", /d4n=1/);
});

test("the current position can be opened in the editor", async ({ gamePage, page }) => {
  await gamePage.openGame("superial");
  await gamePage.typeMoves("a2-a3=X");
  await gamePage.expectMoveCount(1);
  await gamePage.selectMenuItem("Export");
  await getLink(page, "Edit the position").click();
  await expect(page.getByRole("combobox", { name: "To move" })).toHaveValue("2");
  await gamePage.expectCellLabel("a2", "empty");
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("the board, the pieces and the play link are all in the viewport", async ({ gamePage, page }) => {
    await page.goto("#/edit/superial");
    await page.locator("[data-tool='2']").tap();
    await gamePage.tapCells("c3");
    await gamePage.expectCellLabel("c3", "White");
    for (const locator of [gamePage.getCell("a6"), getLink(page, "Play the computer")])
      await expect(locator).toBeInViewport({ ratio: 1 });
  });
});

test("changing the board type converts the position, and changing back restores it", async ({ gamePage, page }) => {
  await page.goto("#/edit/superial?players=4&position=c3=1X+j10=2H");
  const variantSelect = page.getByRole("combobox", { name: "Kind of game" });
  await variantSelect.selectOption({ index: 0 });
  await expect(page.locator(".toast")).toContainText("no place for 1 of the pieces");
  await gamePage.expectCellLabel("c3", "slasher");
  await variantSelect.selectOption({ label: "Four players" });
  await gamePage.expectCellLabel("j10", "hopper");
});
