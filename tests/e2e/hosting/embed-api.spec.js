import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { expect, test } from "../../support/hosting.js";

const renderBoardTag = (attributes = "", game = "superial") => `<xeno-board game="${game}" ${attributes}></xeno-board>`;
const HUMAN_SEATS = 'seats="human,human"';

test("embed.js is at most 3 KB gzipped", () => {
  expect(gzipSync(readFileSync("dist/embed.js")).length).toBeLessThanOrEqual(3000);
});

test("the host page plays a move, receives both seats' events, reads the record and restarts", async ({ hostPage }) => {
  await hostPage.openPost(renderBoardTag('seats="human,bot1" options="throws=1"'));
  await hostPage.callElement("play", "a2-a3=X");
  await expect.poll(hostPage.getEvents).toMatchObject([
    { type: "move", seat: 1, move: "a2-a3=X" },
    { type: "move", seat: 2 },
  ]);
  expect(await hostPage.callElement("record")).toMatch(/\[Game "superial"]\n\[Options "throws=1"][^]*1\. a2-a3=X \S/);
  await hostPage.callElement("restart");
  await hostPage.getGamePage().expectMoves([]);
  expect(await hostPage.callElement("record")).not.toContain("a2-a3");
});

test("calls are applied in order, and gameover is dispatched once", async ({ hostPage, page }) => {
  await hostPage.openPost(renderBoardTag(HUMAN_SEATS));
  await page
    .locator("xeno-board")
    .evaluate((element) =>
      Promise.all([element.play("a2-a3"), element.restart(), element.play("c2-c3"), element.play("resign")]),
    );
  await expect(hostPage.getGamePage().result).toHaveAttribute("data-result", "1");
  await hostPage.getGamePage().getButton("Back").click();
  await hostPage.getGamePage().getButton("Forward").click();
  expect(await hostPage.getEvents()).toMatchObject([
    { move: "a2-a3" },
    { move: "c2-c3" },
    { seat: 2, move: "resign" },
    { type: "gameover", winners: [1], reason: "resignation" },
  ]);
});

test("an illegal move rejects with the reason, and changes nothing", async ({ hostPage }) => {
  await hostPage.openPost(renderBoardTag(HUMAN_SEATS));
  expect((await hostPage.callElement("play", "a2-f6")).error).toContain('"a2-f6" cannot be played');
  expect((await hostPage.callElement("play", { move: 1 })).error).toContain("text");
  expect((await hostPage.callElement("play", "a".repeat(100_000))).error).toContain("short");
  expect(await hostPage.getEvents()).toEqual([]);
});

for (const [attributes, expectedError, game] of [
  ["", 'no game called "chequers"', "chequers"],
  ['options="throws=9"', "throws cannot be"],
  ['seats="human,wizard"', "wizard"],
  ['position="z9=1O"', "z9"],
  ['record="a2-a3 a2-a3"', '"a2-a3" cannot be played'],
  [`record='[Game "nuclear"] e4'`, 'its record is of "nuclear"'],
  ['mode="replay"', "needs a record"],
  ['mode="watch"', 'mode cannot be "watch"'],
]) {
  test(`the frame reports the error in ${attributes || game}`, async ({ hostPage }) => {
    await hostPage.openPost(renderBoardTag(attributes, game));
    await expect(hostPage.getGamePage().alert).toContainText(expectedError);
    expect((await hostPage.callElement("record")).error).toContain(expectedError);
  });
}

test("a record or a position sets the initial state, and dispatches no move events", async ({ hostPage, page }) => {
  await hostPage.openPost(renderBoardTag(`${HUMAN_SEATS} record="1. a2-a3=X b6-a6"`));
  await hostPage.getGamePage().expectMoves(["a2-a3=X", "b6-a6"]);
  const historyLength = await page.evaluate("history.length");
  await page.locator("xeno-board").evaluate((element) => {
    element.removeAttribute("record");
    element.setAttribute("position", "c3=1H e5=2O");
  });
  await hostPage.getGamePage().expectCellLabel("c3", "hopper");
  expect(await hostPage.getEvents()).toEqual([]);
  expect(await page.evaluate("history.length")).toBe(historyLength);
});

test("a replay starts at the beginning, steps to the end, and takes no moves", async ({ hostPage }) => {
  await hostPage.openPost(renderBoardTag('mode="replay" record="a2-a3=X b6-a6"'));
  const gamePage = hostPage.getGamePage();
  await gamePage.expectCellLabel("a2", "pusher");
  await gamePage.getButton("Next").click();
  await gamePage.expectCellLabel("a3", "slasher");
  await gamePage.getButton("Next").click();
  await gamePage.expectCellLabel("a6", "pusher");
  await gamePage.clickCells("c2", "c3");
  await gamePage.pressKeys("u");
  expect((await hostPage.callElement("play", "c2-c3")).error).toContain("cannot be played");
  await gamePage.expectMoves(["a2-a3=X", "b6-a6"]);
  await gamePage.getButton("From the start").click();
  await gamePage.expectCellLabel("a2", "pusher");
});

test("a lesson runs in the frame", async ({ hostPage }) => {
  await hostPage.openPost(renderBoardTag('mode="lesson"'));
  await expect(hostPage.getGamePage().root.locator(".instruction")).not.toBeEmpty();
  await expect(hostPage.getGamePage().root.locator("[data-cell]").first()).toBeVisible();
  expect(await hostPage.callElement("record")).toContain('[Game "superial"]');
});

test("the theme and the accent change without restarting the game", async ({ hostPage, page }) => {
  await hostPage.openPost(renderBoardTag(`${HUMAN_SEATS} theme="dark" accent="#f80"`));
  await hostPage.callElement("play", "a2-a3");
  const [gamePage, setAttribute] = [
    hostPage.getGamePage(),
    (name, value) =>
      page.locator("xeno-board").evaluate((element, pair) => element.setAttribute(...pair), [name, value]),
  ];
  await expect(gamePage.root.locator("html")).toHaveCSS("color-scheme", "dark only");
  await expect(gamePage.root.locator("[data-move]")).toHaveCSS("box-shadow", /rgb\(255, 136, 0\)/);
  await setAttribute("theme", "light");
  await expect(gamePage.root.locator("html")).toHaveCSS("color-scheme", "light only");
  await setAttribute("accent", "red; display: none");
  await expect(gamePage.alert).toContainText("hex colour");
  await gamePage.expectMoves(["a2-a3"]);
});

test("a secret card stays out of the record until the end", async ({ hostPage }) => {
  await hostPage.openPost(renderBoardTag('seats="human,bot1"', "alien-checkers"));
  expect(await hostPage.callElement("record")).toContain("secret secret");
  expect(await hostPage.callElement("record")).not.toContain("planet");
  await hostPage.callElement("play", "resign");
  expect((await hostPage.callElement("record")).match(/planet:\w+/g)).toHaveLength(2);
});

test("a hidden setup dispatches events without its moves", async ({ hostPage }) => {
  await hostPage.openPost(renderBoardTag('seats="bot1,human"', "superpawn"));
  await expect.poll(hostPage.getEvents).not.toEqual([]);
  expect((await hostPage.getEvents()).filter(({ seat, move }) => seat !== 1 || move !== null)).toEqual([]);
  expect(await hostPage.callElement("record")).not.toContain("@");
});

test("messages from another window, or of the wrong shape, are ignored", async ({ hostPage, page, site }) => {
  await hostPage.openPost(
    `${renderBoardTag(`id="game" ${HUMAN_SEATS}`)}<iframe id="other" srcdoc="<p>An advertisement"></iframe>`,
  );
  await hostPage.callElement("play", "a2-a3");
  const gameFrame = page.frames().find((frame) => frame.url().startsWith(site.url));
  await page.evaluate(() => {
    window.game = document.querySelector("xeno-board").shadowRoot.querySelector("iframe").contentWindow;
    const playMessage = { xenoboard: 1, type: "play", id: 900 };
    for (const message of [
      null,
      "resign",
      { ...playMessage, token: ["resign"] },
      { ...playMessage, token: "resign".padEnd(9000) },
    ])
      window.game.postMessage(message, "*");
  });
  await page
    .frames()
    .find((frame) => frame.url() === "about:srcdoc")
    .evaluate(() => {
      parent.game.postMessage({ xenoboard: 1, type: "play", id: 901, token: "resign" }, "*");
      parent.postMessage({ xenoboard: 1, type: "move", seat: 2, move: "b6-a6" }, "*");
    });
  await gameFrame.evaluate(() => {
    for (const message of [
      { type: "move", seat: "2", move: "b6-a6" },
      { type: "gameover", winners: "all", reason: "" },
      { type: "height", height: 1e9 },
    ]) {
      parent.postMessage({ xenoboard: 1, ...message }, "*");
    }
  });
  expect(await hostPage.callElement("record")).not.toContain("resign");
  expect(await hostPage.getEvents()).toMatchObject([{ move: "a2-a3" }]);
  expect((await page.locator("xeno-board").boundingBox()).height).toBeLessThan(1000);
});

test("nothing is fetched until the board nears the viewport, and then only its own game", async ({
  hostPage,
  page,
  site,
}) => {
  await hostPage.openPost(`<div style="height: 5000px"></div>${renderBoardTag(HUMAN_SEATS)}`);
  await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
  expect(site.requests).toEqual(["embed.js"]);
  await page.locator("xeno-board").scrollIntoViewIfNeeded();
  await hostPage.getGamePage().expectCellLabel("a2", "pusher");
  expect(site.requests.filter((path) => /^(sw\.js|rules\/.*html|lessons)|engine|nuclear/.test(path))).toEqual([]);
});

test("a board restarts when it is moved in the DOM, and pending calls reject when it is removed", async ({
  hostPage,
  page,
}) => {
  await hostPage.openPost(`${renderBoardTag(HUMAN_SEATS)}<p></p>`);
  await hostPage.callElement("play", "a2-a3");
  const [record, errorMessage] = await page.locator("xeno-board").evaluate(async (element) => {
    document.body.append(element);
    const record = await element.record();
    const pendingCall = element.record().catch((error) => error.message);
    element.remove();
    return [record, await pendingCall];
  });
  expect(record).toContain("superial");
  expect(errorMessage).toContain("removed");
});
