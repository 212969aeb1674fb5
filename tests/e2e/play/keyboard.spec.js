import { gameIds } from "../../support/games.js";
import { selectChoice, selectBoardTarget, focusByTab } from "../../support/keyboard.js";
import { expect, test } from "../../support/game-page.js";

const MAX_INPUTS_PER_TURN = 40;
const CHOICE_SELECTOR = "[data-choice]:not([data-choice=cancel])";

const getActiveSeat = (page) => page.locator(".seat.to-move strong").allTextContents();

/** Selects one target using only accessible labels. Returns the cell's name, if any. */
async function selectAnyTarget(page) {
  const findFirst = async (selector) =>
    (await page.locator(selector).count()) ? page.locator(selector).first() : null;
  if (await findFirst(".privacy-screen")) {
    for (const key of ["c", "Enter"]) await page.keyboard.press(key);
    return expect(page.locator(".board :focus")).toBeAttached();
  }
  const endTurnChoice = await findFirst(
    "[data-choice=ready], [data-choice=random], [data-choice=end], [data-choice=stop]",
  );
  const target = await findFirst("[aria-label*='can be picked'], [data-edge][aria-pressed=false]");
  const piece = (await findFirst("[aria-label$=', selected']")) ? null : await findFirst("[aria-label$=', can move']");
  const boardTarget = endTurnChoice ? null : (target ?? piece);
  if (!boardTarget)
    return selectChoice(
      page,
      (await findFirst("[data-choice=ready]")) ?? endTurnChoice ?? page.locator(CHOICE_SELECTOR).first(),
    );
  const name = await boardTarget.getAttribute("data-cell");
  await selectBoardTarget(page, boardTarget);
  return name;
}

/** Plays until the active seat changes, and returns the selected cells. */
async function playTurn(page) {
  const [initialSeat, cells] = [await getActiveSeat(page), []];
  for (
    let inputCount = 0;
    inputCount < MAX_INPUTS_PER_TURN && `${await getActiveSeat(page)}` === `${initialSeat}`;
    inputCount++
  )
    cells.push(await selectAnyTarget(page));
  expect(await getActiveSeat(page)).not.toEqual(initialSeat);
  return cells.filter(Boolean);
}

async function openAndFocusBoard(gamePage, game, params) {
  await gamePage.openGame(game, { seats: "human,human", ...params });
  await focusByTab(gamePage.page, gamePage.page.locator(".board [tabindex='0']"));
}

const GAME_CONFIGS = [...gameIds.map((game) => [game, {}]), ["martian", { seats: "human,human,human" }]];

for (const [game, params] of GAME_CONFIGS) {
  test(`a whole turn of ${game} ${params.seats ?? ""} is played by keyboard, and announced`, async ({
    page,
    gamePage,
  }) => {
    await openAndFocusBoard(gamePage, game, params);
    while ((await page.locator(".privacy-screen").count()) > 0) await playTurn(page);
    const cells = await playTurn(page);
    expect(cells.length).toBeGreaterThan(0);
    await expect(gamePage.status).toContainText(/\w+ \w+.*\./);
    await expect(page.locator(".play :focus")).toBeAttached();

    await gamePage.pressKeys("r");
    await expect(gamePage.status).toContainText("Last move:");
    for (const cell of cells) await expect(gamePage.status).toContainText(cell);
    const previousStatus = await gamePage.status.textContent();
    await gamePage.pressKeys("r");
    await expect.poll(() => gamePage.status.textContent()).not.toBe(previousStatus);

    await gamePage.pressKeys("p");
    const labels = await page
      .locator("[data-cell]")
      .evaluateAll((elements) => elements.map((cell) => cell.getAttribute("aria-label")));
    const position = await gamePage.status.textContent();
    for (const [cell, piece] of labels.map((label) => label.split(", ")).filter(([, piece]) => piece !== "empty")) {
      expect(position).toMatch(new RegExp(`${piece.replace(/[()]/g, "\\$&")}[^:]*: [^.]*\\b${cell}\\b`));
    }
  });
}

test("the computer's move is announced with its effects", async ({ page, gamePage }) => {
  await openAndFocusBoard(gamePage, "superial", { seats: "human,bot1", position: "b3=1X c4=2O f6=2O" });
  for (const cell of ["b3", "d5"]) await selectBoardTarget(page, gamePage.getCell(cell));
  await selectChoice(page, gamePage.getChoice("stop"));
  await expect(gamePage.status).toContainText(
    /White slasher b3 to d5\. Black pusher on c4 is captured: now White pusher\. Black pusher f6 to/,
  );
});

test("a card and two edges are selected by keyboard", async ({ page, gamePage }) => {
  await openAndFocusBoard(gamePage, "alien-checkers", {
    position: "planets=saturn,pluto phase=card cards=hippo,walls d4=1P e7=2P",
  });
  await selectChoice(page, gamePage.getChoice("walls"));
  for (const edge of ["d4e", "d4n"]) await selectBoardTarget(page, page.locator(`[data-edge=${edge}]`));
  await expect(page.locator("[data-move='walls@d4e,d4n']")).toBeAttached();
  await expect(gamePage.status).toContainText(/wall.*d4/i);
  await expect(page.locator(".board :focus")).toBeAttached();
  await gamePage.pressKeys("p");
  await expect(gamePage.status).toContainText(/wall[^:]*: d4/i);
  await expect(gamePage.status).not.toContainText(/saturn|pluto/i);
});

test("the list of shortcuts opens and closes by keyboard", async ({ page, gamePage }) => {
  await openAndFocusBoard(gamePage, "superial");
  await gamePage.pressKeys("?");
  await expect(page.getByRole("dialog")).toContainText("Read out the position");
  await gamePage.pressKeys("Escape");
  await expect(page.locator(".board :focus")).toBeAttached();
});

test("the focus moves to a new page's heading, and to Undo after Delete", async ({ page, gamePage }) => {
  await page.goto("");
  await page.locator("[data-play=superial]").first().press("Enter");
  await expect(page.locator(".play h1")).toBeFocused();
  await gamePage.pressKeys("b");
  await expect(page.locator(".board :focus")).toBeAttached();
  await gamePage.typeMoves("a2-a3");
  await gamePage.selectMenuItem("Resign");
  await expect(gamePage.alert).toContainText("Resign this game?");
  await page.getByRole("link", { name: "My games" }).press("Enter");
  await gamePage.getButton("Delete").press("Enter");
  await expect(gamePage.getButton("Undo")).toBeFocused();
});
