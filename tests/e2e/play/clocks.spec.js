// Clocks in local play. The Rust tests cover their arithmetic.
import { expect, test } from "../../support/game-page.js";

test("a clock is chosen in the form, survives a reload, and loses the game on timeout", async ({ page, gamePage }) => {
  await page.clock.install();
  await page.goto("#/new/superial");
  await page.getByLabel("Black").selectOption("human");
  await page.getByLabel("Clock").selectOption("5+3");
  await page.getByRole("link", { name: "Start the game" }).click();
  await expect(page.locator(".clock")).toHaveText(["5:00", "5:00"]);
  await gamePage.typeMoves("c2-c3", "b6-a6");
  await page.clock.runFor(64_000);
  await page.reload();
  await expect(page.locator(".running .clock")).toHaveText(/^3:5\d$/);
  await page.clock.runFor(240_000);
  await expect(gamePage.result).toContainText(/Black wins.*White ran out of time/);
  await gamePage.selectMenuItem("Export");
  await expect(page.getByLabel("Record")).toHaveValue(/TimeControl "300\+3"[^]*timeout/);
});

test("two local players can agree to a draw", async ({ gamePage }) => {
  await gamePage.openGame("superial");
  await gamePage.selectMenuItem("Agree to a draw");
  await expect(gamePage.result).toHaveAttribute("data-result", "draw");
});
