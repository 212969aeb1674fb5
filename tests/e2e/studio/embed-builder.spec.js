import { expect, expectAccessible, test } from "../../support/hosting.js";

test("the builder previews its board, and both snippets are valid XML and work in a host page", async ({
  hostPage,
  page,
}) => {
  await page.goto("");
  await page.getByRole("link", { name: "Put a game on your page" }).click();
  await page.getByLabel("Version").selectOption("Large board");
  await page.getByLabel("Theme").selectOption("dark");
  await expect(hostPage.getGamePage().getCell("h8")).toBeVisible();
  await expect(page.getByLabel("The game's record")).toBeHidden();
  await page.getByLabel("Visitors").selectOption("replay");
  await page.getByLabel("The game's record").fill('[Game "superial"]\n[Event "Q&A <1>"]\n\n1. a2-a3=X');
  await hostPage.getGamePage().expectMoves(["a2-a3=X"]);
  await expectAccessible(page);
  const snippets = [await page.locator("#element").inputValue(), await page.locator("#iframe").inputValue()];
  for (const snippet of snippets) {
    const getXmlParseError = (xml) =>
      new DOMParser().parseFromString(`<div>${xml}</div>`, "text/xml").querySelector("parsererror")?.textContent;
    expect(await page.evaluate(getXmlParseError, snippet)).toBeUndefined();
    await hostPage.openPost(snippet, { script: "" });
    await hostPage.getGamePage().expectMoves(["a2-a3=X"]);
    await expect(hostPage.getGamePage().root.locator("html")).toHaveCSS("color-scheme", "dark only");
  }
});

test("the builder's code starts every preset of every game", async ({ page, site }) => {
  const { start } = await import("../../../target/api/node.js");
  await page.goto("index.html#/studio/embed");
  for (const { id, presets } of JSON.parse(await site.readFile("games.json"))) {
    await page.locator("[name=game]").selectOption(id);
    for (const preset of presets) {
      await page.getByLabel("Version").selectOption({ label: preset.name });
      const snippet = await page.locator("#element").inputValue();
      const [options, seats] = ["options", "seats"].map((name) => new RegExp(` ${name}="(.*?)"`).exec(snippet)?.[1]);
      const [actualGame, expectedGame] = [options, preset.options].map((options) => start(id, { options, seed: 1 }));
      expect(actualGame.view(), snippet).toEqual(expectedGame.view());
      expect(seats.split(","), snippet).toHaveLength(expectedGame.seats);
    }
  }
});

test("without the clipboard API, the snippet is selected instead", async ({ page }) => {
  await page.addInitScript(() => Object.defineProperty(navigator, "clipboard", { value: undefined }));
  await page.goto("index.html#/studio/embed");
  await expect(page.locator("#element")).toHaveValue(/xeno-board/);
  await page.getByRole("button", { name: "Copy the code" }).click();
  await expect(page.getByRole("status")).toContainText("selected");
  expect(await page.evaluate(() => String(getSelection()))).toContain("<xeno-board");
});

test("the example page is playable, and all its links resolve", async ({ hostPage, page }) => {
  await page.goto("authors/example.html");
  await page.getByRole("link", { name: "Play it now" }).click();
  await hostPage.getGamePage("play").typeMoves("a2-a3");
  await hostPage.getGamePage("play").expectMoveCount(2);
  await expectAccessible(page);
  for (const url of await page.locator("a").evaluateAll((links) => links.map((link) => link.href))) {
    expect((await page.request.get(url)).status(), url).toBe(200);
  }
});

const getSnippetField = (page) => page.locator("#element");
const getCopyButton = (page) => page.getByRole("button", { name: "Copy the code" });

async function expectValidationError(page, expectedError) {
  await expect(page.getByRole("alert")).toContainText(expectedError);
  await expect(getSnippetField(page)).toHaveValue("");
  await expect(page.locator("#iframe")).toHaveValue("");
  await expect(getCopyButton(page)).toBeDisabled();
}

test("the builder emits no snippet for an invalid record, and switches game to match a valid one", async ({
  hostPage,
  page,
  site,
}) => {
  site.files["site.json"] = '{"games": ["superial"]}';
  await page.goto("index.html#/studio/embed");
  await expect(getSnippetField(page)).toHaveValue(/superial/);
  await page.getByLabel("Visitors").selectOption("replay");
  await expectValidationError(page, "Paste the game's record");
  for (const [record, expectedError] of [
    [`${site.url}#/link/superial/1abcd`, "That is a link"],
    ["1. e4 e5", '"e4" cannot be played'],
    ['[Game "chequers"] 1. e4', "chequers"],
  ]) {
    await page.getByLabel("The game's record").fill(record);
    await expectValidationError(page, expectedError);
  }
  await page.getByLabel("The game's record").fill('[Game "nuclear"] 1. e4');
  await expect(page.getByText("That record is of Nuclear Chess")).toBeVisible();
  await hostPage.getGamePage().expectMoves(["e2-e4"]);
  await expect(getCopyButton(page)).toBeEnabled();
  await expect(getSnippetField(page)).toHaveValue(/game="nuclear"/);
});

test("a collapsed position field is still validated, and its value is preserved", async ({ hostPage, page }) => {
  await page.goto("index.html#/studio/embed");
  const [positionField, moreOptionsToggle] = [page.getByLabel("Start from a position"), page.getByText("More options")];
  await moreOptionsToggle.click();
  await page.getByLabel("Version").selectOption("Large board");
  await positionField.fill("c3=1H h8=2O");
  await hostPage.getGamePage().expectCellLabel("c3", "hopper");
  await moreOptionsToggle.click();
  await page.getByLabel("Version").selectOption({ index: 0 });
  await expectValidationError(page, "h8");
  await expect(positionField).toBeVisible();

  await page.locator("[name=game]").selectOption("nuclear");
  await expect(page.getByText("Your position for Superial Chess will come back")).toBeVisible();
  await expect(getSnippetField(page)).toHaveValue(/game="nuclear" seats="[^"]*" (options="[^"]*" )?title/);
  await page.locator("[name=game]").selectOption("superial");
  await expect(positionField).toHaveValue("c3=1H h8=2O");
  await page.getByLabel("Visitors").selectOption("lesson");
  await expect(getSnippetField(page)).toHaveValue(/mode="lesson" title/);
});

test("the builder restores its fields after a reload", async ({ page }) => {
  await page.goto("index.html#/studio/embed");
  await page.locator("[name=game]").selectOption("colonization");
  await page.getByText("More options").click();
  await page.locator("[name=option-players]").selectOption("6");
  await page.getByLabel("Opponents").selectOption("bot4");
  await page.getByLabel("Accent colour").fill("#ffcc00");
  await expect(getSnippetField(page)).toHaveValue(/bot4.*players=6.*#ffcc00/);
  const initialSnippet = await getSnippetField(page).inputValue();
  await page.reload();
  await expect(getSnippetField(page)).toHaveValue(initialSnippet);
  await expect(page.locator("#iframe")).toHaveValue(/allow="clipboard-write; web-share"/);
});

test("the builder's snippet remains after a lesson or a puzzle has loaded", async ({ hostPage, page }) => {
  await page.goto("index.html#/studio/embed");
  await expect(getSnippetField(page)).toHaveValue(/superial/);
  for (const [mode, heading] of [
    ["lesson", /Learn/],
    ["puzzle", /puzzles/],
  ]) {
    await page.getByLabel("Visitors").selectOption(mode);
    await expect(hostPage.getGamePage().root.getByRole("heading", { level: 1 })).toHaveText(heading);
    await hostPage.callElement("record");
    await expect(getSnippetField(page)).toHaveValue(new RegExp(`mode="${mode}"`));
  }
});
