// The studio end to end: create a site, export it, then import and edit it.
import { readFileSync } from "node:fs";
import { strToU8, zipSync } from "fflate";
import { StaticServer } from "../../support/static-server.js";
import { DOCUMENTED_CSP, expect, expectAccessible, test, openAndPrecache } from "../../support/hosting.js";
import { StudioPage } from "../../support/studio-page.js";
import { SMALL_PHONE, GamePage } from "../../support/game-page.js";

const SHOP_URL = "https://example.org/shop";
const EXAMPLE_CONFIG = JSON.parse(readFileSync("public/authors/example.json"));
const createSvgFile = (content) => ({
  name: "mine.svg",
  mimeType: "image/svg+xml",
  buffer: Buffer.from(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">${content}</svg>`),
});
const LOGO_FILE = createSvgFile('<circle cx="4" cy="4" r="4" fill="#e11"/><script>document.title="ran"</script>');
const getLink = (root, name) => root.getByRole("link", { name, exact: true });

/** Serves only `files`, under a separate base path and the documented CSP. */
async function serveFiles(files) {
  const server = Object.assign(new StaticServer("nowhere"), { basePaths: ["/an/author/"], files });
  server.headers["content-security-policy"] = DOCUMENTED_CSP;
  return server.listen();
}

async function createVisitorPage(browser, server, options = {}) {
  const page = await (await browser.newContext({ baseURL: server.url, ...options })).newPage();
  page.errors = [];
  page.on("pageerror", (error) => page.errors.push(error.message));
  page.on("console", (message) => /Content.Security.Policy/.test(message.text()) && page.errors.push(message.text()));
  return page;
}

async function buildSite(page) {
  const studio = await new StudioPage(page).openUrl();
  await studio.getField("Logo").setInputFiles(LOGO_FILE);
  await studio.fillFields({
    Title: "Cubes & <Co>",
    Story: "## The court\n\nA **long** feud.",
    "Shop address": "example.org/shop",
    "Who invented Superial Chess": "Invented by the author of this site.",
    "Your line at the foot of the page": "The official site.",
  });
  await studio.selectTab("Look");
  await studio.getButton("Ember").click();
  await studio.fillFields({ "Name for White": "White Sun", "Colour for White": "#ffe08a", "Name for Black": "Moon" });
  await studio.getField("White slasher").setInputFiles(LOGO_FILE);
  await studio.selectTab("Variants");
  await studio.getButton("Add a variant").click();
  await studio.fillFields({ Name: "The Court Game", "What is different about it": "One capture decides." });
  await page.locator("[name=choice-take]").selectOption("other");
  await page.locator("[name=option-take]").fill("1");
  await page.locator("[name=option-take]").blur();
  const editor = new GamePage(page);
  for (const [tool, cell] of [
    ["White slasher", "c3"],
    ["Black pusher", "d4"],
    ["Remove pieces", "e5"],
    ["Blocked squares", "a3"],
  ]) {
    await studio.getButton(tool).click();
    await editor.clickCells(cell);
  }
  await expect(page.locator("[name=option-blocked]")).toHaveValue("a3");
  return studio;
}

test("an author makes a site, a visitor wins its variant and sees Buy, and an update loses nothing", async ({
  browser,
  page,
}) => {
  test.slow();
  const firstExport = await (await buildSite(page)).downloadSite();
  const server = await serveFiles(firstExport.files);
  const visitorPage = await createVisitorPage(browser, server, { serviceWorkers: "allow" });
  await openAndPrecache(visitorPage);
  await expect(visitorPage).toHaveTitle("Cubes & <Co>");
  await new GamePage(visitorPage, visitorPage.frameLocator("xeno-board iframe")).expectCellLabel(
    "a2",
    "^a2.*White Sun pusher",
  );
  for (const colorScheme of ["light", "dark"]) {
    await visitorPage.emulateMedia({ colorScheme });
    await expectAccessible(visitorPage);
  }

  server.isOffline = true;
  await visitorPage.reload();
  await expect(visitorPage.locator(".own-top img")).toHaveJSProperty("naturalWidth", 512);
  await getLink(visitorPage, "Play The Court Game").click();
  const gamePage = new GamePage(visitorPage);
  await expect(visitorPage.getByRole("heading", { level: 1 })).toHaveText("The Court Game");
  await gamePage.expectCellLabel("a3", "blocked");
  await expect(visitorPage.locator('.board use[href="#own-superial-1X"]')).toHaveCount(1);
  await expect(visitorPage.locator('.board [fill="#c98a5a"]')).toHaveCount(18);
  await gamePage.typeMoves("c3-e5");
  await expect(gamePage.result).toContainText("You won");
  await expect(getLink(visitorPage, "Buy the game")).toHaveAttribute("href", SHOP_URL);
  server.isOffline = false;

  // The share link opens on a site that does not define the variant.
  await gamePage.selectMenuItem("Share");
  const shareUrl = await visitorPage.getByRole("dialog").getByRole("textbox").first().inputValue();
  await page.goto(new URL(shareUrl).hash);
  await new GamePage(page).expectMoves(["c3xe5"]);

  await visitorPage.goto("rules/superial.html");
  await expect(visitorPage).toHaveTitle("How to play Superial Chess · Cubes & <Co>");
  await expect(visitorPage.locator("article")).toContainText("Invented by the author of this site.");
  await expect(visitorPage.locator("article")).toContainText("White Sun moves first");
  await expect(visitorPage.locator("article")).not.toContainText(/endorsed|Sun Sun/);
  await expect(getLink(visitorPage, "Buy the game")).toBeVisible();

  // The exported site's studio starts from that site's settings, and builds on the unmodified release files.
  const secondExport = await (await new StudioPage(visitorPage).openUrl("./#/studio")).downloadSite();
  const diffPaths = (leftFiles, rightFiles) =>
    Object.keys({ ...leftFiles, ...rightFiles }).filter(
      (path) => !leftFiles[path]?.equals(rightFiles[path] ?? Buffer.of()),
    );
  expect(diffPaths(firstExport.files, secondExport.files).filter((path) => !path.includes("as-built"))).toEqual([]);
  expect(visitorPage.errors).toEqual([]);

  const updatedStudio = await new StudioPage(await createVisitorPage(browser, { url: page.url() })).openUrl(
    "./#/studio",
  );
  await updatedStudio.importFile(
    "site.zip",
    zipSync({ "my site": { ...firstExport.files, CNAME: strToU8("example.org") }, "__MACOSX/._x": strToU8("") }),
  );
  await expect(updatedStudio.page.getByRole("status")).toHaveText("site.zip is open.");
  await updatedStudio.selectTab("Page");
  await updatedStudio.fillFields({ Tagline: "Second printing." });
  const { files } = await updatedStudio.downloadSite();
  expect(JSON.parse(files["site.json"])).toEqual({
    ...JSON.parse(firstExport.files["site.json"]),
    tagline: "Second printing.",
  });
  expect(String(files.CNAME)).toBe("example.org");
  const isComparedPath = (path) => !path.includes("as-built");
  expect(diffPaths(firstExport.files, files).filter(isComparedPath).sort()).toEqual([
    "CNAME",
    "index.html",
    "manifest.webmanifest",
    "site.json",
    "social.png",
    "sw.js",
  ]);
  server.files = files;
  await visitorPage.goto("./?again");
  await expect(visitorPage.getByText("Second printing.")).toBeVisible();
  await Promise.all([visitorPage, updatedStudio.page].map((openPage) => openPage.context().close()));
  server.close();
});

test("with JavaScript disabled, the page has its title, story and Buy link", async ({ browser, page }) => {
  const studio = await new StudioPage(page).openUrl();
  await studio.importFile("site.json", JSON.stringify({ ...EXAMPLE_CONFIG, address: "https://example.org/games" }));
  const { files } = await studio.downloadSite();
  const server = await serveFiles(files);
  const visitorPage = await createVisitorPage(browser, server, { javaScriptEnabled: false });
  await visitorPage.goto("");
  await expect(visitorPage.getByRole("heading", { level: 1 })).toHaveText(EXAMPLE_CONFIG.title);
  await expect(visitorPage.locator(".own-story")).toContainText("Superials");
  await expect(getLink(visitorPage, EXAMPLE_CONFIG.buy.label).first()).toBeInViewport();
  await expect(visitorPage.getByAltText("The board of Superial Chess")).toBeInViewport();
  await expect(visitorPage.locator("[property='og:image']")).toHaveAttribute(
    "content",
    "https://example.org/games/social.png",
  );
  const getPngSize = (png) => [png.readUInt32BE(16), png.readUInt32BE(20)];
  expect(["social.png", "icon-192.png", "icon-512.png"].map((name) => getPngSize(files[name]))).toEqual([
    [1200, 630],
    [192, 192],
    [512, 512],
  ]);
  for (const name of ["social.png", "icon-512.png", "icon.svg"])
    expect(files[name].equals(readFileSync(`dist/${name}`))).toBe(false);
  expect(visitorPage.errors).toEqual([]);
  await visitorPage.context().close();
  server.close();
});

test.describe("on a phone", () => {
  test.use(SMALL_PHONE);

  test("Back, a tab and the button each lead from the preview to the form", async ({ page, gamePage }) => {
    const studio = await new StudioPage(page).openUrl();
    const [form, previewPane] = [page.locator(".forms"), page.locator(".preview-pane")];
    for (const closePreview of [
      () => page.goBack(),
      () => gamePage.getButton("Preview").click(),
      () => studio.selectTab("Look"),
    ]) {
      await gamePage.getButton("Preview").click();
      await expect(previewPane).toBeVisible();
      await expect(form).toBeHidden();
      await closePreview();
      await expect(form).toBeVisible();
    }
  });
});

for (const [name, device] of Object.entries({ phone: SMALL_PHONE, laptop: {} })) {
  test.describe(`on a ${name}`, () => {
    test.use(device);

    test("each layout has the title, Buy and a board to play on the first screen", async ({ page, site }) => {
      for (const layout of ["table", "poster", "book"]) {
        site.files["site.json"] = JSON.stringify({ ...EXAMPLE_CONFIG, page: { ...EXAMPLE_CONFIG.page, layout } });
        await page.goto(`?${layout}`);
        const gamePage = new GamePage(page, page.frameLocator("xeno-board iframe"));
        await expect(gamePage.getCell("a2")).toBeVisible();
        for (const locator of [page.locator("h1"), getLink(page, EXAMPLE_CONFIG.buy.label).first()])
          await expect(locator).toBeInViewport();
        expect((await gamePage.getCenter(gamePage.getCell("a2"))).y, layout).toBeLessThan(page.viewportSize().height);
        expect(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), layout).toBe(true);
        await expectAccessible(page);
      }
    });

    test("every studio tab fits the viewport, and passes the accessibility checks", async ({ page }) => {
      const studio = await new StudioPage(page).openUrl();
      await studio.importFile("site.json", JSON.stringify(EXAMPLE_CONFIG));
      for (const tab of ["Page", "Look", "Variants", "Embed", "Publish"]) {
        await studio.selectTab(tab);
        if (tab === "Variants") await expect(page.locator("[data-cell=a1]")).toBeVisible();
        expect(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), tab).toBe(true);
        await expectAccessible(page);
      }
    });
  });
}

test("the example is marked as one, and all its variants play", async ({ page, gamePage }) => {
  await page.goto("?example");
  await expect(page.locator(".own-notice")).toContainText("example");
  await expect(page.locator(".own-foot")).toContainText("not endorsed");
  await expect(page.locator(".error")).toHaveCount(0);
  for (const { id, name } of EXAMPLE_CONFIG.variants) {
    await page.goto(`?example#/variant/${id}?seats=bot1,human`);
    await expect(page).toHaveTitle(`${name} · ${EXAMPLE_CONFIG.title}`);
    await expect(page.locator("[data-move]").first()).toBeAttached();
  }
  await page.goto("?example#/variant/nonesuch");
  await expect(gamePage.alert).toContainText('no variant "nonesuch"');
});

test("the preview follows the draft, and warns where contrast fails", async ({ page }) => {
  const studio = await new StudioPage(page).openUrl();
  const previewPage = new GamePage(page, studio.preview.frameLocator("xeno-board iframe"));
  await previewPage.expectCellLabel("a2", "White pusher");
  await studio.fillFields({
    Title: "Cubes",
    Story:
      '<b onclick="x">Raw</b> [go](javascript:alert(1)) ![far](https://example.org/a.png) [shop](https://example.org)',
  });
  await expect(studio.preview.locator("h1").first()).toHaveText("Cubes");
  await expect(studio.preview.locator(".own-story")).toHaveText('<b onclick="x">Raw</b> go far shop');
  await expect(studio.preview.locator(".own-story p *")).toHaveCount(1);
  await studio.selectTab("Look");
  await studio.fillFields({ "Name for White": "Sun", "Dark squares": "#dadcf0", "Colour for Black": "#f0f0f0" });
  await previewPage.expectCellLabel("a2", "Sun pusher");
  await expect(page.locator(".warnings")).toContainText(
    /squares are hard to tell apart.*Sun and Black are hard to tell/,
  );
  await studio.getButton("Night").click();
  await studio.fillFields({ "Colour for Black": "#102050" });
  await expect(page.locator(".warnings li")).toHaveCount(0);
});

test("invalid input is reported beside its field, and the draft is preserved", async ({ page }) => {
  const studio = await new StudioPage(page).openUrl();
  await studio.getField("Logo").setInputFiles(LOGO_FILE);
  await expect(studio.getButton("Remove")).toBeVisible();
  for (const [buffer, expectedError] of [
    [Buffer.from("not a picture"), "cannot be read as a picture"],
    [Buffer.alloc(16e6), "larger than 15 MB"],
  ]) {
    await studio.getField("Logo").setInputFiles({ name: "logo.png", mimeType: "image/png", buffer });
    await expect(studio.getFieldError("Logo")).toContainText(expectedError);
  }
  await studio.fillFields({ "Shop address": "javascript:alert(1)", Title: "Cubes" });
  await expect(studio.getFieldError("Shop address")).toContainText("https://");
  await studio.selectTab("Variants");
  await studio.getButton("Add a variant").click();
  await studio.fillFields({ Name: "Stuck" });
  await page.locator("[name=option-blocked]").fill("b1, d1 f1 a2 c2 e2");
  await page.locator("[name=option-blocked]").blur();
  await expect(page.locator("[data-variant=options]")).toContainText("no legal first move");

  await page.reload();
  await page.locator("[data-choice=download]").click();
  await expect(studio.alert).toContainText("Mend this first");
  await expect(studio.getField("Shop address")).toBeFocused();
  await studio.fillFields({ "Shop address": SHOP_URL });
  await page.locator("[data-choice=download]").click();
  await expect(studio.alert).toContainText("Stuck cannot be played");
  await studio.getButton("Remove").click();
  await studio.getButton("Undo").click();
  await expect(studio.getField("Name")).toHaveValue("Stuck");
  await studio.getButton("Remove").click();

  const excessFiles = Object.fromEntries(Array.from({ length: 3001 }, (_, index) => [index, new Uint8Array()]));
  for (const [content, expectedError] of [
    [zipSync({ "site.json": strToU8("{}") }).slice(0, -9), "damaged or cut short"],
    [zipSync({ "a.txt": strToU8("") }), "has no site.json"],
    [zipSync({ "site.json": new Uint8Array(5e6) }), "larger than 4 MB"],
    [zipSync(excessFiles), "more than 3000 files"],
    ['{"title": ', "not valid JSON"],
    ['{"name": "a package"}', "none of it"],
  ]) {
    await studio.importFile("it", content);
    await expect(studio.alert).toContainText(expectedError);
  }
  expect(await studio.downloadSettings()).toMatchObject({
    title: "Cubes",
    logo: expect.stringMatching(/^data:image\/(webp|png)/),
  });
});

test("a version 1 draft loads completely, two tabs share it, and an import can be undone", async ({
  context,
  page,
}) => {
  const storedDraft = readFileSync("tests/fixtures/studio-1.json", "utf8");
  await page.goto("games.json");
  await page.evaluate((text) => localStorage.setItem("xenoboard:/some/where/:studio", text), storedDraft);
  const [firstStudio, secondStudio] = [
    await new StudioPage(page).openUrl("./#/studio"),
    await new StudioPage(await context.newPage()).openUrl(),
  ];
  expect(await firstStudio.downloadSettings()).toEqual(JSON.parse(storedDraft).site);
  await firstStudio.selectTab("Page");
  await firstStudio.fillFields({ Title: "One" });
  await expect(secondStudio.getField("Title")).toHaveValue("One");
  await secondStudio.fillFields({ Tagline: "Other" });
  await secondStudio.importFile("site.json", '\ufeff{"title": "Dropped", "accent": "red"}');
  await expect(secondStudio.page.getByRole("status")).toContainText('accent cannot be "red"');
  await expect(firstStudio.getField("Title")).toHaveValue("Dropped");
  await secondStudio.getButton("Undo").click();
  expect(await firstStudio.downloadSettings()).toMatchObject({ title: "One", tagline: "Other" });
});

test("with storage full the studio shows a warning, and still exports its zip", async ({ page }) => {
  await page.addInitScript(
    () =>
      (Storage.prototype.setItem = () => {
        throw Error("full");
      }),
  );
  const studio = await new StudioPage(page).openUrl();
  await studio.fillFields({ Title: "Cubes" });
  await expect(page.getByText("cannot save the draft")).toBeVisible();
  await getLink(page, "My games").click();
  await page.goBack();
  expect(JSON.parse((await studio.downloadSite()).files["site.json"]).title).toBe("Cubes");
});

test("a variant defined in site.json has a card and an embed, and an invalid one is reported", async ({
  hostPage,
  page,
  site,
}) => {
  const variant = {
    id: "court",
    name: "The Court Game",
    about: "Larger.",
    game: "superial",
    options: "throws=2 size=8",
  };
  const variants = [variant, { ...variant, id: "bad", name: "Bad", options: "size=99" }, { ...variant, id: "nuclear" }];
  site.files["site.json"] = JSON.stringify({ variants });
  await page.goto("");
  await expect(page.getByRole("alert")).toContainText("the id of variant 3");
  await expect(page.getByText("This variant cannot be played: the option size")).toBeVisible();
  await page.locator("[data-play=court]").click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(variant.name);
  await hostPage.openPost('<xeno-board game="court"></xeno-board>');
  await hostPage.getGamePage().expectCellLabel("h8", "Black pusher");
});

test("a draft can be restored after two resets, and one that differs from the site is flagged", async ({
  page,
  site,
}) => {
  const studio = await new StudioPage(page).openUrl();
  await studio.fillFields({ Title: "Mine" });
  await studio.selectTab("Publish");
  for (const source of ["the example", "this site"]) {
    await studio.getButton(`Start from ${source}`).click();
    await expect(page.getByRole("status")).toContainText(new RegExp(`${source} is open`, "i"));
  }
  await studio.getButton("Back to the draft before").click();
  expect(await studio.downloadSettings()).toMatchObject({ title: "Mine" });

  site.files["site.json"] = JSON.stringify({ title: "Newer" });
  await studio.openUrl("?#/studio");
  await expect(page.getByRole("status")).toContainText("differs from the site");
  await studio.getButton("Start from this site").click();
  await expect(studio.getField("Title")).toHaveValue("Newer");
});

test("a dark logo gets a warning, a story's link gets a scheme, and a variant is previewed with the author's theme", async ({
  page,
}) => {
  const studio = await buildSite(page);
  const [tab] = await Promise.all([page.waitForEvent("popup"), getLink(page, "Play it").click()]);
  await expect(tab.getByRole("heading", { level: 1 })).toHaveText("The Court Game");
  await expect(tab.locator(".seats")).toContainText("Moon");
  await tab.close();
  await studio.selectTab("Page");
  await studio.fillFields({ Story: "[My blog](www.example.org/blog)" });
  await expect(getLink(studio.preview, "My blog")).toHaveAttribute("href", "https://www.example.org/blog");
  await expect(page.getByText("logo is hard to see")).toHaveCount(0);
  await studio.getField("Logo").setInputFiles(createSvgFile('<circle cx="4" cy="4" r="4" fill="#111"/>'));
  await expect(page.getByText("logo is hard to see in the dark theme")).toBeVisible();
});
