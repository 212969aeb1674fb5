// Audits every page against WCAG A and AA in both themes, at a phone's width.
import { readdirSync } from "node:fs";
import AxeBuilder from "@axe-core/playwright";
import { gameIds } from "../../support/games.js";
import { PHONE, expect, test } from "../../support/game-page.js";

const WCAG_TAGS = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];

test.use(PHONE);

async function auditPage(page) {
  for (const colorScheme of ["dark", "light"]) {
    await page.emulateMedia({ colorScheme });
    // A theme changes only colours.
    const axe = new AxeBuilder({ page }).setLegacyMode();
    const { violations } = await (
      colorScheme === "dark" ? axe.withTags(WCAG_TAGS) : axe.withRules(["color-contrast", "link-in-text-block"])
    ).analyze();
    const violationMessages = violations.flatMap(({ id, nodes }) =>
      nodes.slice(0, 3).map((node) => `${id} ${node.target}: ${node.failureSummary}`),
    );
    expect.soft(violationMessages, `${page.url()} in the ${colorScheme} theme`).toEqual([]);
  }
  expect
    .soft(await page.evaluate(() => document.documentElement.scrollWidth), `the width of ${page.url()}`)
    .toBeLessThanOrEqual(PHONE.viewport.width);
}

async function openAndAudit(page, url, readySelector = "main h1") {
  await page.goto(url);
  await expect(page.locator(".splash")).toHaveCount(0);
  await expect(page.locator(readySelector).first()).toBeAttached();
  await auditPage(page);
}

for (const game of gameIds) {
  test(`the pages of ${game}`, async ({ page }) => {
    await openAndAudit(page, `#/new/${game}`, ".new-game");
    await openAndAudit(page, `#/play/${game}?guide=on`, ".tip");
    await openAndAudit(page, `#/analyse/${game}?chapter=1`, ".tree");
    await openAndAudit(page, `#/learn/${game}`, ".learn:not(.autoplaying)");
    const pageFiles = readdirSync("dist/rules").filter(
      (name) => name === `${game}.html` || name === `${game}-print.html`,
    );
    expect(pageFiles).toContain(`${game}.html`);
    for (const name of pageFiles) await openAndAudit(page, `rules/${name}`);
  });
}

test("the pages that belong to no game", async ({ page }) => {
  await openAndAudit(page, "#/", ".home");
  await openAndAudit(page, "#/nowhere", ".toast");
  await openAndAudit(page, "#/embed/superial", "[data-cell]");
  await openAndAudit(page, "#/puzzles/superial", ".puzzle-list");
  await openAndAudit(page, "#/import", "textarea");
  await openAndAudit(page, "#/edit/superial", "[data-cell]");
  await openAndAudit(page, "#/saved");
  // Distinct query strings force a page load.
  for (const url of ["?embed#/studio/embed", "?page#/studio", "authors/example.html"])
    await openAndAudit(page, url, "h1");
});

test("the overlays of a game, and its result", async ({ page, gamePage }) => {
  await gamePage.openGame("superial", { position: "b3=1X c4=2O" });
  for (const [openOverlay, selector] of [
    [() => gamePage.getButton("Rules").click(), ".rules-panel"],
    [() => gamePage.getButton("Menu").click(), ".menu"],
    [() => gamePage.selectMenuItem("Keyboard shortcuts"), ".shortcut-list"],
    [() => gamePage.selectMenuItem("Share"), ".share-link input >> nth=0"],
    [() => gamePage.selectMenuItem("Export"), ".modal textarea"],
  ]) {
    await openOverlay();
    await expect(page.locator(selector)).toBeVisible();
    await auditPage(page);
    await gamePage.pressKeys("Escape");
  }
  await gamePage.typeMoves("b3-d5");
  await gamePage.getButton("Review").click();
  await expect(page.locator(".turning-points")).toBeVisible();
  await auditPage(page);
  await openAndAudit(page, "#/saved", ".thumbnail, main li");
});
