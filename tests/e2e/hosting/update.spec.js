// Updating a branded site from an earlier build.
import { readFileSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { GamePage } from "../../support/game-page.js";
import { expect, openAndPrecache, test } from "../../support/hosting.js";
import { StudioPage } from "../../support/studio-page.js";
import { publishUpdate } from "../../support/updates.js";

test.use({ serviceWorkers: "allow" });

const OWNER_FILE_PATHS = ["site.json", "index.html", "manifest.webmanifest"];
const SAVED_GAME = readFileSync("tests/fixtures/saves-1.txt", "utf8").split(/^% .*\n/m)[1];
const { id: BUILD_ID } = JSON.parse(readFileSync("dist/build.json"));

const readDirectoryFiles = (directory) =>
  Object.fromEntries(
    readdirSync(directory, { recursive: true })
      .filter((path) => statSync(join(directory, path)).isFile())
      .map((path) => [path, readFileSync(join(directory, path))]),
  );

const getStyleSheetUrls = (page) =>
  page
    .locator("link[rel=stylesheet]:not([data-own])")
    .evaluateAll((links) => links.map((link) => link.getAttribute("href")));

async function expectNewBuild(page) {
  await expect.poll(() => getStyleSheetUrls(page)).toEqual([`site.css?v=${BUILD_ID}`]);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Cubes");
  await expect(page.locator(".featured")).toBeVisible();
  await expect(page.locator("[property='og:title']")).toHaveAttribute("content", "Cubes");
  await expect(page.locator("[name=darkreader-lock]")).toHaveCount(1);
  await expect(page.locator("#icon-logo")).toHaveCount(1);
  await expect(page.getByRole("alert")).toHaveCount(0);
}

/** Exports a branded site from the studio, and returns the files that an owner keeps through an update. */
async function exportOwnerFiles(browser, site) {
  site.files["site.json"] = '{"title": "Cubes"}';
  const context = await browser.newContext({ baseURL: site.url, serviceWorkers: "block" });
  const { files } = await (await new StudioPage(await context.newPage()).openUrl()).downloadSite();
  await context.close();
  const isOwnerFile = ([path]) => OWNER_FILE_PATHS.includes(path) || path.startsWith("media/");
  return Object.fromEntries(Object.entries(files).filter(isOwnerFile));
}

/** Serves an earlier build with `ownerFiles`, precaches it in `page`, and stores a saved game there. */
async function installEarlierBuild(page, site, ownerFiles) {
  await publishUpdate(site, "earlier");
  Object.assign(site.files, ownerFiles);
  await openAndPrecache(page);
  await page.evaluate((game) => localStorage.setItem("xenoboard:/some/where/:game:1", game), SAVED_GAME);
}

const UPDATE_METHODS = {
  "as docs/serving.md says": (site, ownerFiles) => Object.assign(site.files, readDirectoryFiles("dist"), ownerFiles),
  "in an emptied directory, on a host with a fallback page": (site, ownerFiles) =>
    Object.assign(site, { files: { ...ownerFiles }, hasFallback: true }),
};

for (const [method, applyUpdate] of Object.entries(UPDATE_METHODS)) {
  test(`a branded site is updated ${method}`, async ({ browser, page, site, gamePage }) => {
    const ownerFiles = await exportOwnerFiles(browser, site);
    await installEarlierBuild(page, site, ownerFiles);
    applyUpdate(site, ownerFiles);

    const newVisitorPage = await (await browser.newContext({ baseURL: site.url, serviceWorkers: "allow" })).newPage();
    await openAndPrecache(newVisitorPage);
    await expectNewBuild(newVisitorPage);

    // The update is fetched during one visit, and applies on the next.
    await page.goto("");
    await expect
      .poll(() =>
        page.evaluate(async () => {
          const { installing, waiting, active } = await navigator.serviceWorker.ready;
          const { state } = installing ?? waiting ?? active;
          return state === "activated" ? (await caches.keys()).at(-1) : `a worker that is ${state}`;
        }),
      )
      .toContain(BUILD_ID);
    await page.reload();
    await expectNewBuild(page);

    site.isOffline = true;
    await page.goto("./?offline#/game/superial/1");
    await gamePage.expectMoves(["throw", "dice:1,1,1", "f6-f5"]);
    await expect(page).toHaveTitle(/Cubes/);
    await newVisitorPage.goto("./?offline#/play/superial?seats=bot1,human");
    await new GamePage(newVisitorPage).expectMoveCount(1);
    await newVisitorPage.context().close();
  });
}

test.describe("for a new visitor", () => {
  // A precached site would show the replaced index.html only on its second load.
  test.use({ serviceWorkers: "block" });

  test("the studio exports an index.html that names no build and keeps the owner's additions", async ({
    page,
    site,
  }) => {
    site.files["site.json"] = '{"title": "Cubes"}';
    site.files["index.html"] = readFileSync("dist/index.html", "utf8").replace("</head>", '<meta name="mine"></head>');
    const { files } = await (await new StudioPage(page).openUrl("index.html#/studio")).downloadSite();
    const ownerFiles = OWNER_FILE_PATHS.map((path) => [path, files[path]]);
    expect(ownerFiles.join()).not.toMatch(/\?v=|[\da-f]{12}/);
    Object.assign(site.files, files);
    await page.goto("");
    await expectNewBuild(page);
    await expect(page.locator("meta[name=mine]")).toHaveCount(1);
  });
});
