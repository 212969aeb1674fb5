// Plays a game in Firefox, through an embed on another origin, and then opens the site offline.
// After `./run build`, with firefox and geckodriver on PATH: node scripts/firefox.js [SCREENSHOT.png]
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { StaticServer } from "../tests/support/static-server.js";
import { WebDriverSession } from "../tests/support/webdriver.js";

/**
 * Clicks a random cell that matches `selector`. Returns whether any matched.
 * @param {WebDriverSession} firefox
 * @param {string} selector
 */
async function clickRandomCell(firefox, selector) {
  const cells = await firefox.evaluateScript(
    `[...document.querySelectorAll("${selector}")].map((cell) => cell.dataset.cell)`,
  );
  if (cells.length) await firefox.clickOrDrag(`[data-cell=${cells[Math.floor(Math.random() * cells.length)]}]`);
  return cells.length > 0;
}

/**
 * @param {WebDriverSession} firefox
 * @param {StaticServer} site
 * @param {StaticServer} hostServer
 */
async function runSmokeTest(firefox, site, hostServer) {
  hostServer.files["index.html"] = `<!doctype html><script src="${site.url}embed.js" defer></script>
    <script>addEventListener("gameover", (event) => (window.gameResult = event.detail))</script>
    <xeno-board game="superial" seats="human,bot3"></xeno-board>`;
  await firefox.navigateTo(hostServer.url.replace("127.0.0.1", "localhost"));
  await firefox.switchToEmbed();
  await firefox.findElement(".movable");
  await firefox.clickOrDrag("[data-cell=a2]", "[data-cell=a3]");
  await firefox.clickButton("[data-choice=X]");
  await firefox.findElement('[data-move="a2-a3=X"]');
  // The rest is played by clicking at random.
  while (await firefox.findElement("[data-result], .movable, .cells .target, [data-choice]")) {
    if (await firefox.hasElement("[data-result]")) break;
    if (await clickRandomCell(firefox, ".cells .target")) continue;
    if (await firefox.hasElement("[data-choice]")) await firefox.clickButton("[data-choice]");
    else await clickRandomCell(firefox, ".movable");
  }
  const moveCount = await firefox.evaluateScript('document.querySelectorAll("[data-move]").length');
  console.log(
    `${moveCount} moves. ${await firefox.evaluateScript('document.querySelector("[data-result]").textContent')}`,
  );
  await firefox.switchToTopFrame();
  assert.ok((await firefox.waitUntil("window.gameResult")).reason);
  if (process.argv[2]) writeFileSync(process.argv[2], await firefox.sendCommand("/screenshot"), "base64");

  await firefox.navigateTo(site.url);
  await firefox.waitUntil("!!navigator.serviceWorker.controller");
  site.isOffline = true;
  await firefox.navigateTo(`${site.url}index.html#/play/nuclear?seats=bot1,human`);
  await firefox.findElement("[data-move]");
  console.log("Offline, a bot moved.");
}

// By default, SIGINT skips the exit handler that kills the driver.
process.once("SIGINT", () => process.exit(130));
const options = { args: ["-headless", "--width=1100", "--height=900"], prefs: { "ui.prefersReducedMotion": 1 } };
const buildDriverCommand = (port) => ["geckodriver", "--host=127.0.0.1", `--port=${port}`, "--websocket-port=0"];
const firefox = await WebDriverSession.launch(buildDriverCommand, { "moz:firefoxOptions": options });
console.log(`Firefox ${firefox.version}`);
const [site, hostServer] = await Promise.all([new StaticServer().listen(), new StaticServer().listen()]);
try {
  await runSmokeTest(firefox, site, hostServer);
} finally {
  await firefox.close();
  site.close();
  hostServer.close();
}
