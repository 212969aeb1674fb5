// Keyboard-only input: these helpers never click or set the focus by script.
import { expect } from "./game-page.js";

const MAX_KEY_PRESSES = 60;

const isFocused = (locator) => locator.evaluate((element) => element === document.activeElement);

export async function focusByTab(page, locator) {
  await expect(locator).toBeAttached();
  for (let pressCount = 0; pressCount < MAX_KEY_PRESSES && !(await isFocused(locator)); pressCount++)
    await page.keyboard.press("Tab");
  await expect(locator).toBeFocused();
}

/**
 * Ranks the arrow keys from the focused element towards `target`, most direct first. Returns null if it has the focus.
 */
function rankArrowKeys(target) {
  const getCenter = (element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return [x + width / 2, y + height / 2];
  };
  const [[x, y], [targetX, targetY]] = [getCenter(document.activeElement), getCenter(target)];
  const distanceByKey = {
    ArrowRight: targetX - x,
    ArrowLeft: x - targetX,
    ArrowDown: targetY - y,
    ArrowUp: y - targetY,
  };
  const arrowKeys = Object.keys(distanceByKey).sort((a, b) => distanceByKey[b] - distanceByKey[a]);
  return target === document.activeElement ? null : { position: `${Math.round(x)},${Math.round(y)}`, arrowKeys };
}

/** Selects a cell or an edge. */
export async function selectBoardTarget(page, target) {
  await page.keyboard.press("b");
  const visitCounts = new Map();
  for (
    let pressCount = 0, route;
    pressCount < MAX_KEY_PRESSES && (route = await target.evaluate(rankArrowKeys));
    pressCount++
  ) {
    const visitCount = visitCounts.get(route.position) ?? 0;
    visitCounts.set(route.position, visitCount + 1);
    await page.keyboard.press(route.arrowKeys[visitCount % 4]);
  }
  await expect(target).toBeFocused();
  await page.keyboard.press("Enter");
}

/** Activates a choice's button or card. */
export async function selectChoice(page, choice) {
  await expect(choice).toBeVisible();
  await page.keyboard.press("c");
  for (let pressCount = 0; pressCount < MAX_KEY_PRESSES && !(await isFocused(choice)); pressCount++)
    await page.keyboard.press("ArrowRight");
  await expect(choice).toBeFocused();
  await page.keyboard.press("Enter");
}
