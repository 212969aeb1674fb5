import { test, expect, PHONE } from "../../support/game-page.js";

const GAME_ID = "alien-checkers";
const PLANET_PATTERN = /mercury|venus|earth|mars|jupiter|saturn|uranus|neptune|pluto/i;

/** Returns a position in which Green has moved a checker, and chooses between `card` and one other. */
const buildCardPosition = (card, pieces = "") => ({
  position: `planets=earth,pluto phase=card cards=${card},${card === "ring" ? "fire" : "ring"} c3=1P g1=1P f6=2P b8=2P ${pieces}`,
});

const getEdge = (page, name) => page.locator(`[data-edge="${name}"]`);

/** Returns the body's markup without the sprite sheets, which contain every planet's image. */
const getMarkup = (page) =>
  page.evaluate(() => {
    const bodyClone = document.body.cloneNode(true);
    bodyClone.querySelectorAll("defs").forEach((sheet) => sheet.remove());
    return bodyClone.innerHTML;
  });

for (const [card, pieces, cells, token, cell, expectedLabel] of [
  ["hippo", "", ["f6"], "hippo@f6", "f6", "under a hippo"],
  ["snookle", "e3=1Ph", ["e3"], "snookle@e3", "e3", "Green pawn carrying a Snookle"],
  ["fire", "", ["d4"], "fire@d4", "d4", "Fire"],
  ["water", "", ["d4"], "water@d4", "d4", "water"],
  ["ring", "", ["c3"], "ring@c3", "c3", "with a ring"],
  ["revive", "", ["a1"], "revive@a1", "a1", "Green pawn"],
  ["emperor", "e3=1K", ["e3"], "emperor@e3", "e3", "Green emperor"],
  ["antimatter", "c4=2P", ["c3", "c4"], "antimatter@c3,c4", "c4", "empty"],
  ["monolith", "", ["e5", "e4"], "monolith@e4,e5", "e5", "Monolith"],
  ["monolith", "d6=monolith e6=monolith", ["g6"], "monolith:e2", "h6", "Purple pawn"],
]) {
  test(`${token} is played by its card and then its squares`, async ({ gamePage }) => {
    await gamePage.openGame(GAME_ID, buildCardPosition(card, pieces));
    await gamePage.getChoice(card).click();
    await gamePage.clickCells(...cells);
    await gamePage.expectMoves([token]);
    await gamePage.expectCellLabel(cell, expectedLabel);
  });
}

test("walls are built on two edges, and stop the opponent", async ({ gamePage, page }) => {
  await gamePage.openGame(GAME_ID, buildCardPosition("walls"));
  await gamePage.getChoice("walls").click();
  await getEdge(page, "f5n").click();
  await getEdge(page, "e5n").click();
  await gamePage.expectMoves(["walls@e5n,f5n"]);
  await gamePage.expectCellLabel("f6", "Green wall towards f5");
  await gamePage.clickCells("f6", "e5");
  await expect(gamePage.alert).toContainText("walls block");
});

test("the board turns, and its squares change colour", async ({ gamePage, page }) => {
  const getFirstCellFill = () =>
    page.locator('.board polygon[points^="26,726"][fill^="#"]').first().getAttribute("fill");
  await gamePage.openGame(GAME_ID, buildCardPosition("rotate"));
  const initialFill = await getFirstCellFill();
  await gamePage.getChoice("rotate").click();
  await gamePage.getChoice("cw").click();
  await gamePage.expectMoves(["rotate:cw"]);
  await gamePage.expectCellLabel("c6", "Green pawn");
  await expect.poll(getFirstCellFill).not.toBe(initialFill);
});

test("Reshuffle takes the cards back and turns up a new one", async ({ gamePage, page }) => {
  await gamePage.openGame(GAME_ID, buildCardPosition("reshuffle", "played=walls,hippo"));
  await gamePage.getChoice("reshuffle").click();
  await expect.poll(gamePage.getMoves).toEqual(["reshuffle", expect.stringMatching(/^draw:/)]);
  await expect(page.getByRole("button", { name: /^19 Draw pile/ })).toBeVisible();
});

test("a card can be dragged onto its target", async ({ gamePage }) => {
  await gamePage.openGame(GAME_ID, buildCardPosition("hippo"));
  await gamePage.dragPointer(gamePage.getChoice("hippo"), "b8");
  await gamePage.expectMoves(["hippo@b8"]);
});

for (const [viaCell, capturedCell, remainingCell] of [
  ["c3", "d2", "f2"],
  ["g3", "f2", "d2"],
]) {
  test(`of two jump routes with the same ends, the player takes the one through ${viaCell}`, async ({ gamePage }) => {
    await gamePage.openGame(GAME_ID, { cards: "off", position: "e1=1P d2=2P f2=2P d4=2P f4=2P" });
    await gamePage.clickCells("e1", viaCell);
    await expect(gamePage.prompt).toContainText("Jump again");
    await gamePage.clickCells("e5");
    await gamePage.expectMoves([`e1x${viaCell}xe5`]);
    await gamePage.expectCellLabel(capturedCell, "empty");
    await gamePage.expectCellLabel(remainingCell, "Purple pawn");
  });
}

test("a planet is in the DOM only while its owner holds the peek button", async ({ gamePage, page }) => {
  await gamePage.openGame(GAME_ID, buildCardPosition("ring"));
  await expect(gamePage.getChoice("ring")).toBeVisible();
  expect(await getMarkup(page)).not.toMatch(PLANET_PATTERN);
  const revealedPlanets = [];
  for (const seat of [1, 2]) {
    await expect(page.locator("[data-peek]")).toHaveAttribute("data-peek", String(seat));
    await page.locator("[data-peek]").hover();
    await page.mouse.down();
    await expect(page.locator(".secret")).toContainText("You win with");
    const planetNames = (await getMarkup(page)).toLowerCase().match(new RegExp(PLANET_PATTERN, "gi"));
    revealedPlanets.push(...new Set(planetNames));
    await page.mouse.up();
    await expect.poll(() => getMarkup(page)).not.toMatch(PLANET_PATTERN);
    if (seat === 1) await gamePage.typeMoves("ring@c3");
  }
  expect(revealedPlanets).toHaveLength(2);
  expect(revealedPlanets[0]).not.toBe(revealedPlanets[1]);
});

test("against a bot, only the player's own planet is shown, until the end", async ({ gamePage, page }) => {
  const position = "planets=saturn,neptune phase=card cards=ring,fire a1=1Pr c1=1Pr e1=1Pr g1=1P h8=2P";
  await gamePage.openGame(GAME_ID, { seats: "human,bot1", position });
  await expect(page.locator(".secret")).toContainText("3 of 4 rings");
  expect(await getMarkup(page)).not.toMatch(/neptune/i);
  await gamePage.typeMoves("ring@g1");
  await expect(gamePage.result).toContainText("secret goal");
  await expect(page.locator(".secret").last()).toContainText("Neptune");
});

for (const [name, params] of [
  ["with cards", { position: "quiet=80 planets=earth,uranus c3=1K e3=1K g3=1P d6=2K f6=2P" }],
  ["of plain checkers", { cards: "off", position: "quiet=50 c3=1K e3=1K g3=1K d6=2K" }],
]) {
  test(`bots finish a game ${name}`, async ({ gamePage }) => {
    test.slow();
    await gamePage.openSeededGame(GAME_ID, { seats: "bot3,bot1", ...params });
    await expect(gamePage.result).toBeVisible({ timeout: 80_000 });
  });
}

test.describe("on a phone", () => {
  test.use(PHONE);

  test("the board and all three cards are in view, and walls are built by touch", async ({ gamePage, page }) => {
    await gamePage.openGame(GAME_ID, {
      choice: "3",
      position: "planets=earth,pluto phase=card cards=fire,hippo,walls c3=1P f6=2P",
    });
    for (const locator of [gamePage.getCell("a8"), ...["fire", "hippo", "walls"].map(gamePage.getChoice)]) {
      await expect(locator).toBeInViewport({ ratio: 0.9 });
    }
    await gamePage.getChoice("walls").tap();
    await getEdge(page, "c3e").tap();
    await getEdge(page, "c3n").tap();
    await gamePage.expectMoves(["walls@c3e,c3n"]);
  });
});
