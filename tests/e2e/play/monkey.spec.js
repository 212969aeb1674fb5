// Monkey tests: random clicks, drags, undos, reloads, resizes and navigation. XENOBOARD_MONKEY_STEPS sets the step
// count.
import { gameIds } from "../../support/games.js";
import { expect } from "../../support/hosting.js";
import { startOnlineGame, test } from "../../support/online.js";
import { createRng } from "../../support/random.js";

const STEP_COUNT = Number(process.env.XENOBOARD_MONKEY_STEPS ?? 40);
const VIEWPORT_SIZES = [
  [390, 844],
  [820, 1180],
  [1280, 720],
  [320, 568],
];

for (const [index, game] of gameIds.entries()) {
  test(`${game} survives random input`, async ({ gamePage, page }) => {
    test.setTimeout(STEP_COUNT * 2_000);
    const random = createRng(1_000_003 * (index + 1));
    const pickRandom = (items) => items[Math.floor(random() * items.length)];
    const availableInputs = page.locator(
      ".cells .target, .cells .movable, [data-edge], [data-choice]:not([data-choice=cancel]), .privacy-screen button, .result .button, .dock .primary",
    );
    // A single evaluate call, because a bot's move may replace the elements at any time.
    const pickRandomPoint = (locator) =>
      locator.evaluateAll((elements, fraction) => {
        const element = elements[Math.floor(fraction * elements.length)];
        element?.scrollIntoView({ block: "nearest", inline: "nearest" });
        const { x = 0, y = 0, width = 0, height = 0 } = element?.getBoundingClientRect() ?? {};
        return [x + width / 2, y + height / 2];
      }, random());
    const clickRandom = async (locator) => page.mouse.click(...(await pickRandomPoint(locator)));
    const dragRandom = async (from, to) => {
      await page.mouse.move(...(await pickRandomPoint(from)));
      await page.mouse.down();
      await page.mouse.move(...(await pickRandomPoint(to)), { steps: 4 });
      await page.mouse.up();
    };
    const expectMovesPreserved = async (navigate) => {
      const initialMoves = await gamePage.getMoves();
      await navigate();
      await expect(availableInputs.first()).toBeAttached();
      expect(await gamePage.getMoves()).toEqual(initialMoves);
    };
    const playRandomInput = async () => {
      const targets = page.locator(".cells .target");
      await clickRandom((await targets.count()) > 0 && random() < 0.8 ? targets : availableInputs);
    };
    const actions = [
      ...Array(14).fill(playRandomInput),
      () => clickRandom(page.locator("[data-cell]")),
      () => dragRandom(availableInputs, page.locator("[data-cell]")),
      () => clickRandom(page.getByRole("button", { name: /^(Undo|Redo)$/ })),
      () => clickRandom(gamePage.getButton(pickRandom(["Back", "Forward", "Threats"]))),
      () => gamePage.selectMenuItem("Flip the board"),
      () => {
        const [width, height] = pickRandom(VIEWPORT_SIZES);
        return page.setViewportSize({ width, height });
      },
      () => expectMovesPreserved(pickRandom([() => page.reload(), () => page.goto("#/").then(() => page.goBack())])),
    ];

    await page.addInitScript(`(${createRng})(${index + 1} * 7919 + 104729 * localStorage.length, true)`);
    await gamePage.openGame(game, { guide: "on" });
    for (let step = 0; step < STEP_COUNT; step++) {
      await expect(availableInputs.first(), "the board offers no input").toBeAttached();
      await pickRandom(actions)();
    }
  });
}

const FUZZ_STRINGS = ["", "c2-c3", "<b>1</b>", "-1", "9".repeat(30), "javascript:1", "{a} (", "🦛 \u202e"];

/** Operates a random control, or resizes, reloads or navigates. It follows no external link. */
async function performRandomAction(page, startUrl, random) {
  const pickRandom = (items) => items[Math.floor(random() * items.length)];
  const actOnRandomElement = async (selector, action) => {
    const scopeSelector = (await page.locator("dialog[open]").count()) ? "dialog[open]" : "main";
    const candidates = await page.locator(scopeSelector).locator(selector).filter({ visible: true }).all();
    // The element may be detached or covered, so a failed action is ignored.
    if (candidates.length) await action(pickRandom(candidates), { timeout: 500, force: true }).catch(() => {});
  };
  const createClickAction = (selector) => () =>
    actOnRandomElement(selector, (locator, options) =>
      locator.click({ ...options, clickCount: pickRandom([1, 1, 2]) }),
    );
  const [width, height] = pickRandom(VIEWPORT_SIZES);
  await pickRandom([
    ...Array(7).fill(createClickAction("button, summary, [type=radio], [type=checkbox]")),
    ...Array(5).fill(createClickAction(".cells .target, .cells .movable, [data-choice]:not([data-choice=download])")),
    createClickAction("a[href^='#']"),
    () =>
      actOnRandomElement("input[type=text], input[type=url], input:not([type]), textarea", (locator, options) =>
        locator.fill(pickRandom(FUZZ_STRINGS), options),
      ),
    () =>
      actOnRandomElement("select", (locator, options) =>
        locator.selectOption({ index: pickRandom([0, 1, 2]) }, options),
      ),
    () => page.keyboard.press(pickRandom(["Enter", "Escape", "ArrowLeft", "ArrowRight", "Delete", "Control+z"])),
    () => page.setViewportSize({ width, height }),
    () => page.reload(),
    () => page.goto("#/").then(() => page.goBack()),
    () => page.goto(startUrl),
  ])();
  await expect(page.locator("main:not(.splash)").getByRole("heading").first(), "the page is blank").toBeAttached();
}

const ROUTES = [
  "#/analyse/superial?throws=2",
  "#/analyse/alien-checkers",
  "#/puzzles/superial",
  "#/lab/superial?games=4&seats=bot1",
  "#/studio",
  "#/studio/variants",
  "#/play/nuclear?seats=human,bot1&time=1",
];
for (const [index, startUrl] of ROUTES.entries()) {
  test(`${startUrl} survives random input`, async ({ page }) => {
    test.setTimeout(STEP_COUNT * 3_000);
    const random = createRng(1_000_033 * (index + 1));
    await page.goto(startUrl);
    for (let step = 0; step < STEP_COUNT; step++) await performRandomAction(page, startUrl, random);
  });
}

test("an online game survives random input from both peers, and their records agree", async ({ createPeer }) => {
  test.setTimeout(STEP_COUNT * 4_000);
  const [peers, random] = [await startOnlineGame(createPeer, "superial", { time: "30+5" }), createRng(1_000_037)];
  for (let step = 0; step < STEP_COUNT; step++)
    await performRandomAction(peers[step % 2].page, peers.inviteUrl, random);
  for (const { page } of peers) await page.goto(peers.inviteUrl);
  for (const { page } of peers) await expect(page.locator(".board")).toBeVisible();
  await expect.poll(async () => String(await peers[0].getMoves()) === String(await peers[1].getMoves())).toBe(true);
});
