// Every fetch after startup has a timeout, an error message and a Retry button.
import { expect, test } from "../../support/game-page.js";

const FALLBACK_PAGE = { contentType: "text/html", body: "<!doctype html><title>Home</title><h1>Home</h1>" };
const openGame = (gamePage) => gamePage.openGame("superial");
const openGameThen = (action) => async (gamePage) => {
  await openGame(gamePage);
  await action(gamePage);
};

for (const [resource, urlPattern, triggerFetch, loadedSelector] of [
  ["art", /art\/cubes/, openGame, "#sheet-cubes defs"],
  [
    "the rules",
    /rules\/superial/,
    openGameThen((gamePage) => gamePage.getButton("Rules").click()),
    ".rules-panel .rules h2",
  ],
  ["a lesson", /lessons\//, ({ page }) => page.goto("#/learn/superial"), ".instruction"],
  ["the tips", /tips\//, (gamePage) => gamePage.openGame("superial", { guide: "on" }), ".tip"],
  ["a game's code", /superial\.wasm/, ({ page }) => page.goto("#/play/superial"), "[data-cell]"],
  ["a lazy UI chunk", /share\.wasm/, openGameThen((gamePage) => gamePage.selectMenuItem("Share")), ".share-link"],
]) {
  test(`${resource} can be refetched after a stall, and after a fallback page`, async ({ gamePage, page }) => {
    await page.clock.install();
    await page.route(urlPattern, (route) => route.fulfill(FALLBACK_PAGE), { times: 1 });
    await page.route(urlPattern, () => {}, { times: 1 });
    await Promise.all([page.waitForRequest(urlPattern), triggerFetch(gamePage)]);
    // Only the stalled fetch may be pending when the timeout fires.
    await expect(page.locator("#sheets > div:empty")).toHaveCount(resource === "art" ? 1 : 0);
    await page.clock.fastForward(20_000);
    await expect(gamePage.alert).toContainText("could not be");
    await Promise.all([page.waitForResponse(urlPattern), gamePage.getButton("Retry").click()]);
    await expect(gamePage.alert).toContainText("could not be");
    await expect(page.getByText("Home", { exact: true })).toHaveCount(0);
    await gamePage.getButton("Retry").click();
    await expect(page.locator(loadedSelector).first()).toBeAttached();
    await expect(gamePage.alert).toHaveCount(0);
  });
}
