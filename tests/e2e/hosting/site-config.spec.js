import { expect, expectAccessible, test, openAndPrecache } from "../../support/hosting.js";
import { StudioPage } from "../../support/studio-page.js";

const SITE_CONFIG = {
  title: "Cubes & <b>Co</b>",
  tagline: "From the novel.",
  accent: "#ffcc00",
  games: ["nuclear", "superial"],
  featured: "superial",
  links: [{ label: "Buy the cubes", url: "https://example.org/shop" }],
  feedback: "mailto:author@example.org?subject=My%20game",
};
const getLink = (root, name) => root.getByRole("link", { name });

test("site.json sets the title, the colour, the games and the links", async ({ page, site }) => {
  site.files["site.json"] = JSON.stringify(SITE_CONFIG);
  await page.goto("");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(SITE_CONFIG.title);
  await expect(page).toHaveTitle(SITE_CONFIG.title);
  await expect(page.getByText(SITE_CONFIG.tagline)).toBeVisible();
  await expect(page.locator(".game h2")).toHaveText(["Superial Chess", "Nuclear Chess"]);
  await expect(page.locator(".featured .primary")).toHaveCSS("background-color", "rgb(255, 204, 0)");
  await expect(getLink(page, "Buy the cubes")).toHaveAttribute("href", "https://example.org/shop");
  await expect(page.getByRole("alert")).toHaveCount(0);
  for (const colorScheme of ["light", "dark"]) {
    await page.emulateMedia({ colorScheme });
    await expectAccessible(page);
  }
});

for (const [feedback, queryKey] of [
  [SITE_CONFIG.feedback, "body"],
  ["https://example.org/form?from=site#top", "game"],
]) {
  test(`an embedded game ends with the links, and feedback to ${feedback} carries the game`, async ({
    hostPage,
    page,
    site,
    gamePage,
  }) => {
    site.files["site.json"] = JSON.stringify({ ...SITE_CONFIG, feedback });
    await hostPage.openPost('<xeno-board game="superial" seats="human,human" record="a2-a3=X"></xeno-board>');
    await hostPage.callElement("play", "resign");
    await expect(getLink(hostPage.getGamePage().root, "Buy the cubes")).toHaveAttribute("target", "_blank");
    const url = await getLink(hostPage.getGamePage().root, "Send feedback").getAttribute("href");
    expect(url).toContain(feedback.split("#")[0]);
    await page.goto(/http\S+/.exec(new URL(url).searchParams.get(queryKey))[0]);
    await gamePage.expectMoves(["a2-a3=X", "resign"]);
  });
}

for (const [file, expectedError] of [
  [null, "missing"],
  ['{"title": "Cubes",}', "not valid JSON"],
  ["[]", "one object"],
  [Buffer.from('{"title": "Échecs"}', "latin1"), "not saved as UTF-8"],
  ["<!DOCTYPE html><title>Not found</title>", "missing, and the host sent a web page"],
  ['{"titel": "Cubes"}', 'no key "titel"'],
  ['{"title": 7, "accent": "red"}', /title cannot be 7.*accent cannot be "red"/],
  ['{"games": ["superal"], "featured": "chess"}', /"superal".*featured cannot be "chess"/],
  [
    '{"links": [{"label": "Shop", "url": "javascript:void 0"}, null], "feedback": "http://example.org"}',
    /url of link 1.*link 2.*feedback.*https/,
  ],
]) {
  test(`site.json as ${file} leaves a working site that reports the error`, async ({ page, site, gamePage }) => {
    site.files["site.json"] = file;
    await page.goto("");
    await expect(gamePage.alert).toContainText(expectedError);
    await expect(page.locator(".author-links a")).toHaveCount(0);
    await page.locator(".featured .primary").click();
    await gamePage.expectCellLabel("a2", "pusher");
  });
}

test("the studio preserves a version 0.1.0 site.json, and writes index.html and the manifest", async ({
  page,
  site,
}) => {
  site.files["site.json"] = JSON.stringify({ ...SITE_CONFIG, links: [{ ...SITE_CONFIG.links[0], note: "unread" }] });
  await page.goto("");
  await getLink(page, "Make the site your own").click();
  const studio = new StudioPage(page);
  await expect(studio.getField("Tagline")).toHaveValue(SITE_CONFIG.tagline);
  await studio.selectTab("Publish");
  await page.getByLabel("The site's address").fill("https://example.org/games");
  Object.assign(site.files, (await studio.downloadSite()).files);
  expect(JSON.parse(site.files["site.json"])).toEqual({
    ...SITE_CONFIG,
    relays: site.relays,
    address: "https://example.org/games/",
  });
  expect(JSON.parse(site.files["manifest.webmanifest"])).toMatchObject({ name: SITE_CONFIG.title, start_url: "./" });
  await page.goto("?anew");
  await expect(getLink(page, "Buy the cubes")).toBeVisible();
  await expect(page.locator("[property='og:title']")).toHaveAttribute("content", SITE_CONFIG.title);
  await expect(page.locator("[property='og:image']")).toHaveAttribute(
    "content",
    "https://example.org/games/social.png",
  );
  await expect(page.locator(".game h2")).toHaveText(["Superial Chess", "Nuclear Chess"]);
});

test("site.json may start with a byte order mark", async ({ page, site }) => {
  site.files["site.json"] = '\ufeff{"title": "Échecs"}';
  await page.goto("");
  await expect(page).toHaveTitle("Échecs");
});

for (const serviceWorkers of ["block", "allow"]) {
  test.describe(`where service workers are set to ${serviceWorkers}`, () => {
    test.use({ serviceWorkers });

    test("the last valid site.json is used after every invalid response", async ({ page, site, gamePage }) => {
      site.files["site.json"] = '{"title": "Cubes"}';
      await (serviceWorkers === "allow" ? openAndPrecache(page) : page.goto(""));
      await expect(page).toHaveTitle("Cubes");
      for (const [file, expectedError] of [
        [null, "missing"],
        ["<html>Moved</html>", "web page"],
        ['{"title": "Cu', "not valid JSON"],
        ["null", "one object"],
        [Buffer.from('{"title": "É"}', "latin1"), "UTF-8"],
      ]) {
        site.files["site.json"] = file;
        await page.reload();
        await expect(gamePage.alert).toContainText(expectedError);
        await expect(page).toHaveTitle("Cubes");
      }
      await page.goto("index.html#/studio");
      await expect(page.getByRole("alert")).toContainText("UTF-8");
      await expect(page.getByLabel("Title")).toHaveValue("Cubes");

      let sendResponse;
      site.files["site.json"] = '{"title": "Dice"}';
      site.responseOverrides = [[/site\.json/, (response, body) => (sendResponse = () => response.end(body))]];
      await page.goto("");
      await expect(page).toHaveTitle("Cubes");
      await expect(gamePage.alert).toHaveCount(0);
      sendResponse();
      await page.waitForFunction(() => Object.values(localStorage).some((text) => text.includes("Dice")));
      site.responseOverrides = [[/site\.json/, (response) => response.destroy()]];
      await page.reload();
      await expect(page).toHaveTitle("Dice");

      site.responseOverrides = [];
      site.files["site.json"] = "{}";
      await page.reload();
      await expect(page.getByRole("heading", { level: 1 })).toHaveText("Board games from other worlds");
    });
  });
}

/** Returns the minimum WCAG contrast ratios of the accent colour, as a mark and as text. */
function measureContrasts() {
  const probe = document.body.appendChild(document.createElement("i"));
  const getLuminance = (name) => {
    probe.style.color = `var(--${name})`;
    const channels = getComputedStyle(probe)
      .color.match(/\d+/g)
      .map((channel) => channel / 255);
    const [red, green, blue] = channels.map((channel) =>
      channel <= 0.04045 ? channel / 12.92 : ((channel + 0.055) / 1.055) ** 2.4,
    );
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
  };
  const getContrast = (foreground, background) =>
    Math.exp(Math.abs(Math.log(getLuminance(foreground) / getLuminance(background))));
  const getMinContrast = (name) =>
    Math.min(...["page", "panel", "raised"].map((background) => getContrast(name, background)));
  const textContrast = Math.min(
    getMinContrast("link"),
    getContrast("on-accent", "accent"),
    getContrast("on-fill", "fill"),
  );
  return { markContrast: getMinContrast("accent"), textContrast };
}

test("every accent has enough contrast on every tint, as a mark and as text, in both themes", async ({
  page,
  site,
}) => {
  const colors = ["#000000", "#10104a", "#0000ff", "#777777", "#7c5cff", "#ffcc00", "#fffff0", "#ffffff"];
  for (const [index, accent] of colors.entries()) {
    site.files["site.json"] = JSON.stringify({ accent, tint: index % 2 ? undefined : colors[7 - index] });
    await page.goto(`?${index}`);
    await expect(page.locator(".featured")).toBeVisible();
    for (const colorScheme of ["light", "dark"]) {
      await page.emulateMedia({ colorScheme });
      const { markContrast, textContrast } = await page.evaluate(measureContrasts);
      expect(markContrast, `${accent} in the ${colorScheme} theme`).toBeGreaterThanOrEqual(3);
      expect(textContrast, `${accent} in the ${colorScheme} theme`).toBeGreaterThanOrEqual(4.5);
    }
  }
});
