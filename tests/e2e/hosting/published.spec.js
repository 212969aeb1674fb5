// The publishing workflow runs this before it deploys, so it must pass with any valid site.json.
import { expect, test, openAndPrecache } from "../../support/hosting.js";

test.use({ serviceWorkers: "allow" });

test("the built site opens without errors, is precached, and plays its featured game", async ({ page, gamePage }) => {
  await openAndPrecache(page);
  await expect(page.locator(".featured")).toBeVisible();
  await expect(gamePage.alert).toHaveCount(0);
  const url = await page.locator(".featured a[href^='#/play/']").first().getAttribute("href");
  await gamePage.openGame(/^#\/play\/([\w-]+)/.exec(url)[1], { seats: "bot1,bot1" });
  await expect(page.locator("[data-move]").first()).toBeAttached();
  await expect(gamePage.alert).toHaveCount(0);
});
