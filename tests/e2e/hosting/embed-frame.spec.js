// Layout and isolation of the embed's iframe in a third-party page.
import { expect, expectAccessible, test } from "../../support/hosting.js";
import { GamePage } from "../../support/game-page.js";

const CONFLICTING_CSS = `<style>
  * { box-sizing: content-box; color: red !important; font: 40px serif !important; }
  iframe, div { width: 10px !important; height: 10px !important; border: 9px solid !important; }
  svg, button { display: none !important; }
  main { transform: scale(0.9) translateY(20px); }
</style>`;
const renderBoardTag = (id, game = "superial") =>
  `<xeno-board id="${id}" game="${game}" seats="human,human"></xeno-board>`;

function blockStorage() {
  for (const name of ["localStorage", "sessionStorage", "indexedDB", "caches"]) {
    Object.defineProperty(window, name, {
      get() {
        throw new DOMException("Access is denied", "SecurityError");
      },
    });
  }
}

/** Reports the elements outside the viewport, whether the frame scrolls, and whether its height fits the content. */
function measureLayout(root) {
  const isOutside = ({ left, right, bottom }) => left < 0 || right > innerWidth + 1 || bottom > innerHeight + 1;
  const elements = [
    ...root.querySelectorAll(
      ".stage, .prompt, .heading :is(a, button), .toolbar button, [data-choice], input[name=move]",
    ),
  ];
  return {
    hidden: elements
      .filter((element) => isOutside(element.getBoundingClientRect()))
      .map((element) => element.outerHTML.slice(0, 80)),
    scrolls: root.scrollWidth > innerWidth || root.scrollHeight > innerHeight + 1,
    fitsContent: innerHeight - root.querySelector("#app").offsetHeight < 60,
  };
}
const expectNoOverflow = (gamePage) =>
  expect
    .poll(() => gamePage.root.locator("html").evaluate(measureLayout))
    .toEqual({ hidden: [], scrolls: false, fitsContent: true });

for (const width of [280, 1200]) {
  test(`two boards are independent at ${width} px, under conflicting CSS, a transform and blocked storage`, async ({
    hostPage,
    page,
  }) => {
    await page.setViewportSize({ width, height: 1700 });
    await page.addInitScript(blockStorage);
    await hostPage.openPost(
      `${CONFLICTING_CSS}<main>${renderBoardTag("one")}${renderBoardTag("two", "nuclear")}</main>`,
    );
    const [firstBoard, secondBoard] = [hostPage.getGamePage("one"), hostPage.getGamePage("two")];
    await firstBoard.expectCellLabel("a2", "pusher");
    await secondBoard.expectCellLabel("e2", "pawn");
    await expectNoOverflow(firstBoard);
    await expectNoOverflow(secondBoard);
    // Playwright's click coordinates ignore a CSS transform on an iframe's ancestor.
    const clickScaledCell = async (id, gamePage, cell) => {
      const frameBox = await page.locator(`#${id} iframe`).boundingBox();
      const { x, y, width, height } = await gamePage
        .getCell(cell)
        .evaluate((cell) => cell.getBoundingClientRect().toJSON());
      await page.mouse.click(frameBox.x + 0.9 * (x + width / 2), frameBox.y + 0.9 * (y + height / 2));
    };
    await clickScaledCell("two", secondBoard, "e2");
    await clickScaledCell("two", secondBoard, "e4");
    await secondBoard.expectMoves(["e2-e4"]);
    await firstBoard.typeMoves("a2-a3");
    await expect.poll(hostPage.getEvents).toMatchObject([
      { id: "two", move: "e2-e4" },
      { id: "one", move: "a2-a3" },
    ]);
  });
}

test("every game fits its frame as the column changes width", async ({ hostPage, page, site }) => {
  const games = JSON.parse(await site.readFile("games.json"));
  for (const { id } of games) {
    await hostPage.openPost(renderBoardTag("game", id));
    await expect(hostPage.getGamePage().root.locator("[data-cell]").first()).toBeAttached();
    for (const width of [280, 620, 1200]) {
      await page.setViewportSize({ width, height: 900 });
      await expect
        .poll(() =>
          hostPage
            .getGamePage()
            .root.locator("html")
            .evaluate(() => innerWidth),
        )
        .toBe(width);
      await test.step(`${id} at ${width} px`, () => expectNoOverflow(hostPage.getGamePage()));
    }
  }
});

for (const [width, height] of [
  [280, 640],
  [360, 640],
  [600, 640],
  [640, 480],
  [1200, 640],
]) {
  test(`a plain iframe of ${width}×${height} shows the game without overflow`, async ({ hostPage, site }) => {
    const url = `${site.url}#/embed/superial?seats=human,bot1&theme=dark`;
    await hostPage.openPost(`<iframe src="${url}" width="${width}" height="${height}" style="border: 0"></iframe>`, {
      script: "",
    });
    const gamePage = hostPage.getGamePage();
    await gamePage.expectCellLabel("a2", "pusher");
    await expectNoOverflow(gamePage);
    expect((await gamePage.root.locator(".stage").boundingBox()).height).toBeGreaterThanOrEqual(
      Math.min(300, width - 20),
    );
    await expect(gamePage.root.locator("html")).toHaveCSS("color-scheme", "dark only");
    await gamePage.clickCells("a2", "a3");
    await gamePage.getChoice("X").click();
    await gamePage.expectMoveCount(2);
  });
}

test("boards capture neither the focus nor wheel events, and do not scroll the page", async ({ hostPage, page }) => {
  await page.setViewportSize({ width: 1000, height: 400 });
  const botBoardTag = '<xeno-board id="two" game="superial" seats="bot1,bot1"></xeno-board>';
  await hostPage.openPost(`<input autofocus>${renderBoardTag("one")}${botBoardTag}<p style="height: 3000px"></p>`);
  await hostPage.getGamePage("one").expectCellLabel("a2", "pusher");
  await page.locator("#two").evaluate((element) => element.record());
  await hostPage.callElement("play", "a2-a3");
  await hostPage.callElement("restart");
  await expect.poll(async () => (await hostPage.getEvents()).length).toBeGreaterThan(4);
  expect(await page.evaluate(() => [scrollY, document.activeElement.tagName])).toEqual([0, "INPUT"]);
  await hostPage.getGamePage("one").getCell("c5").hover();
  await page.mouse.wheel(0, 200);
  await expect.poll(() => page.evaluate("scrollY")).toBeGreaterThan(100);
});

test("the rules open in one click, and the full site opens in a new tab", async ({ hostPage, page, site }) => {
  await hostPage.openPost(renderBoardTag("game"));
  const gamePage = hostPage.getGamePage();
  await hostPage.callElement("play", "a2-a3");
  const popupPromise = page.context().waitForEvent("page");
  await gamePage.selectMenuItem("Full site");
  await expect(await popupPromise).toHaveURL(`${site.url}index.html#/`);
  await gamePage.getButton("Rules").click();
  await expect(gamePage.root.getByRole("heading", { name: "The cubes" })).toBeVisible();
  await gamePage.expectMoves(["a2-a3"]);
});

test("an embed neither reads nor writes what the visitor has saved, even on the site's own origin", async ({
  page,
  site,
  gamePage,
}) => {
  await gamePage.openGame("superial");
  await gamePage.typeMoves("a2-a3");
  await gamePage.getButton("Switch between light and dark").click();
  site.files["post.html"] = `<script src="embed.js"></script>${renderBoardTag("game")}`;
  await page.addInitScript(() => {
    if (parent === window) return;
    // The cached site.json is site data, not user data.
    const recordAccess = (key) => (key.endsWith(":site.json") ? null : (parent.wasAccessed = true));
    const storage = new Proxy(
      { getItem: recordAccess, setItem: recordAccess },
      { get: (target, name) => target[name] ?? recordAccess("") },
    );
    Object.defineProperty(window, "localStorage", { value: storage });
  });
  await page.goto("post.html");
  await page.locator("xeno-board").evaluate((element) => element.play("c2-c3"));
  expect(await page.locator("xeno-board").evaluate((element) => element.record())).not.toContain("a2-a3");
  expect(await page.evaluate("window.wasAccessed")).toBeUndefined();
});

for (const width of [280, 360]) {
  test(`every puzzle is in the viewport at ${width} px`, async ({ hostPage, page }) => {
    await page.setViewportSize({ width, height: 1800 });
    await hostPage.openPost('<xeno-board game="superial" mode="puzzle"></xeno-board>');
    const puzzles = hostPage.getGamePage().root.locator(".puzzle-list button");
    await expect(puzzles).toHaveCount(104);
    await expect(puzzles.first()).toBeHidden();
    await hostPage.getGamePage().root.getByText("All 104 puzzles").click();
    for (const puzzle of await puzzles.all()) await expect(puzzle).toBeInViewport({ ratio: 0.99 });
    await puzzles.last().click();
    await expect(puzzles.last()).toHaveAttribute("aria-current", "step");
  });
}

test("each frame has a unique name that is stable across reloads, and the web-share permission", async ({
  hostPage,
  page,
}) => {
  const boardTagWithoutId = '<xeno-board game="superial"></xeno-board>';
  await hostPage.openPost(boardTagWithoutId + renderBoardTag("game") + boardTagWithoutId);
  const getFrameNames = async () => {
    for (const element of (await page.locator("xeno-board").all()).reverse())
      await element.evaluate((element) => element.record());
    return page.locator("iframe").evaluateAll((frames) => frames.map((frame) => frame.name));
  };
  const initialNames = await getFrameNames();
  await page.reload();
  expect(await getFrameNames()).toEqual(initialNames);
  await page.goto(`${page.url()}?p=2`);
  expect(new Set([...initialNames, ...(await getFrameNames())]).size).toBe(6);
  await expect(page.locator("#game iframe")).toHaveAttribute("allow", /web-share/);
});

test("the full site in an iframe stores its games separately from the top-level site", async ({
  page,
  site,
  gamePage,
}) => {
  await gamePage.openGame("superial");
  await gamePage.typeMoves("a2-a3");
  site.files["post.html"] = '<iframe src="index.html#/saved" width="1100" height="700"></iframe>';
  await page.goto("post.html");
  const framedPage = new GamePage(page, page.frameLocator("iframe"));
  await framedPage.root.getByRole("link", { name: "Choose a game" }).click();
  await framedPage.root.getByRole("link", { name: "Play Pip, the computer, at Nuclear Chess" }).click();
  await framedPage.typeMoves("e4");
  await framedPage.expectMoveCount(2);
  await page.reload();
  await expect(framedPage.root.locator(".library li")).toHaveText([/Nuclear Chess.*2 moves/]);
  await page.goto("#/saved");
  await expect(page.locator(".library li")).toHaveText([/Superial Chess/]);
});

test("an embedded game survives a reload of the host page, until the board is restarted or moved", async ({
  hostPage,
  page,
}) => {
  await hostPage.openPost(renderBoardTag("one") + renderBoardTag("two"));
  const [firstBoard, secondBoard] = [hostPage.getGamePage("one"), hostPage.getGamePage("two")];
  for (const resetBoard of [() => hostPage.callElement("restart"), () => page.evaluate("document.body.prepend(one)")]) {
    await firstBoard.typeMoves("a2-a3");
    await firstBoard.expectMoves(["a2-a3"]);
    await page.reload();
    await firstBoard.expectMoves(["a2-a3"]);
    await secondBoard.expectCellLabel("a2", "pusher");
    await resetBoard();
    await firstBoard.expectCellLabel("a2", "pusher");
  }
});

test("a loading board passes the accessibility checks in a page with a main landmark", async ({
  hostPage,
  site,
  page,
}) => {
  site.responseOverrides.push([/\.wasm$/, () => {}]);
  await hostPage.openPost(`<main><h1>A post</h1>${renderBoardTag("one")}</main>`);
  await expect(hostPage.getGamePage().root.locator(".splash")).toBeVisible();
  await expectAccessible(page);
});
