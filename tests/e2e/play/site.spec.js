import { gameIds } from "../../support/games.js";
import { GamePage, expect, test } from "../../support/game-page.js";

test("one click on the home page starts a game against the computer", async ({ gamePage, page }) => {
  await page.goto("");
  await expect(page.locator(".game")).toHaveCount(gameIds.length);
  await page.getByRole("link", { name: "Play Pip, the computer, at Superial Chess" }).click();
  await gamePage.typeMoves("a2-a3");
  await gamePage.expectMoveCount(2);
});

test("the form offers the game's presets and options", async ({ gamePage, page }) => {
  await page.goto("#/new/superial");
  await page.getByRole("combobox", { name: "Board" }).selectOption("8");
  await page.getByRole("button", { name: /^Four players/ }).click();
  await expect(page.getByRole("combobox", { name: "Board" })).toHaveCount(0);
  await page.getByRole("combobox", { name: "Throws" }).selectOption("2");
  await page.getByRole("combobox", { name: "Rose" }).selectOption("human");
  const startLink = page.getByRole("link", { name: "Start the game" });
  await expect(startLink).toHaveAttribute("href", "#/play/superial?seats=human,bot1,human,bot1&players=4&throws=2");
  await startLink.click();
  await expect(gamePage.getCell("j10")).toBeVisible();
  await expect(gamePage.getChoice("throw")).toBeVisible();
});

test("an invalid URL is reported, and the game in progress is unchanged", async ({ gamePage, page }) => {
  await gamePage.openGame("superial");
  await gamePage.typeMoves("a2-a3");
  for (const [url, expectedError] of [
    ["#/play/chequers", '"chequers"'],
    ["#/play/superial?dice=1", '"dice"'],
    ["#/play/superial?throws=9", '"9"'],
    ["#/play/superial?seats=human,bot9", '"bot9"'],
    ["#/play/superial?position=z1=1O", '"z1"'],
    ["#/%3Cb%3Enowhere", "<b>nowhere"],
  ]) {
    await page.evaluate((hash) => (location.hash = hash), url);
    await expect(gamePage.alert).toContainText(expectedError);
    await gamePage.expectMoves(["a2-a3"]);
  }
});

test("an invalid typed move is reported, and changes nothing", async ({ gamePage }) => {
  await gamePage.openGame("superial");
  await gamePage.typeMoves("a2-a3", "<i>b9</i>");
  await expect(gamePage.alert).toContainText('"<i>b9</i>" cannot be played');
  await gamePage.expectMoves(["a2-a3"]);
});

test("a wasm load failure is reported", async ({ gamePage, page }) => {
  await page.route(/\.wasm$/, (route) => route.fulfill({ status: 404, body: "" }));
  await page.goto("");
  await expect(gamePage.alert).toContainText("could not be loaded");
});

test("the theme follows the system until the visitor chooses", async ({ page }) => {
  await page.emulateMedia({ colorScheme: "dark" });
  await page.goto("");
  await expect(page.locator("html")).toHaveCSS("color-scheme", "dark only");
  await page.getByRole("button", { name: "Switch between light and dark" }).click();
  await page.reload();
  await expect(page.locator("html")).toHaveCSS("color-scheme", "light only");
});

test("a move makes a sound, unless muted", async ({ gamePage, page }) => {
  await page.addInitScript(() => {
    window.noteCount = 0;
    OscillatorNode.prototype.start = () => window.noteCount++;
  });
  await gamePage.openGame("superial");
  await gamePage.clickCells("a2", "a3");
  await gamePage.getChoice("stop").click();
  expect(await page.evaluate(() => window.noteCount)).toBe(1);
  await gamePage.getButton("Turn sound off").click();
  await gamePage.typeMoves("a5-a4");
  await gamePage.expectMoveCount(2);
  expect(await page.evaluate(() => window.noteCount)).toBe(1);
});

test("a game plays in a plain iframe", async ({ page, baseURL }) => {
  await page.route("**/post.html", (route) =>
    route.fulfill({
      contentType: "text/html",
      body: `<iframe src="${baseURL}#/embed/superial" width="400" height="640"></iframe>`,
    }),
  );
  await page.goto("post.html");
  const framedPage = new GamePage(page, page.frameLocator("iframe"));
  await framedPage.clickCells("a2", "a3");
  await framedPage.getChoice("stop").click();
  await framedPage.expectMoveCount(2);
  await expect(framedPage.root.locator(".site-header")).toHaveCount(0);
});

test("the first moves of a long game are rendered when the list is scrolled to its top", async ({ gamePage, page }) => {
  const record = Array(100).fill("Nf3 Nf6 Ng1 Ng8").join(" ");
  await page.goto(
    `#/embed/nuclear?${new URLSearchParams({ seats: "human,human", pawns: "inert", limits: "off", record })}`,
  );
  await gamePage.expectMoveCount(400);
  const firstMove = page.locator("[data-move]").first();
  await expect(firstMove).toBeHidden();
  await page.locator(".moves ol").evaluate((list) => list.scrollTo(0, 0));
  await firstMove.click();
  await expect(gamePage.prompt).toContainText("Step 1 of 400");
});

test("the form preserves its values through an invalid option and a reload, and offers only seats in use", async ({
  gamePage,
  page,
}) => {
  await page.goto("#/new/colonization");
  const seatSelect = page.getByRole("combobox", { name: "Blue" });
  await seatSelect.selectOption("bot4");
  await page.locator("select:has([value=other])").first().selectOption("other");
  await page.locator(".fields input").fill("many");
  await gamePage.pressKeys("Enter");
  await expect(gamePage.alert).toContainText('"many"');
  await page.reload();
  await expect(page.locator(".fields input")).toHaveValue("many");
  await expect(seatSelect).toHaveValue("bot4");
  await page.goto("#/new/sandkings");
  await expect(page.locator("option", { hasText: /^Blue$/ })).toHaveCount(1);
  await expect(page.locator("option", { hasText: "third seat" })).toHaveCount(0);
});

test("text keeps updating after the browser has translated the page", async ({ gamePage, page }) => {
  const translatePage = () => gamePage.simulateTranslation();
  const getVisibleText = () => page.locator(".seats, .dock, .moves, .steps").allInnerTexts().then(String);
  for (const [route, steps] of [
    [
      "play/superial?seats=human,human&position=a2=1O+b2=2H+f6=2O",
      [
        () => gamePage.clickCells("a2", "b2"),
        () => gamePage.getChoice("X").click(),
        () => gamePage.typeMoves("a9"),
        () => gamePage.typeMoves("resign"),
      ],
    ],
    ["learn/superial", [() => gamePage.getButton("Show me").click(), () => gamePage.getButton("Next").click()]],
  ]) {
    const snapshots = [];
    for (const beforeStep of [() => {}, translatePage]) {
      await page.evaluate("location.host && localStorage.clear()");
      await page.goto(`?${snapshots.length}#/${route}`);
      await expect(gamePage.getCell("a1")).toBeAttached();
      for (const step of steps) {
        await beforeStep();
        await step();
      }
      await page.mouse.move(0, 0);
      if (snapshots.length) await expect.poll(getVisibleText).toBe(snapshots[0]);
      else await expect.poll(getVisibleText).toMatch(/White wins|2 of 8/);
      snapshots.push(await getVisibleText());
    }
  }
});
