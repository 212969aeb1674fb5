// Hosting fixtures: `site`, a server that a test can modify, and `hostPage`, a cross-origin page that embeds it.
import { readFileSync } from "node:fs";
import AxeBuilder from "@axe-core/playwright";
import { StaticServer } from "./static-server.js";
import { GamePage, expect, test as base } from "./game-page.js";

export { expect };

export const DOCUMENTED_CSP = /^Content-Security-Policy: (.*)$/m.exec(readFileSync("docs/serving.md", "utf8"))[1];

export const expectAccessible = async (page) =>
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);

/** Opens `url` and waits until the service worker has precached the site and controls the page. */
export async function openAndPrecache(page, url = "") {
  await page.goto(url);
  await page.waitForFunction(
    () => navigator.serviceWorker.controller?.scriptURL === new URL("sw.js", location).href,
    null,
    { timeout: 60_000 },
  );
}

async function withServer(use) {
  const server = await new StaticServer().listen();
  await use(server);
  server.close();
}

class EmbedHostPage {
  constructor(page, server, site) {
    Object.assign(this, { page, server, site });
  }

  /** Opens a page that contains `body` and records the element's events in `receivedEvents`. */
  async openPost(body, { script = `<script src="${this.site.url}embed.js" defer></script>` } = {}) {
    this.server.files["post.html"] = `<!doctype html><html lang="en"><title>A post</title>
      <meta name="viewport" content="width=device-width"><style>body { margin: 0 }</style>${script}
      <script>
        receivedEvents = [];
        for (const type of ["move", "gameover"]) addEventListener(type, ({ target, detail }) => receivedEvents.push({ type, id: target.id, ...detail }));
      </script>${body}`;
    // A different host name makes the frame cross-origin.
    await this.page.goto(`${this.server.url.replace("127.0.0.1", "localhost")}post.html`);
  }

  /** Returns the page object for the element with `id`, or for the only iframe. */
  getGamePage = (id) => new GamePage(this.page, this.page.frameLocator(id ? `#${id} iframe` : "iframe"));
  getEvents = () => this.page.evaluate("receivedEvents");

  /** Calls `method` on the first <xeno-board>. Returns its result, or `{error}` if it rejects. */
  callElement(method, ...args) {
    const callMethod = (element, [method, args]) =>
      element[method](...args).catch((error) => ({ error: error.message }));
    return this.page.locator("xeno-board").first().evaluate(callMethod, [method, args]);
  }
}

export const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads what a fixture needs from this pattern.
  site: ({}, use) => withServer(use),
  baseURL: ({ site }, use) => use(site.url),
  hostPage: ({ page, site }, use) => withServer((server) => use(new EmbedHostPage(page, server, site))),
});
