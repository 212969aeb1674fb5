// Page object for a game, driven by user input through the page's test attributes.
import { test as base, expect } from "@playwright/test";
import { createRng } from "./random.js";

export { expect };

export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };
export const SMALL_PHONE = { ...PHONE, viewport: { width: 390, height: 664 } };

export class GamePage {
  /** `root` is a page, or a frame within it. */
  constructor(page, root = page) {
    this.page = page;
    this.root = root;
    this.status = root.getByRole("status");
    this.alert = root.getByRole("alert");
    this.result = root.locator("[data-result]");
    this.prompt = root.locator(".prompt");
  }

  /** Both seats are human unless `params.seats` is set. */
  async openGame(game, params = {}) {
    await this.page.goto(`#/play/${game}?${new URLSearchParams({ seats: "human,human", ...params })}`);
    await expect(this.root.locator("[data-cell]").first()).toBeAttached();
  }

  /** Seeds Math.random, because some games between bots take many times the median length. */
  async openSeededGame(game, params) {
    await this.page.addInitScript(`(${createRng})(7919, true)`);
    await this.openGame(game, params);
  }

  getCell = (name) => this.root.locator(`[data-cell="${name}"]`);
  getChoice = (name) => this.root.locator(`[data-choice="${name}"]`);
  getButton = (name) => this.root.getByRole("button", { name, exact: true });
  getMoves = () =>
    this.root.locator("[data-move]").evaluateAll((elements) => elements.map((move) => move.dataset.move));

  async getCenter(locator) {
    const { x, y, width, height } = await locator.boundingBox();
    return { x: x + width / 2, y: y + height / 2 };
  }

  /**
   * Call before a viewport assertion: Playwright scrolls the page when it retries a click that the double-tap guard
   * intercepted.
   */
  waitForPressGuard = () => expect(this.root.locator(".press-guard")).toHaveCount(0);

  async selectMenuItem(name) {
    await this.getButton("Menu").click();
    await this.root.getByRole("dialog").getByText(name, { exact: true }).last().click();
  }

  async clickCells(...cells) {
    for (const name of cells) await this.getCell(name).click();
  }

  async tapCells(...cells) {
    for (const name of cells) await this.getCell(name).tap();
  }

  /** `from` and `to` are each a cell name or a locator. */
  async dragPointer(from, to, { release = true } = {}) {
    const [start, end] = await Promise.all(
      [from, to].map((endpoint) => this.getCenter(typeof endpoint === "string" ? this.getCell(endpoint) : endpoint)),
    );
    await this.page.mouse.move(start.x, start.y);
    await this.page.mouse.down();
    await this.page.mouse.move(end.x, end.y, { steps: 4 });
    if (release) await this.page.mouse.up();
  }

  /** Dispatches a touch gesture from cell `from` to `to`, a cell name or an `{x, y}` offset. */
  async swipeFromCell(from, to, { end = "touchEnd" } = {}) {
    const start = await this.getCenter(this.getCell(from));
    const destination =
      typeof to === "string" ? await this.getCenter(this.getCell(to)) : { x: start.x + to.x, y: start.y + to.y };
    const cdpSession = await this.page.context().newCDPSession(this.page);
    const dispatchTouch = (type, touchPoints) => cdpSession.send("Input.dispatchTouchEvent", { type, touchPoints });
    await dispatchTouch("touchStart", [start]);
    for (const fraction of [0.2, 0.4, 0.6, 0.8, 1]) {
      await dispatchTouch("touchMove", [
        { x: start.x + (destination.x - start.x) * fraction, y: start.y + (destination.y - start.y) * fraction },
      ]);
    }
    await dispatchTouch(end, []);
  }

  async typeMoves(...tokens) {
    for (const token of tokens) {
      await this.root.locator("input[name=move]").fill(token);
      await this.root.locator("input[name=move]").press("Enter");
    }
  }

  async pressKeys(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** Replaces each text node with an element, as Chrome's translation does. */
  simulateTranslation = () =>
    this.root.locator("main").evaluate((main) => {
      const [walker, textNodes] = [document.createTreeWalker(main, NodeFilter.SHOW_TEXT), []];
      while (walker.nextNode()) textNodes.push(walker.currentNode);
      for (const textNode of textNodes)
        textNode.replaceWith(Object.assign(document.createElement("font"), { textContent: textNode.data }));
    });

  // Reading a frame throws while it is being replaced, so the poll catches the error.
  expectMoves = (tokens) => expect.poll(() => this.getMoves().catch(String)).toEqual(tokens);
  expectMoveCount = (count) => expect(this.root.locator("[data-move]")).toHaveCount(count);
  expectCellLabel = (name, text) => expect(this.getCell(name)).toHaveAttribute("aria-label", new RegExp(text, "i"));
}

/** Every test also fails on an uncaught error, or on a request or WebSocket to a non-loopback host. */
export const test = base.extend({
  gamePage: [
    async ({ page }, use) => {
      const errors = [];
      page.on("pageerror", (error) => errors.push(String(error.stack ?? error)));
      page.on("request", (request) => {
        if (!/^(http:\/\/(127\.0\.0\.1|localhost)[:/]|blob:|data:)/.test(request.url())) errors.push(request.url());
      });
      page.on("websocket", (socket) => socket.url().startsWith("ws://127.0.0.1:") || errors.push(socket.url()));
      await use(new GamePage(page));
      expect(errors).toEqual([]);
    },
    { auto: true },
  ],
});
