// The site on static hosts with unusual base paths, wrong MIME types or a strict CSP.
import { DOCUMENTED_CSP, expect, test } from "../../support/hosting.js";

async function playAgainstBot(gamePage) {
  await gamePage.openGame("superial", { seats: "human,bot1" });
  await gamePage.typeMoves("a2-a3");
  await gamePage.expectMoveCount(2);
}

for (const basePath of ["/", "/my%20games/v1.2/"]) {
  test(`the site plays and reloads at ${basePath}`, async ({ page, site, gamePage }) => {
    site.basePaths = [basePath];
    await page.goto(`${site.origin}${basePath}index.html#/play/superial?seats=bot1,human`);
    await gamePage.expectMoveCount(1);
    await page.reload();
    await gamePage.expectMoveCount(1);
  });
}

test("the page and the bots start when the host sends wasm with the wrong MIME type", async ({ site, gamePage }) => {
  site.mimeTypes[".wasm"] = "application/octet-stream";
  await playAgainstBot(gamePage);
});

test("nothing violates the documented Content-Security-Policy", async ({ hostPage, page, site, gamePage }) => {
  site.headers["content-security-policy"] = DOCUMENTED_CSP;
  site.files["site.json"] = '{"accent": "#f80"}';
  const violations = [];
  page.on("console", (message) => /Content.Security.Policy/.test(message.text()) && violations.push(message.text()));
  await playAgainstBot(gamePage);
  await gamePage.getButton("Rules").click();
  await expect(page.getByRole("heading", { name: "The cubes" })).toBeVisible();
  for (const { id } of JSON.parse(await site.readFile("games.json"))) await gamePage.openGame(id);
  for (const [url, selector] of [
    ["#/", ".featured"],
    ["#/learn/superial", ".instruction"],
    ["rules/superial.html", "figure"],
    ["index.html#/studio", ".layouts"],
    ["#/studio/look", ".palettes"],
    ["#/lab/superial?games=2&turns=2", "[data-report] li"],
  ]) {
    await page.goto(url);
    await expect(page.locator(selector).first()).toBeVisible();
  }
  await page.goto("index.html#/studio/embed");
  await hostPage.getGamePage().expectCellLabel("a2", "pusher");
  await hostPage.openPost('<xeno-board game="superial"></xeno-board>');
  await hostPage.getGamePage().expectCellLabel("a2", "pusher");
  expect(violations).toEqual([]);
});

test("the manifest, the icons and the Open Graph image are served", async ({ page }) => {
  await page.goto("");
  const { data, errors } = await (await page.context().newCDPSession(page)).send("Page.getAppManifest");
  expect(errors).toEqual([]);
  const imageUrls = [
    ...JSON.parse(data).icons.map((icon) => icon.src),
    await page.locator("[property='og:image']").getAttribute("content"),
  ];
  for (const imageUrl of imageUrls)
    expect((await page.request.get(imageUrl)).headers()["content-type"], imageUrl).toMatch(/^image\//);
});

test("Play now on a rules page links to the same URL as the home page", async ({ page, site }) => {
  await page.goto("");
  await expect(page.locator(".featured")).toBeVisible();
  const playUrls = await page.locator("a[href^='#/play/']").evaluateAll((links) => links.map((link) => link.href));
  for (const { id } of JSON.parse(await site.readFile("games.json"))) {
    await page.goto(`rules/${id}.html`);
    expect(playUrls).toContain(await page.getByRole("link", { name: "Play now" }).evaluate((link) => link.href));
  }
});
