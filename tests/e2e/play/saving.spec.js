import { readFileSync } from "node:fs";
import { readDownload } from "../../support/downloads.js";
import { GamePage, expect, test } from "../../support/game-page.js";

const GAME_KEY_PREFIX = "xenoboard:/some/where/:game:";
const getGameRows = (page) => page.locator(".library li");
const importFile = (page, buffer) =>
  page.locator("input[type=file]").setInputFiles({ name: "games.txt", mimeType: "text/plain", buffer });

test("a reload preserves a secret card, and an unsubmitted setup", async ({ gamePage, page }) => {
  await gamePage.openGame("alien-checkers", { seats: "human,bot1" });
  const planet = await page.locator(".secret").textContent();
  await page.reload();
  await expect(page.locator(".secret")).toHaveText(planet);
  await gamePage.openGame("superpawn", { seats: "human,bot1" });
  await gamePage.getChoice("suggest").click();
  await expect(gamePage.getChoice("ready")).toBeVisible();
  const getCellLabels = () => page.locator("[data-cell]").evaluateAll((cells) => cells.map((cell) => cell.ariaLabel));
  const initialLabels = await getCellLabels();
  await page.reload();
  await expect.poll(getCellLabels).toEqual(initialLabels);
});

test("my games lists, resumes, and deletes with undo", async ({ gamePage, page }) => {
  await gamePage.openGame("superial");
  await gamePage.typeMoves("a2-a3", "resign");
  await gamePage.openGame("superial", { size: "8" });
  await gamePage.typeMoves("a2-a3");
  await page.getByRole("link", { name: "My games" }).click();
  await expect(getGameRows(page)).toHaveText([/Black to move.*1 move.*Resume/, /White won.*Review/]);
  await getGameRows(page).first().getByRole("button", { name: "Delete" }).click();
  await expect(getGameRows(page)).toHaveCount(1);
  await gamePage.getButton("Undo").click();
  await page.getByRole("link", { name: "Resume" }).click();
  await gamePage.expectMoves(["a2-a3"]);
});

test("all games round-trip through one backup file, including corrupt and newer-version saves", async ({
  gamePage,
  page,
}) => {
  await gamePage.openGame("superial");
  await gamePage.typeMoves("a2-a3", "a5-a4");
  await gamePage.expectMoveCount(2);
  const getStoredGames = () =>
    page.evaluate(() =>
      Object.fromEntries(
        Object.entries(localStorage)
          .filter(([key]) => key.includes(":game:"))
          .map(([key, text]) => [key, text.trim()]),
      ),
    );
  await page.evaluate(
    ([keyPrefix, savedGame]) => {
      localStorage.setItem(`${keyPrefix}cut`, savedGame.replace(" a5-a4", ""));
      localStorage.setItem(`${keyPrefix}later`, '[Save "2"] <img src=x>');
    },
    [GAME_KEY_PREFIX, Object.values(await getStoredGames())[0]],
  );
  await page.goto("#/saved");
  await expect(getGameRows(page).filter({ hasText: "is damaged" })).toHaveCount(1);
  await expect(getGameRows(page).filter({ hasText: "newer version" })).toHaveCount(1);
  await expect(page.getByRole("link", { name: "Resume" })).toHaveCount(1);
  const initialEntries = await getStoredGames();
  const file = String(await readDownload(gamePage.getButton("Export all")));
  await page.evaluate(() => localStorage.clear());
  await importFile(page, Buffer.from(`\ufeff${file.replaceAll("\n", "\r\n")}`, "utf16le"));
  await expect(gamePage.status).toContainText("Games added: 3");
  expect(await getStoredGames()).toEqual(initialEntries);
  await importFile(page, Buffer.from(file));
  await expect(gamePage.status).toContainText("Already here: 3");
});

test("version 1 saves load completely", async ({ gamePage, page }) => {
  await page.goto("#/saved");
  await importFile(page, readFileSync("tests/fixtures/saves-1.txt"));
  await expect(getGameRows(page)).toHaveCount(3);
  await page.goto("#/game/superial/1");
  await gamePage.expectMoves(["throw", "dice:1,1,1", "f6-f5"]);
  await gamePage.expectCellLabel("c5", "White hopper.*selected");
  await expect(page.locator(".seats")).toContainText("Vela");
  await gamePage.selectMenuItem("Resign");
  await gamePage.getButton("Yes, resign").click();
  await expect(gamePage.result).toContainText("Assisted");
  await page.goto("#/game/superpawn/2");
  await gamePage.expectCellLabel("e2", "Sexton");
  await page.goto("#/game/sandkings/3");
  await expect(page.locator(".seats")).toContainText(/2 won.*By link.*1 won/);
});

test("two tabs never overwrite each other's game", async ({ gamePage, page, context }) => {
  await gamePage.openGame("superial");
  await gamePage.typeMoves("a2-a3");
  await expect(page).toHaveURL(/#\/game\//);
  const secondTab = new GamePage(await context.newPage());
  await secondTab.page.goto(page.url());
  await secondTab.typeMoves("a5-a4");
  await secondTab.expectMoveCount(2);
  await gamePage.typeMoves("c5-c4");
  await expect(gamePage.alert).toContainText("another tab");
  await Promise.all([page.reload(), secondTab.page.reload()]);
  await gamePage.expectMoves(["a2-a3", "c5-c4"]);
  await secondTab.expectMoves(["a2-a3", "a5-a4"]);
});

test("another site on the same origin has separate saved games", async ({ page }) => {
  await page.goto("#/saved");
  await page.evaluate(
    (text) => localStorage.setItem("xenoboard:/elsewhere/:game:1", text),
    readFileSync("tests/fixtures/saves-1.txt", "utf8"),
  );
  await page.reload();
  await expect(page.getByText("Games that you play will be kept here")).toBeVisible();
});

for (const [failureMode, breakStorage] of [
  [
    "full",
    () =>
      (Storage.prototype.setItem = () => {
        throw new DOMException("", "QuotaExceededError");
      }),
  ],
  [
    "blocked",
    () =>
      Object.defineProperty(window, "localStorage", {
        get() {
          throw new DOMException("", "SecurityError");
        },
      }),
  ],
]) {
  test(`with storage ${failureMode}, play continues and the warning shows once`, async ({ gamePage, page }) => {
    await page.addInitScript(breakStorage);
    await gamePage.openGame("superial");
    await gamePage.typeMoves("a2-a3", "a5-a4");
    await gamePage.expectMoveCount(2);
    await expect(gamePage.alert).toContainText("not being saved");
    await gamePage.getButton("Dismiss").click();
    await gamePage.typeMoves("c2-c3");
    await gamePage.expectMoveCount(3);
    await expect(gamePage.alert).toHaveCount(0);
  });
}

test("version 1 settings and progress still apply", async ({ gamePage, page }) => {
  await page.addInitScript(
    (entries) => {
      for (const [key, value] of Object.entries(entries)) localStorage.setItem(`xenoboard:/some/where/:${key}`, value);
    },
    JSON.parse(readFileSync("tests/fixtures/settings-1.json")),
  );
  await page.goto("#/learn/superial");
  await expect(page.locator(".instruction-panel h2")).toContainText("3 of ");
  await expect(page.locator("html")).toHaveCSS("color-scheme", "dark only");
  await expect(gamePage.getButton("Turn sound on")).toBeVisible();
  await page.goto("#/puzzles/martian/1");
  await expect(page.locator(".puzzle-list button", { hasText: "Done" })).toHaveText("3Done");
});

test("an empty library cannot be exported, and a long one is paginated", async ({ gamePage, page }) => {
  await page.goto("#/saved");
  await gamePage.getButton("Export all").click();
  await expect(gamePage.alert).toContainText("no games to export");
  const [, savedGame] = readFileSync("tests/fixtures/saves-1.txt", "utf8").split(/% .*\n/);
  await importFile(
    page,
    Buffer.from(
      Array.from({ length: 70 }, (_, id) => `% Xenoboard saved game ${id}\n${savedGame.replace("2026", id)}`).join(""),
    ),
  );
  await expect(getGameRows(page)).toHaveCount(50);
  await gamePage.getButton("Show more").click();
  await expect(getGameRows(page)).toHaveCount(70);
});
