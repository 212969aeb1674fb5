// A WebDriver client for the browsers that Playwright cannot drive: https://www.w3.org/TR/webdriver2/
import { spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { findFreePort } from "./ports.js";

const POLL_TIMEOUT_MS = 30_000;
const POLL_INTERVAL_MS = 50;
/** The site ignores a second click at a button's position for 400 ms. */
const PRESS_GUARD_MS = 450;

async function pollUntil(getValue, timeoutMessage) {
  for (
    const deadline = performance.now() + POLL_TIMEOUT_MS;
    performance.now() < deadline;
    await sleep(POLL_INTERVAL_MS)
  ) {
    const value = await getValue();
    if (value) return value;
  }
  throw Error(timeoutMessage);
}

export class WebDriverSession {
  #sessionPath = "";

  /** `buildCommand(port)` returns the driver's program and arguments for a port on 127.0.0.1. */
  static async launch(buildCommand, capabilities, env = {}) {
    const port = await findFreePort();
    const [program, ...args] = buildCommand(port);
    // A separate process group, so that killing it also ends the browser and the display.
    const driver = spawn(program, args, { stdio: "ignore", detached: true, env: { ...process.env, ...env } });
    await once(driver, "spawn");
    const browser = new WebDriverSession(driver, `http://127.0.0.1:${port}`);
    try {
      await pollUntil(() => browser.sendCommand("/status").catch(() => null), `${program} did not start`);
      const session = await browser.sendCommand("/session", { capabilities: { alwaysMatch: capabilities } });
      browser.#sessionPath = `/session/${session.sessionId}`;
      browser.version = session.capabilities.browserVersion;
      return browser;
    } catch (error) {
      await browser.close();
      throw error;
    }
  }

  constructor(driver, serverUrl) {
    this.serverUrl = serverUrl;
    this.killDriver = () => driver.exitCode === null && process.kill(-driver.pid);
    process.once("exit", this.killDriver);
  }

  async close() {
    if (this.#sessionPath) await this.sendCommand("", undefined, "DELETE").catch(() => null);
    process.off("exit", this.killDriver);
    this.killDriver();
  }

  async sendCommand(path, body, method = body ? "POST" : "GET") {
    const request = { method, headers: { "content-type": "application/json" }, body: JSON.stringify(body) };
    const { value } = await (await fetch(this.serverUrl + this.#sessionPath + path, request)).json();
    if (value?.error) throw Error(`${path}: ${value.error}: ${value.message}`);
    return value;
  }

  navigateTo = (url) => this.sendCommand("/url", { url });
  /** Evaluates an expression in the page, and awaits the result if it is a promise. */
  evaluateScript = (script) => this.sendCommand("/execute/sync", { script: `return ${script}`, args: [] });
  waitUntil = (script) => pollUntil(() => this.evaluateScript(script), `timed out waiting for: ${script}`);
  findElement = (selector) => this.waitUntil(`document.querySelector(${JSON.stringify(selector)})`);
  hasElement = (selector) => this.evaluateScript(`!!document.querySelector(${JSON.stringify(selector)})`);

  async switchToEmbed() {
    const id = await this.waitUntil('document.querySelector("xeno-board").shadowRoot?.querySelector("iframe")');
    await this.sendCommand("/frame", { id });
  }

  switchToTopFrame = () => this.sendCommand("/frame", { id: null });

  #performMouseActions = (...actions) =>
    this.sendCommand("/actions", { actions: [{ type: "pointer", id: "mouse", actions }] });

  async #movePointerTo(selector) {
    await this.#performMouseActions({
      type: "pointerMove",
      origin: await this.findElement(selector),
      x: 0,
      y: 0,
      duration: 80,
    });
  }

  async pressPointer(selector) {
    await this.#movePointerTo(selector);
    await this.#performMouseActions({ type: "pointerDown", button: 0 });
  }

  releasePointer = () => this.#performMouseActions({ type: "pointerUp", button: 0 });

  /** Clicks, or drags to `to`. */
  async clickOrDrag(from, to) {
    await this.pressPointer(from);
    if (to) await this.#movePointerTo(to);
    await this.releasePointer();
  }

  /** Clicks a button and waits for the double-tap guard to expire. */
  async clickButton(selector) {
    await this.clickOrDrag(selector);
    await sleep(PRESS_GUARD_MS);
  }
}
