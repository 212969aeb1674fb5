// Smoke tests in WebKitGTK, which shares Safari's engine. Its driver maps touch to mouse events, so a tap is a click.
import { existsSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "@playwright/test";
import { StaticServer } from "../../support/static-server.js";
import { OnlinePeer } from "../../support/online-peer.js";
import { Relay } from "../../support/relay.js";
import { WebDriverSession } from "../../support/webdriver.js";

const isOnPath = (name) => process.env.PATH.split(delimiter).some((directory) => existsSync(join(directory, name)));
const libraryDirectories = existsSync("/usr/lib") ? readdirSync("/usr/lib").map((name) => `/usr/lib/${name}`) : [];
const browserPath = libraryDirectories.map((directory) => `${directory}/webkit2gtk-4.1/MiniBrowser`).find(existsSync);
const isInstalled = ["WebKitWebDriver", "xvfb-run"].every(isOnPath);

test.skip(!isInstalled && process.env.CI !== "true", "WebKit is not installed");
// In one worker, so that they share one browser.
test.describe.configure({ mode: "default" });

let webkit, site, homeDirectory;
let navigationCount = 0;

const getCellSelector = (name) => `[data-cell=${name}]`;
const getMoves = () =>
  webkit.evaluateScript('[...document.querySelectorAll("[data-move]")].map((move) => move.dataset.move)');

async function openGame(route) {
  // A unique query string forces a page load instead of a hash navigation.
  await webkit.navigateTo(`${site.url}?${navigationCount++}#/play/${route}`);
  await webkit.findElement(".movable");
}

test.beforeAll(async () => {
  expect(isInstalled, "CI needs WebKit: see install_browsers in scripts/toolchain.sh").toBe(true);
  [site, homeDirectory] = [await new StaticServer().listen(), mkdtempSync(join(tmpdir(), "xenoboard-webkit-"))];
  const xvfbCommand = ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1500x1200x24 -nolisten tcp"];
  webkit = await WebDriverSession.launch(
    (port) => [...xvfbCommand, "WebKitWebDriver", "--host=127.0.0.1", `--port=${port}`],
    { "webkitgtk:browserOptions": { binary: browserPath, args: ["--automation", "--geometry=1280x1000"] } },
    {
      HOME: homeDirectory,
      TMPDIR: homeDirectory,
      GDK_BACKEND: "x11",
      // With a session bus, WebKit starts desktop services that outlive it.
      DBUS_SESSION_BUS_ADDRESS: "disabled:",
      // The concurrent JIT signals the page's thread, which on x86-64 can overwrite wasm locals. See
      // docs/architecture.md.
      JSC_useConcurrentJIT: "false",
    },
  );
});

test.afterAll(async () => {
  await webkit?.close();
  site?.close();
  if (homeDirectory) rmSync(homeDirectory, { recursive: true, maxRetries: 5 });
});

test("WebKit: a move by drag, and one by taps", async () => {
  await openGame("nuclear?seats=human,human");
  await webkit.clickOrDrag(getCellSelector("e2"), getCellSelector("e4"));
  await expect.poll(getMoves).toEqual(["e2-e4"]);
  await webkit.clickOrDrag(getCellSelector("g8"));
  await webkit.clickOrDrag(getCellSelector("f6"));
  await expect.poll(getMoves).toEqual(["e2-e4", "g8-f6"]);
  await webkit.findElement(`${getCellSelector("f6")}[aria-label*="Black knight"]`);
});

test("WebKit: a choice is made, and a bot replies", async () => {
  await openGame("superial?seats=human,bot2");
  await webkit.clickOrDrag(getCellSelector("a2"), getCellSelector("a3"));
  await webkit.clickButton("[data-choice=X]");
  await expect.poll(getMoves).toEqual(["a2-a3=X", expect.any(String)]);
});

test("WebKit: a planet shows for as long as its button is held, whatever had the focus", async () => {
  const isPlanetVisible = () => webkit.evaluateScript("/neptune/i.test(document.body.innerText)");
  const position = encodeURIComponent("planets=neptune,pluto cards=ring c3=1P f6=2P");
  await openGame(`alien-checkers?seats=human,human&position=${position}`);
  for (const focusSelector of ["input[name=move]", getCellSelector("e5")]) {
    await webkit.clickOrDrag(focusSelector);
    expect(await isPlanetVisible()).toBe(false);
    await webkit.pressPointer('[data-peek="1"]');
    await expect.poll(isPlanetVisible).toBe(true);
    await sleep(500);
    expect(await isPlanetVisible()).toBe(true);
    await webkit.releasePointer();
    await expect.poll(isPlanetVisible).toBe(false);
    await sleep(450);
  }
});

test("WebKit: a game is saved, and resumed after a reload and from My games", async () => {
  await openGame("nuclear?seats=human,human");
  await webkit.clickOrDrag(getCellSelector("b1"), getCellSelector("c3"));
  await expect.poll(getMoves).toEqual(["b1-c3"]);
  await webkit.sendCommand("/refresh", {});
  await expect.poll(getMoves).toEqual(["b1-c3"]);
  const gameRoute = await webkit.evaluateScript("location.hash");
  await webkit.navigateTo(`${site.url}#/saved`);
  await webkit.clickButton(`a[href$="${gameRoute}"]`);
  await expect.poll(getMoves).toEqual(["b1-c3"]);
  await webkit.clickOrDrag(getCellSelector("e7"), getCellSelector("e5"));
  await expect.poll(getMoves).toEqual(["b1-c3", "e7-e5"]);
});

test("WebKit: a dialog's height fits its content, and Escape closes it", async () => {
  await openGame("nuclear?seats=human,human");
  await webkit.clickButton(".toolbar > .control:last-of-type");
  await webkit.findElement("dialog[open] button");
  const { height, content, window } = await webkit.evaluateScript(`((dialog, range) => {
    range.selectNodeContents(dialog);
    const [height, content] = [dialog, range].map((node) => node.getBoundingClientRect().height);
    return { height, content, window: innerHeight };
  })(document.querySelector("dialog[open]"), new Range())`);
  expect(height).toBeLessThan(Math.min(content + 100, window * 0.8));
  const escapeActions = ["keyDown", "keyUp"].map((type) => ({ type, value: "\uE00C" }));
  await webkit.sendCommand("/actions", { actions: [{ type: "key", id: "keys", actions: escapeActions }] });
  await expect.poll(() => webkit.hasElement("dialog[open]")).toBe(false);
});

test("WebKit: a cross-origin embed is played through its API and by pointer", async () => {
  const hostServer = await new StaticServer().listen();
  hostServer.files["index.html"] = `<!doctype html><script src="${site.url}embed.js" defer></script>
    <script>receivedMoves = []; addEventListener("move", (event) => receivedMoves.push(event.detail.move))</script>
    <xeno-board game="nuclear" seats="human,human" style="width: 600px"></xeno-board>`;
  try {
    await webkit.navigateTo(hostServer.url.replace("127.0.0.1", "localhost"));
    await webkit.evaluateScript('document.querySelector("xeno-board").play("e2-e4")');
    await webkit.switchToEmbed();
    await webkit.findElement(`${getCellSelector("d7")}.movable`);
    await webkit.clickOrDrag(getCellSelector("d7"), getCellSelector("d5"));
    await webkit.switchToTopFrame();
    await expect.poll(() => webkit.evaluateScript("receivedMoves")).toEqual(["e2-e4", "d7-d5"]);
  } finally {
    hostServer.close();
  }
});

test("WebKit: analysis, the lab and the studio's preview work", async () => {
  for (const [route, readyExpression] of [
    ["analyse/superial", 'document.querySelector(".engine .engine-lines button")'],
    ["lab/superial?games=2&seats=bot3", 'document.querySelector("[data-report]")'],
    ["studio", 'document.querySelector(".preview-viewport iframe")?.contentDocument?.querySelector("#landing h1")'],
  ]) {
    await webkit.navigateTo(`${site.url}?${navigationCount++}#/${route}`);
    await webkit.waitUntil(`!!${readyExpression}`);
    expect(await webkit.hasElement("[role=alert]:not(:empty)"), route).toBe(false);
  }
});

test("WebKit: a game is played online against a peer in Chromium", async ({ browser }) => {
  const [relay, hostPeer] = [await new Relay().start(), await OnlinePeer.create(browser, site)];
  site.relays = [relay.url];
  try {
    await webkit.navigateTo(
      (await hostPeer.createInvite("Ana", "nuclear", { time: "10" })).replace("#", `?${navigationCount++}#`),
    );
    await webkit.findElement(".connect");
    await webkit.evaluateScript(`(document.querySelector("main input").value = "Ben") &&
      document.querySelector("main input").dispatchEvent(new Event("input", { bubbles: true }))`);
    await webkit.clickButton(".connect");
    await hostPeer.typeMoves("e2-e4");
    await webkit.findElement(".movable");
    await webkit.clickOrDrag(getCellSelector("e7"), getCellSelector("e5"));
    await hostPeer.expectMoves(["e2-e4", "e7-e5"]);
  } finally {
    await Promise.all([relay.stop(), hostPeer.page.context().close()]);
  }
});
