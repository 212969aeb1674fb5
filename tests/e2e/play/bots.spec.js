import { gameIds } from "../../support/games.js";
import { expect, test } from "../../support/game-page.js";

test("a bot's move is announced", async ({ gamePage }) => {
  await gamePage.openGame("superial", { seats: "human,bot2" });
  await gamePage.typeMoves("a2-a3");
  await gamePage.expectMoveCount(2);
  await expect(gamePage.status).toContainText(/Black pusher \w\d to \w\d/);
});

test("the page stays responsive during a level 5 search, and undo cancels the search", async ({ gamePage, page }) => {
  const workerStarted = page.waitForEvent("worker");
  await gamePage.openGame("superial", { seats: "human,bot5" });
  const workerClosed = (await workerStarted).waitForEvent("close");
  // A single evaluate call, so that the bot cannot respond between steps on a slow machine.
  const moveCountDuringSearch = await page.evaluate(async () => {
    const waitForFrame = () => new Promise(requestAnimationFrame);
    document.querySelector("input[name=move]").value = "a2-a3";
    document.querySelector("input[name=move]").form.requestSubmit();
    while (!document.querySelector(".thinking")) await waitForFrame();
    for (let count = 0; count < 5; count++) await waitForFrame();
    const moveCount = document.querySelectorAll("[data-move]").length;
    [...document.querySelectorAll(".toolbar button")].find((button) => button.textContent === "Undo").click();
    return moveCount;
  });
  expect(moveCountDuringSearch).toBe(1);
  await workerClosed;
  await gamePage.expectMoves([]);
  await gamePage.typeMoves("e2-e3");
  await gamePage.expectMoveCount(2);
  expect((await gamePage.getMoves())[0]).toBe("e2-e3");
});

test("a failed worker is restarted", async ({ gamePage, context }) => {
  await context.route(
    /worker\.js/,
    (route) => route.fulfill({ contentType: "text/javascript", body: "onmessage = () => postMessage(null)" }),
    { times: 2 },
  );
  await gamePage.openGame("superial", { seats: "bot1,human" });
  await gamePage.expectMoveCount(1);
});

test("an engine that fails to load is reported, and can be retried", async ({ gamePage, context }) => {
  await context.route(/worker\.js/, (route) => route.abort());
  await gamePage.openGame("superial", { seats: "bot1,human" });
  await expect(gamePage.alert).toContainText("computer player could not be started");
  await context.unrouteAll();
  await gamePage.getButton("Try again").click();
  await gamePage.expectMoveCount(1);
});

test("a bot's move does not cancel a pending navigation", async ({ gamePage, page, context }) => {
  await gamePage.openSeededGame("superial", { seats: "bot1,bot1" });
  await context.route(/pages\.wasm/, async (route) => {
    await expect.poll(async () => (await gamePage.getMoves()).length).toBeGreaterThan(initialMoveCount + 1);
    await route.continue();
  });
  const initialMoveCount = (await gamePage.getMoves()).length;
  await page.getByRole("link", { name: "My games" }).click();
  await expect(page.getByRole("heading", { name: "My games" })).toBeVisible();
});

for (const game of gameIds) {
  test(`every level moves in ${game}`, async ({ gamePage, page }) => {
    const requests = [];
    await page.exposeFunction("recordResponse", (botIndex, response) => requests.push({ botIndex, response }));
    await page.addInitScript(() => {
      const originalPostMessage = Worker.prototype.postMessage;
      Worker.prototype.postMessage = function (request) {
        this.addEventListener(
          "message",
          // The task is last in the request's bytes. A bot move is tag 0, then the bot's index.
          (response) =>
            request[1].at(-2) === 0 &&
            window.recordResponse(request[1].at(-1), new TextDecoder().decode(response.data ?? undefined)),
          {
            once: true,
          },
        );
        originalPostMessage.call(this, request);
      };
    });
    for (const [level, botIndex] of Object.entries({ 1: 0, 2: 5, 3: 7, 4: 9, 5: 11 })) {
      await gamePage.openGame(game, { seats: `bot${level},bot${level}` });
      await expect.poll(() => requests.find((request) => request.botIndex === botIndex)?.response).toMatch(/\w/);
      await expect(gamePage.root.locator(".moves li").first()).toBeVisible();
      await expect(gamePage.alert).toHaveCount(0);
    }
  });
}
