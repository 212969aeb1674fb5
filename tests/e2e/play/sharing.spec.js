import { GamePage, expect, test } from "../../support/game-page.js";

const getTurnLink = (gamePage) => gamePage.root.getByLabel(/^Send this link to/).inputValue();

/** Returns a page object in a separate browser context. */
async function createOpponentPage(browser) {
  return new GamePage(await (await browser.newContext({ reducedMotion: "reduce", serviceWorkers: "block" })).newPage());
}

test("game and position links open in another browser context", async ({ gamePage, page, browser }) => {
  await gamePage.openGame("superial");
  await gamePage.typeMoves("a2-a3=X", "b6-a6");
  await gamePage.selectMenuItem("Share");
  const [gameUrl, positionUrl] = await Promise.all(
    [/whole game/, /position on the board/].map((label) => page.getByLabel(label).inputValue()),
  );
  await gamePage.getButton("QR code").first().click();
  await expect(page.getByRole("img", { name: "QR code of the link" })).toBeVisible();
  const opponentPage = await createOpponentPage(browser);
  await opponentPage.page.goto(gameUrl);
  await opponentPage.expectMoves(["a2-a3=X", "b6-a6"]);
  await opponentPage.page.goto(positionUrl);
  await opponentPage.expectMoves([]);
  await opponentPage.expectCellLabel("a3", "White slasher");
  await opponentPage.page.goto(gameUrl.slice(0, -9));
  await expect(opponentPage.alert).toContainText("cut off");
});

test("a link goes to the clipboard and to the share sheet", async ({ gamePage, page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.addInitScript(() => (navigator.share = async (data) => (window.sharedUrl = data.url)));
  await gamePage.openGame("superial", { seats: "link,human" });
  await gamePage.getButton("Copy link").click();
  await gamePage.getButton("Send…").click();
  await expect
    .poll(() => page.evaluate(async () => [await navigator.clipboard.readText(), window.sharedUrl]))
    .toEqual(Array(2).fill(await getTurnLink(gamePage)));
});

test("two browsers play a game by link to its end", async ({ gamePage, browser }) => {
  const opponentPage = await createOpponentPage(browser);
  await gamePage.openGame("superial", { seats: "human,link", position: "a2=1O c3=2O" });
  await gamePage.typeMoves("a2-b2");
  const firstTurnUrl = await getTurnLink(gamePage);
  await opponentPage.page.goto(firstTurnUrl);
  await expect(opponentPage.status).toContainText("White pusher a2 to b2");
  await expect(opponentPage.prompt).toContainText("Your turn");
  await opponentPage.typeMoves("c3-b3");
  await gamePage.page.goto(await getTurnLink(opponentPage));
  await gamePage.expectMoves(["a2-b2", "c3-b3"]);
  await expect(gamePage.getButton("Undo")).toBeDisabled();
  await opponentPage.page.goto(firstTurnUrl);
  await expect(opponentPage.alert).toContainText("from earlier in this game");
  await opponentPage.expectMoveCount(2);
  await gamePage.typeMoves("resign");
  await opponentPage.page.goto(await getTurnLink(gamePage));
  await expect(opponentPage.result).toContainText("Black wins");
  await opponentPage.page.goto("#/saved");
  await expect(opponentPage.root.locator(".library li")).toHaveCount(1);
});

test("each side of a game by link sees only its own secret", async ({ gamePage, page, browser }) => {
  const opponentPage = await createOpponentPage(browser);
  await gamePage.openGame("alien-checkers", { seats: "link,human" });
  await expect(page.getByText("Secrets rest on trust")).toBeVisible();
  const [ownSecrets, url] = [await page.locator(".secret").allTextContents(), await getTurnLink(gamePage)];
  await opponentPage.page.goto(url);
  await expect(opponentPage.root.getByText("This link is for Green")).toBeVisible();
  await expect(opponentPage.root.locator('.secret, [data-move^="planet:"]')).toHaveCount(0);
  await opponentPage.getButton("I am Green").click();
  await expect(opponentPage.root.locator(".secret")).toHaveText([/^Green's planet/]);
  await expect(opponentPage.root.locator('[data-move^="planet:"]')).toHaveCount(1);
  await page.goto(url);
  await expect(page).toHaveURL(/#\/game\//);
  await expect(page.locator(".secret")).toHaveText(ownSecrets);
  expect(ownSecrets).toEqual([expect.stringMatching(/^Purple's planet/)]);
});

test("in a game by link, Share shows the turn link, and a rematch still offers the previous game's", async ({
  gamePage,
  page,
}) => {
  await gamePage.openGame("superial", { seats: "human,link" });
  await gamePage.typeMoves("resign");
  const lastTurnUrl = await getTurnLink(gamePage);
  await gamePage.selectMenuItem("Share");
  await expect(page.locator("dialog[open] input")).toHaveValue(lastTurnUrl);
  await gamePage.getButton("Close").click();
  await gamePage.getButton("Rematch").click();
  await expect(page.getByLabel(/how the last game ended/)).toHaveValue(lastTurnUrl);
  expect(await getTurnLink(gamePage)).not.toBe(lastTurnUrl);
});

test("a very long game has no QR code, and its link opens with only its last moves listed", async ({
  gamePage,
  page,
  browser,
}) => {
  const name = Array.from({ length: 300 }, (_, index) => (index * 7919).toString(36)).join("");
  await page.goto("#/import");
  await page.getByRole("textbox").fill(`[White "${name}"] ${"Nf3 Nf6 Ng1 Ng8 ".repeat(1500)}`);
  await gamePage.getButton("Import").click();
  await gamePage.selectMenuItem("Share");
  await gamePage.getButton("QR code").first().click();
  await expect(page.getByText("too long for a code")).toBeVisible();
  const opponentPage = await createOpponentPage(browser);
  await opponentPage.page.goto(await page.getByLabel(/whole game/).inputValue());
  await expect(opponentPage.root.locator("[data-after='6000']")).toBeVisible();
  expect(await opponentPage.root.locator("[data-move]").count()).toBeLessThan(1000);
});
