// Page object for an online player. Each peer has its own browser context and connects through real relays.
import { load } from "../../target/api/node.js";
import { GamePage, expect } from "./game-page.js";

export class OnlinePeer extends GamePage {
  /** Every HTTP and WebSocket URL that the page requested, and every uncaught error. */
  requestedUrls = [];
  errors = [];

  static async create(browser, site, options = {}) {
    const defaultOptions = { baseURL: site.url, reducedMotion: "reduce", serviceWorkers: "block" };
    const context = await browser.newContext({ ...defaultOptions, ...options });
    return new OnlinePeer(await context.newPage());
  }

  constructor(page) {
    super(page);
    this.deliveryStatus = page.locator("[data-delivery]");
    this.roomStatus = page.locator(".room-status");
    page.on("request", (request) => this.requestedUrls.push(request.url()));
    page.on("websocket", (socket) => this.requestedUrls.push(socket.url()));
    page.on("pageerror", (error) => this.errors.push(String(error.stack ?? error)));
  }

  async #submitName(name) {
    await this.page.getByLabel("Your name").fill(name);
    await this.page.locator(".connect").click();
  }

  /** Creates a room and returns its invitation URL. */
  async createInvite(name, game, params = {}) {
    await this.page.goto(`#/invite/${game}?${new URLSearchParams(params)}`);
    await this.#submitName(name);
    return this.page.getByLabel("Send them this link").inputValue();
  }

  async joinRoom(name, link) {
    await this.page.goto(link);
    await this.#submitName(name);
  }

  async spectateRoom(link) {
    await this.page.goto(link);
    await this.getButton("Only watch").click();
  }

  /** Loads the game from this peer's localStorage, including hidden information. */
  async loadSavedGame() {
    const findSavedGame = () => Object.values(localStorage).find((text) => text.includes("[OnlineRoom "));
    return load(await this.page.evaluate(findSavedGame));
  }

  isOwnTurn = async () => (await this.page.title()).includes("Your turn");

  /** Plays the move that a bot of `level` chooses with `seed`. */
  async playBotMove(level = 1, seed = 1) {
    if (await this.getChoice("ready").count()) return this.getChoice("ready").click();
    const previousMoves = await this.getMoves();
    await this.typeMoves((await this.loadSavedGame()).botMove({ level, seed }));
    // Until the move list changes, the title still reports this peer's turn.
    await expect.poll(this.getMoves, { intervals: [20] }).not.toEqual(previousMoves);
  }
}
