// The stored site formats that every release must open: site.json, studio drafts and zips.
import { readFileSync } from "node:fs";
import { unzipSync } from "fflate";
import { GamePage } from "../../support/game-page.js";
import { expect, test } from "../../support/hosting.js";
import { StudioPage } from "../../support/studio-page.js";

const SITE_JSON = readFileSync("tests/fixtures/site-1.json");
const SETTINGS = JSON.parse(SITE_JSON);
/** A studio export, without the build's own files, which the importer ignores. */
const STUDIO_ZIP = readFileSync("tests/fixtures/studio-zip-1.zip");
/** The first release's index.html and manifest, a site.json, and empty files under that build's file names. */
const FIRST_RELEASE_ZIP = readFileSync("tests/fixtures/site-zip-first-release.zip");

async function expectBrandedSite(page) {
  await page.goto("");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(SETTINGS.title);
  await expect(page.locator(".own-top img")).toHaveJSProperty("naturalWidth", 512);
  await expect(page.locator(".own-story")).toContainText("A long feud");
  await expect(page.getByRole("link", { name: SETTINGS.buy.label }).first()).toHaveAttribute("href", SETTINGS.buy.url);
  const embeddedGame = new GamePage(page, page.frameLocator("xeno-board iframe"));
  await embeddedGame.expectCellLabel("b2", "Sun slasher");
  await expect(embeddedGame.root.locator('.board use[href="#own-superial-1X"]')).toHaveCount(1);
  await expect(page.getByRole("alert")).toHaveCount(0);
  await page.getByRole("link", { name: "Play The Court Game" }).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("The Court Game");
}

async function expectCompleteExport(studio) {
  const { files } = await studio.downloadSite();
  expect(JSON.parse(files["site.json"])).toEqual(SETTINGS);
  expect([files.CNAME, files["press/kit.txt"]].map(String)).toEqual(["example.org", "Press kit.\n"]);
  expect(String(files["index.html"])).toContain('<meta name="owner-tag" content="kept">');
}

test("a version 1 site.json applies completely", async ({ page, site }) => {
  site.files["site.json"] = SITE_JSON;
  await expectBrandedSite(page);
});

test("the index.html and media of a version 1 zip work with this build", async ({ page, site }) => {
  for (const [path, bytes] of Object.entries(unzipSync(STUDIO_ZIP))) site.files[path] = Buffer.from(bytes);
  await expectBrandedSite(page);
  await expect(page.locator("meta[name=owner-tag]")).toHaveCount(1);
});

test("a version 1 zip is imported with its images and the owner's files", async ({ page }) => {
  const studio = await new StudioPage(page).openUrl();
  await studio.importFile("site.zip", STUDIO_ZIP);
  await expect(page.getByRole("status")).toHaveText("site.zip is open.");
  await expectCompleteExport(studio);
});

test("a version 1 draft loads with its images, its files and the previous draft", async ({ page }) => {
  await page.goto("games.json");
  await page.evaluate(
    (entries) => {
      for (const [key, value] of Object.entries(entries)) localStorage.setItem(`xenoboard:/some/where/:${key}`, value);
    },
    JSON.parse(readFileSync("tests/fixtures/studio-1-storage.json")),
  );
  const studio = await new StudioPage(page).openUrl("./#/studio");
  await expectCompleteExport(studio);
  await studio.selectTab("Publish");
  await studio.getButton("Back to the draft before").click();
  expect(await studio.downloadSettings()).toEqual({ title: "Second draft" });
});

test("a zip of the first release is imported, and its index.html is converted", async ({ page, site, gamePage }) => {
  const studio = await new StudioPage(page).openUrl();
  await studio.importFile("site.zip", FIRST_RELEASE_ZIP);
  await expect(page.getByRole("status")).toHaveText("site.zip is open.");
  const { files } = await studio.downloadSite();
  expect(Object.keys(files).filter((path) => !files[path].length)).toEqual([]);
  expect(String(files["index.html"])).not.toMatch(/\?v=|[\da-f]{12}/);
  Object.assign(site.files, files);
  await page.goto("./?converted");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Cubes");
  await expect(page.locator("[name=darkreader-lock]")).toHaveCount(1);
  await page.goto("./?converted#/play/superial?seats=bot1,human");
  await gamePage.expectMoveCount(1);
});
