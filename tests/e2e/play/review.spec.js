import { expect, test } from "../../support/game-page.js";

const CHESS_OPTIONS = { pawns: "inert" };

test("a hint shows the winning move, and is cleared once it is played", async ({ page, gamePage }) => {
  await gamePage.openGame("nuclear", CHESS_OPTIONS);
  await gamePage.typeMoves("f3", "e5", "g4");
  await gamePage.getButton("Hint").click();
  await expect(page.locator(".hint")).toHaveText("Hint: d8 to h4.");
  await expect(page.locator(".board [stroke='#ffb020']").first()).toBeAttached();
  await gamePage.clickCells("d8", "h4");
  await expect(gamePage.result).toBeVisible();
  await expect(page.locator(".hint")).toBeEmpty();
});

test("the review plots the evaluation, finds the blunder and shows a better move", async ({ page, gamePage }) => {
  await gamePage.openGame("nuclear", CHESS_OPTIONS);
  await gamePage.typeMoves("f3", "e5", "g4", "Qh4");
  await gamePage.getButton("Review").click();
  await page.getByRole("button", { name: /2\. Pawn g2–g4.*White allowed a forced loss/ }).click();
  await expect(page.locator(".graph .line")).toHaveAttribute("d", /^M0,50 1,\d+ 2,\d+ 3,100 4,100$/);
  await expect(gamePage.prompt).toContainText("Step 2 of 4");
  await expect(page.locator(".hint")).toHaveText(/^Better: [a-h]\d to [a-h]\d\.$/);
  await gamePage.getButton("Undo").click();
  await expect(page.locator(".review")).toHaveCount(0);
});

test("the review shows its progress, and can be cancelled", async ({ page, gamePage }) => {
  await gamePage.openSeededGame("cornerport", { seats: "bot1,bot2" });
  await gamePage.getButton("Review").click({ timeout: 100_000 });
  await expect
    .poll(() => page.getByRole("progressbar").evaluate((progressBar) => progressBar.value))
    .toBeGreaterThan(0);
  await gamePage.getButton("Cancel").click();
  await expect(page.locator(".review")).toHaveCount(0);
  await expect(gamePage.getButton("Review")).toBeVisible();
});

test("Review in My games opens the review at once", async ({ page, gamePage }) => {
  await gamePage.openGame("nuclear", CHESS_OPTIONS);
  await gamePage.typeMoves("f3", "e5", "g4", "Qh4");
  await page.getByRole("link", { name: "My games" }).click();
  await page.getByRole("link", { name: "Review" }).click();
  await expect(page.locator(".turning-points")).toContainText("allowed a forced loss");
});

test("Back from a mistake that is being retried returns to the review", async ({ page, gamePage }) => {
  await gamePage.openGame("nuclear", CHESS_OPTIONS);
  await gamePage.typeMoves("f3", "e5", "g4", "Qh4");
  await gamePage.getButton("Review").click();
  await page.getByRole("link", { name: "Retry move 2" }).click();
  await expect(page.locator(".instruction-panel")).toBeVisible();
  await page.goBack();
  await expect(page.locator(".turning-points")).toContainText("allowed a forced loss");
});
