import { gameIds } from "../../support/games.js";
import { selectChoice, selectBoardTarget, focusByTab } from "../../support/keyboard.js";
import { PHONE, expect, test } from "../../support/game-page.js";

/** The inputs for each step of Superial Chess's lesson: cell names, and choices prefixed with `!`. */
const LESSON_INPUTS = [
  "b3 d5",
  "c2 c3 !stop",
  "c2 c3 !X",
  "b2 d4 f6 !stop",
  "f3 b5 !stop",
  "b2 c3 e3 !stop",
  "f2 f1",
  "!throw",
];

const expectStep = (page, stepNumber) =>
  expect(page.locator(".instruction-panel h2")).toContainText(`${stepNumber} of `);
const expectTask = (page) => expect(page.locator(".learn:not(.autoplaying)")).toBeVisible();
const getNextButton = (page) => page.locator(".instruction-panel .primary");

async function finishLesson(gamePage, { activateCell, activateChoice, activateNext }) {
  for (const [index, inputs] of LESSON_INPUTS.entries()) {
    await expectStep(gamePage.page, index + 1);
    await expectTask(gamePage.page);
    for (const input of inputs.split(" "))
      await (input[0] === "!"
        ? activateChoice(gamePage.getChoice(input.slice(1)))
        : activateCell(gamePage.getCell(input)));
    await activateNext(getNextButton(gamePage.page));
  }
  await expect(gamePage.page).toHaveURL(/#\/play\/superial\?seats=human,bot1&throws=2&guide=on$/);
  await expect(gamePage.page.locator(".seats")).toContainText("Pip");
  await expect(gamePage.page.locator(".lesson-banner")).toHaveCount(0);
}

test.describe("on a phone", () => {
  test.use(PHONE);

  test("a lesson is finished by pointer, and ends in a game against level 1", async ({ page, gamePage }) => {
    await page.goto("#/learn/superial");
    const tapTarget = async (target) => {
      await expect(target).toBeInViewport({ ratio: 0.99 });
      await gamePage.waitForPressGuard();
      await target.tap();
    };
    await finishLesson(gamePage, { activateCell: tapTarget, activateChoice: tapTarget, activateNext: tapTarget });
  });

  for (const game of gameIds) {
    test(`every step of the ${game} lesson can be demonstrated, with its text in the viewport`, async ({
      page,
      gamePage,
    }) => {
      await page.goto(`#/learn/${game}`);
      await expectTask(page);
      const stepCount = await page.locator(".steps button").count();
      for (let step = 1; step <= stepCount; step++) {
        await expectStep(page, step);
        while (!(await getNextButton(page).count())) {
          await expect(page.locator(".instruction")).toBeInViewport({ ratio: 0.99 });
          await gamePage.getButton("Show me").dispatchEvent("click");
          await expect(page.locator(".learn:not(.autoplaying), .instruction-panel .primary")).toBeVisible();
        }
        await expect(getNextButton(page)).toBeInViewport({ ratio: 0.99 });
        await gamePage.waitForPressGuard();
        await getNextButton(page).tap();
      }
      // A game that begins with a deal is saved immediately, so its URL becomes the saved game's.
      await expect(page).toHaveURL(new RegExp(`#/(play/${game}\\?seats=human(,bot1)+|game/${game}/)`));
      await expect(page.locator(".play:not(.learn) .seats")).toContainText("Pip");
      await expect(gamePage.alert).toHaveCount(0);
    });
  }
});

test("a lesson is finished by keyboard alone", async ({ page, gamePage }) => {
  await page.goto("#/learn/superial");
  await focusByTab(page, page.locator(".board [tabindex='0']"));
  const activateNext = async (button) => {
    await expect(button).toBeFocused();
    const isLast = (await button.textContent()) !== "Next";
    await gamePage.pressKeys("Enter");
    if (!isLast) await expect(page.locator(".board :focus")).toBeAttached();
  };
  await finishLesson(gamePage, {
    activateCell: (cell) => selectBoardTarget(page, cell),
    activateChoice: (choice) => selectChoice(page, choice),
    activateNext,
  });
});

test("a wrong move gets feedback and is undone, with animation enabled", async ({ page, gamePage }) => {
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await page.goto("#/learn/superial");
  await page.getByRole("button", { name: "Change a cube" }).click();
  await expectTask(page);
  await gamePage.dragPointer("c2", "c3");
  await gamePage.getChoice("H").click();
  await expect(page.locator("[aria-live] .feedback")).toContainText("That made a hopper");
  await gamePage.expectCellLabel("c2", "White pusher.*can move");
  await gamePage.pressKeys("u", "[");
  await gamePage.dragPointer("c2", "c3");
  await gamePage.getChoice("X").click();
  await expect(getNextButton(page)).toBeVisible();
  await expect(page.locator(".feedback")).toBeEmpty();
});

test("a lesson resumes at the first incomplete step", async ({ page, gamePage }) => {
  await page.goto("#/learn/superial");
  await expectTask(page);
  await gamePage.clickCells("b3", "d5");
  await expect(getNextButton(page)).toBeVisible();
  await page.reload();
  await expectStep(page, 2);
  await expect(page.locator(".steps button").first()).toContainText("Done");
});

test("a failed lesson fetch is reported", async ({ page, gamePage }) => {
  await page.route("**/lessons/*", (route) => route.abort());
  await page.goto("#/learn/superial");
  await expect(gamePage.alert).toContainText("The lesson could not be opened: check your connection");
});

test("a new user is offered the lesson beside the board, until they decline it", async ({ page, gamePage }) => {
  await gamePage.openGame("superial");
  await expect(page.locator(".lesson-banner a")).toHaveAttribute("href", "#/learn/superial");
  const initialBox = await gamePage.getCell("a1").boundingBox();
  await gamePage.getButton("No lesson, thanks").click();
  expect(await gamePage.getCell("a1").boundingBox()).toEqual(initialBox);
  await page.reload();
  await expect(gamePage.getCell("a1")).toBeAttached();
  await expect(page.locator(".lesson-banner")).toHaveCount(0);
});

test("the rules open beside a game, which stays playable", async ({ page, gamePage }) => {
  await gamePage.openGame("superial");
  await gamePage.getButton("Rules").click();
  const rulesPanel = page.getByRole("region", { name: "Rules" });
  await expect(rulesPanel).toBeFocused();
  await expect(rulesPanel).toContainText("The pusher");
  await expect(rulesPanel.getByRole("link", { name: /print the board/ })).toHaveAttribute(
    "href",
    "rules/superial-print.html",
  );
  await gamePage.clickCells("a2", "a3");
  await gamePage.getChoice("X").click();
  await gamePage.expectMoves(["a2-a3=X"]);
  await rulesPanel.press("Escape");
  await expect(rulesPanel).toHaveCount(0);
  await expect(gamePage.getButton("Rules")).toBeFocused();
});
