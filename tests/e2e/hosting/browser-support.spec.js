// Minimum browser versions, unsupported browsers, and forced dark modes.
import { readFileSync, readdirSync } from "node:fs";
import { MIN_BROWSER_VERSIONS, findUnsupportedInScript, findUnsupportedInStyle } from "../../support/compatibility.js";
import { DOCUMENTED_CSP, expect, test } from "../../support/hosting.js";

const readBuiltFiles = (extension) =>
  readdirSync("dist", { recursive: true })
    .filter((path) => path.endsWith(extension))
    .map((path) => [path, readFileSync(`dist/${path}`, "utf8")]);

/** Features that some minimum browser version lacks, with the reason that each is allowed. */
const ALLOWED_FEATURES = [
  // Feature-detected before use.
  /^(Symbol\.dispose|share|(Error\.)?captureStackTrace)$/,
  // Used only on touch screens, or in stream bindings that are never called.
  /^(changedTouches|byobRequest|respond)$/,
  // Progressive enhancements: the page is usable without them.
  /^(cursor|resize|scrollbar-width|break-after|page|color-mix|has|grid-template-rows:subgrid)\b/,
];
const filterDisallowed = (names) => names.filter((name) => !ALLOWED_FEATURES.some((pattern) => pattern.test(name)));

test("the compatibility check detects known unsupported features", () => {
  expect(
    findUnsupportedInScript("URL.canParse(a); b.toSorted(); c.ariaLabel; new Highlight; [...xr(d.at(1))]"),
  ).toEqual(["Highlight", "URL.canParse", "ariaLabel", "canParse", "toSorted"]);
  expect(
    findUnsupportedInStyle("@starting-style{a:user-valid{color:light-dark(red,red);field-sizing:content;&b{top:0}}}"),
  ).toEqual(expect.arrayContaining(["field-sizing", "light-dark", "nesting", "starting-style", "user-valid"]));
});

test("the scripts and styles use nothing that the oldest supported browsers lack", () => {
  for (const [path, script] of readBuiltFiles(".js"))
    expect(filterDisallowed(findUnsupportedInScript(script)), path).toEqual([]);
  for (const [path, style] of readBuiltFiles(".css")) {
    expect(filterDisallowed(findUnsupportedInStyle(style)), path).toEqual([]);
    // A browser without `:has()` drops the whole rule, so every selector in such a rule must use it.
    for (const [selectors] of style.matchAll(/[^{}]*:has\([^{}]*(?={)/g)) {
      const selectorList = selectors.split(/,(?![^(]*\))/);
      expect(
        selectorList.filter((selector) => !selector.includes(":has(")),
        selectors,
      ).toEqual([]);
    }
  }
});

const UNSUPPORTED_BROWSER_MESSAGE = new RegExp(
  `too old.*Safari ${MIN_BROWSER_VERSIONS.safari}.*Chrome ${MIN_BROWSER_VERSIONS.chrome}, Firefox ${MIN_BROWSER_VERSIONS.firefox}`,
);

test("an unsupported browser shows an error under the documented CSP, even if it can parse no other script", async ({
  page,
  site,
  gamePage,
}) => {
  site.headers["content-security-policy"] = DOCUMENTED_CSP;
  await page.addInitScript(() => (CSS.supports = () => false));
  site.files["boot.js"] = "";
  for (const url of ["", "index.html#/studio"]) {
    await page.goto(url);
    await expect(gamePage.alert).toHaveText(UNSUPPORTED_BROWSER_MESSAGE);
  }
  // With boot.js restored, the site must not start.
  site.files = {};
  await page.goto("");
  await expect(gamePage.alert).toHaveText(UNSUPPORTED_BROWSER_MESSAGE);
  expect(site.requests).not.toContain("games.json");
});

test("a browser with WebAssembly disabled shows an error", async ({ page, gamePage }) => {
  await page.addInitScript(() => delete window.WebAssembly);
  await page.goto("");
  await expect(gamePage.alert).toContainText("WebAssembly turned off");
});

test("an embed opens in a browser with no constructed style sheets", async ({ hostPage, page }) => {
  await page.addInitScript(() => delete ShadowRoot.prototype.adoptedStyleSheets);
  await hostPage.openPost('<xeno-board game="superial"></xeno-board>');
  await hostPage.getGamePage().expectCellLabel("a2", "pusher");
});

test("every page opts out of forced dark modes", async ({ page }) => {
  for (const [path, html] of readBuiltFiles(".html")) expect(html, path).toContain('name="darkreader-lock"');
  for (const url of ["", "rules/superial.html", "authors/example.html"]) {
    await page.goto(url);
    await expect(page.locator("html")).toHaveCSS("color-scheme", "light only");
  }
});
