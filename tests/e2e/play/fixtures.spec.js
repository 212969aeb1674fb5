// The stored player formats that every release must open. saving.spec.js and the Rust tests open the other fixtures.
import { readFileSync } from "node:fs";
import { expect, test } from "../../support/game-page.js";

const LINKS = JSON.parse(readFileSync("tests/fixtures/links-1.json"));
const BACKUP = readFileSync("tests/fixtures/backup-1.txt", "utf8");

/** Returns the id of the backup's saved game that has `tag`. */
const findGameId = (tag) =>
  BACKUP.split("% Xenoboard saved game ")
    .find((entry) => entry.includes(`[${tag} `))
    .split("\n")[0];

test("version 1 links open a game, a position, a turn and an analysis", async ({ gamePage, page }) => {
  await page.goto(LINKS.game);
  await gamePage.expectMoves(["a2-a3=X", "b6-a6", "c2-c3"]);
  await page.goto(LINKS.position);
  await gamePage.expectMoves([]);
  await gamePage.expectCellLabel("a3", "White slasher");
  await page.goto(LINKS.turn);
  await gamePage.expectMoves(["a2-b2"]);
  await expect(gamePage.prompt).toContainText("Your turn");
  await page.goto(LINKS.analysis);
  await expect(page.locator(".tree .variation").first()).toContainText(/c5.*Sharp/);
});

test("a version 1 backup restores clocks, a rematch by link and an analysis", async ({ gamePage, page }) => {
  await page.clock.setFixedTime(Number(/\[PlayerClocks "\S+ \d+ (\d+)/.exec(BACKUP)[1]));
  await page.goto("#/saved");
  await page
    .locator("input[type=file]")
    .setInputFiles({ name: "games.txt", mimeType: "text/plain", buffer: Buffer.from(BACKUP) });
  await expect(gamePage.status).toContainText("Games added: 4");
  await expect(page.locator(".library li", { hasText: "Analysis" })).toHaveCount(1);
  await page.goto(`#/game/superial/${findGameId("PlayerClocks")}`);
  await gamePage.expectMoves(["a2-a3=X", "b6-a6", "c2-c3"]);
  await expect(page.locator(".clock")).toHaveText([/^5:0[01]$/, "5:00"]);
  await page.goto(`#/game/superial/${findGameId("Ending")}`);
  await gamePage.expectMoves([]);
  await expect(page.getByLabel(/^Send this link to/)).toBeVisible();
});

test("version 1 preferences still apply", async ({ gamePage, page }) => {
  await page.addInitScript(
    (entries) => {
      for (const [key, value] of Object.entries(entries)) localStorage.setItem(`xenoboard:/some/where/:${key}`, value);
    },
    JSON.parse(readFileSync("tests/fixtures/settings-1-preferences.json")),
  );
  await page.goto("#/new/superial");
  await expect(page.getByLabel("Black")).toHaveValue("human");
  await expect(page.getByLabel("Clock")).toHaveValue("5+3");
  await page.goto("#/invite/superial");
  await expect(page.getByLabel("Your name")).toHaveValue("Ana");
  await gamePage.openGame("superial", { seats: "human,bot1", guide: "on" });
  await expect(gamePage.getButton("Threats")).toHaveAttribute("aria-pressed", "false");
  await gamePage.selectMenuItem("Turn tips on");
  await page.goto("#/analyse/superial");
  await gamePage.selectMenuItem("Turn the engine on");
});
