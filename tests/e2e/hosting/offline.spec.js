import { readFileSync } from "node:fs";
import { expect, test, openAndPrecache } from "../../support/hosting.js";
import { GamePage } from "../../support/game-page.js";
import { LESSON_PATH, publishUpdate, updateServiceWorker } from "../../support/updates.js";

test.use({ serviceWorkers: "allow" });

const getCacheNames = (page) => page.evaluate(() => caches.keys());

test("after one visit, every game, bot, lesson and rules page works offline", async ({ page, site, gamePage }) => {
  site.files["site.json"] = '{"title": "Cubes"}';
  await openAndPrecache(page);
  site.isOffline = true;
  for (const { id, name } of JSON.parse(await site.readFile("games.json"))) {
    await page.goto(`rules/${id}.html`);
    await expect(page.getByRole("heading", { level: 1 })).toHaveText(name);
    await page.goto(`./?from=post#/play/${id}?seats=bot1,human`);
    await expect(gamePage.prompt).toContainText("Your turn");
    await expect(gamePage.alert).toHaveCount(0);
  }
  await page.goto("#/learn/superial");
  await expect(page.locator(".instruction")).not.toBeEmpty();
  await expect(page).toHaveTitle(/Cubes/);
});

test("an edited site.json shows on the next load", async ({ page, site }) => {
  await openAndPrecache(page);
  site.files["site.json"] = '{"title": "Cubes"}';
  await page.reload();
  await expect(page).toHaveTitle("Cubes");
});

test("a running game stays on its build during an update, which applies on the next load and evicts the old cache", async ({
  context,
  page,
  site,
  gamePage,
}) => {
  await openAndPrecache(page, "#/play/superial?seats=human,bot1");
  await gamePage.typeMoves("a2-a3");
  await gamePage.expectMoveCount(2);
  const { oldBuildId, lesson } = await publishUpdate(site);
  expect(await updateServiceWorker(page)).toBe("activated");
  site.isOffline = true;

  const secondTab = await context.newPage();
  await new GamePage(secondTab).openGame("superial");
  await expect(secondTab.locator("body")).toHaveClass("later");
  const fetchLesson = (tab, buildId) =>
    tab.evaluate(async (url) => (await fetch(url)).text(), `${LESSON_PATH}?v=${buildId}`);
  expect([await fetchLesson(page, oldBuildId), await fetchLesson(secondTab, "later")]).toEqual([lesson, `${lesson}\n`]);
  await gamePage.getButton("Undo").click();
  await gamePage.typeMoves("c2-c3");
  await gamePage.expectMoveCount(2);
  await expect(page.locator("body")).not.toHaveClass("later");

  await secondTab.close();
  await page.reload();
  await expect(page.locator("body")).toHaveClass("later");
  await expect.poll(() => getCacheNames(page)).toEqual(["xenoboard:/some/where/:later"]);
});

for (const [defect, corruptUpload] of [
  ["lacks a file", (files) => (files["rules/superial.html"] = null)],
  ["still has an old file", (files) => delete files[LESSON_PATH]],
  ["still names the old build", (files) => delete files["build.json"]],
  [
    "has the fallback page instead of a rules page",
    (files) => (files["rules/superial.html"] = readFileSync("dist/index.html")),
  ],
  [
    "has the fallback page instead of a picture",
    (files) => (files["thumbnails/superial.svg"] = readFileSync("dist/index.html")),
  ],
]) {
  test(`an upload that ${defect} is not installed`, async ({ page, site, gamePage }) => {
    await openAndPrecache(page);
    const initialCacheNames = await getCacheNames(page);
    await publishUpdate(site);
    corruptUpload(site.files);
    expect(await updateServiceWorker(page)).toBe("redundant");
    await page.reload();
    await gamePage.openGame("superial");
    await expect(page.locator("link[rel=stylesheet]")).not.toHaveAttribute("href", /later/);
    expect(await getCacheNames(page)).toEqual(initialCacheNames);
  });
}

test("two copies on one host use separate caches", async ({ page, site, gamePage }) => {
  site.basePaths.push("/some/where/else/");
  await openAndPrecache(page);
  await openAndPrecache(page, "else/");
  // A page that is still loading keeps the old service worker active.
  await page.goto("", { waitUntil: "networkidle" });
  const { oldBuildId } = await publishUpdate(site);
  await updateServiceWorker(page);
  await page.reload();
  await expect
    .poll(() => getCacheNames(page))
    .toEqual([`xenoboard:/some/where/else/:${oldBuildId}`, "xenoboard:/some/where/:later"]);
  site.isOffline = true;
  await page.goto("else/#/play/superial");
  await gamePage.expectCellLabel("a2", "pusher");
});

test("an embed installs nothing", async ({ hostPage, site }) => {
  await hostPage.openPost('<xeno-board game="superial" seats="bot1,human"></xeno-board>');
  await hostPage.getGamePage().expectMoveCount(1);
  expect(site.requests).not.toContain("sw.js");
});

test("a replaced icon applies immediately, a replaced index.html on the next load, and both are cached", async ({
  page,
  site,
}) => {
  await openAndPrecache(page);
  const fetchIcon = () => page.evaluate(async () => (await fetch("icon.svg")).text());
  site.files["icon.svg"] = "<svg/>";
  site.files["index.html"] = (html) => html.replace("<body>", '<body class="mine">');
  expect(await fetchIcon()).toBe("<svg/>");
  await expect(async () => {
    await page.reload();
    expect(await page.locator("body").getAttribute("class")).toBe("mine");
  }).toPass();
  site.files["icon.svg"] = null;
  site.hasFallback = true;
  expect(await fetchIcon()).toBe("<svg/>");
  site.isOffline = true;
  expect(await fetchIcon()).toBe("<svg/>");
});

for (const hasFallback of [false, true]) {
  test(`offline use survives deleting optional files, ${hasFallback ? "with" : "without"} a fallback page`, async ({
    page,
    site,
    gamePage,
  }) => {
    site.hasFallback = hasFallback;
    for (const path of ["authors/example.html", "icon-512.png", "site.json", "rules/superial-print.html", "embed.js"])
      site.files[path] = null;
    await openAndPrecache(page);
    await page.goto("#/studio/publish");
    await expect(page.locator("#offline")).toContainText("works offline");
    site.isOffline = true;
    await gamePage.openGame("superial", { seats: "bot1,human" });
    await gamePage.expectMoveCount(1);
  });
}

test("offline, the branding applies even if storage is blocked", async ({ page, site }) => {
  await page.addInitScript(() => Object.defineProperty(window, "localStorage", { value: null }));
  site.files["site.json"] = '{"title": "Cubes"}';
  await openAndPrecache(page);
  site.isOffline = true;
  await page.reload();
  await expect(page).toHaveTitle("Cubes");
});

for (const [expectedError, corruptSite] of [
  ["lessons/superial.txt is missing", (site) => (site.files[LESSON_PATH] = null)],
  [
    "worker.js is from another build, or has been changed",
    (site) => (site.files["worker.js"] = (script) => `${script} `),
  ],
  [
    "lessons/superial.txt did not arrive in time",
    (site) => {
      site.responseOverrides = [[/lessons\/superial/, () => {}]];
      // Playwright cannot fake a service worker's clock.
      site.files["sw.js"] = (script) => script.replace("15e3", "2e3");
    },
  ],
]) {
  test(`the studio reports that precaching failed because ${expectedError}`, async ({ page, site }) => {
    corruptSite(site);
    await page.goto("#/studio/publish");
    await expect(page.locator("#offline")).toContainText(expectedError);
    Object.assign(site, { files: {}, responseOverrides: [] });
    await page.getByRole("button", { name: "Retry" }).click();
    await expect(page.locator("#offline")).toContainText("works offline");
  });
}
