import { execFileSync } from "node:child_process";
import { expectAccessible } from "../../support/hosting.js";
import { SMALL_PHONE, GamePage, expect, test } from "../../support/game-page.js";

const getReport = (page) => page.locator("[data-report]");

test("the lab's statistics match those of the CLI command that it shows, and a game opens in analysis", async ({
  page,
}) => {
  await page.goto("#/lab/superial?throws=1&turns=12&games=30&seed=5");
  const getReportSection = (title) => getReport(page).locator(".metric", { hasText: title });
  await expect(getReport(page)).toBeVisible();
  const commands = await getReport(page).locator("code").allTextContents();
  const [mainRun, skillRun] = commands.map((command) =>
    JSON.parse(execFileSync("target/debug/xenoboard", [...command.split(" ").slice(1), "--json"])),
  );
  const formatPercent = (fraction) => (fraction * 100).toFixed(1);
  const formatScore = ({ score, low, high }) =>
    `${formatPercent(score)}% (${formatPercent(low)} to ${formatPercent(high)})`;
  expect(mainRun).toMatchObject({ games: 30, options: "throws=1 turns=12" });
  await expect(getReportSection("Is it fair?").locator("b")).toHaveText(mainRun.seats.map(formatScore));
  await expect(getReportSection("Does skill tell?").locator("b")).toHaveText([formatScore(skillRun.players[0])]);
  await expect(getReportSection("drawn?")).toContainText(`${mainRun.draws} of 30 games`);
  await expect(getReportSection("How long")).toContainText(`About ${mainRun.moves.median} moves`);
  const [tab] = await Promise.all([
    page.context().waitForEvent("page"),
    page.getByRole("link", { name: "Longest" }).click(),
  ]);
  await expect(tab).toHaveURL(/#\/analyse\/superial/);
  await new GamePage(tab).expectMoveCount(mainRun.moves.longest);
});

test.describe("on a phone", () => {
  test.use(SMALL_PHONE);

  test("Stop ends the workers and reports what was played, and two variants can be compared", async ({
    page,
    gamePage,
  }) => {
    await page.goto("#/lab/superial?turns=4&games=5000");
    await expect(page.getByText(/^[1-9]\d+ of 6250 games/)).toBeVisible();
    expect(page.workers()).toHaveLength(await page.evaluate(() => Math.min(16, navigator.hardwareConcurrency)));
    await gamePage.getButton("Stop").tap();
    await expect(getReport(page)).toContainText("Is it fair?");
    await expect.poll(() => page.workers()).toEqual([]);
    await page.getByRole("combobox", { name: "Games" }).selectOption("50");
    await page.getByLabel("Compare with").selectOption({ label: "Skirmish" });
    await expect(getReport(page).locator(".report h2")).toHaveText(["turns=4 50 games", "Skirmish 50 games"]);
    await expect(getReport(page).locator(".comparison")).toContainText("takes about 8 moves");
    expect(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth)).toBe(true);
    await expectAccessible(page);
  });
});

test("an invalid URL and an engine failure are reported", async ({ page, gamePage }) => {
  for (const [query, expectedError] of [
    ["games=0", "games cannot be"],
    ["seats=human", "a seat in the lab"],
    ["versus=nuclear", "one game"],
  ]) {
    await page.goto(`#/lab/superial?${query}`);
    await expect(gamePage.alert).toContainText(expectedError);
  }
  await page.route(/worker\.js/, (route) => route.abort());
  await page.goto("#/lab/superial");
  await expect(gamePage.alert).toContainText("The lab has stopped");
});
