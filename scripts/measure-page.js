// Measures the built site in Chromium, for docs/performance.md: node scripts/measure-page.js
import { spawn } from "node:child_process";
import { chromium } from "@playwright/test";
import { launchOptions } from "../tests/support/browser.js";
import { GamePage } from "../tests/support/game-page.js";

const PORT = 4190;
const CPU_THROTTLING_RATE = 4;
const DRAG_FRAME_COUNT = 240;
const LONG_GAME_MOVE_COUNT = 2000;
const SAVED_GAME_COUNT = 5000;
const LINK_MOVE_COUNT = 100_000;

/** Returns a 16×16 position with twelve seats of eight pieces each. */
function buildDensePosition() {
  const pieces = [];
  for (let seat = 0; seat < 12; seat++) {
    for (let piece = 0; piece < 8; piece++) {
      const [file, rank] = [(seat % 4) * 4 + (piece % 3), Math.floor(seat / 4) * 5 + Math.floor(piece / 3)];
      pieces.push(`${"abcdefghijklmnop"[file]}${rank + 1}=${seat + 1}${piece ? "C" : "P"}`);
    }
  }
  return pieces.join(" ");
}

/** @param {GamePage} gamePage */
async function measureDrag(gamePage) {
  const { page } = gamePage;
  await gamePage.openGame("colonization", {
    players: "12",
    seats: Array(12).fill("human").join(),
    position: buildDensePosition(),
  });
  await (
    await page.context().newCDPSession(page)
  ).send("Emulation.setCPUThrottlingRate", { rate: CPU_THROTTLING_RATE });
  await gamePage.dragPointer("c2", "h8", { release: false });
  const frameDurations = await page.evaluate(async (frameCount) => {
    const board = document.querySelector(".board");
    const { x, y, width, height } = board.getBoundingClientRect();
    const timestamps = [];
    for (let frame = 0; frame <= frameCount; frame++) {
      timestamps.push(await new Promise(requestAnimationFrame));
      const [clientX, clientY] = [
        x + width * (0.5 + 0.4 * Math.cos(frame / 20)),
        y + height * (0.5 + 0.4 * Math.sin(frame / 20)),
      ];
      board.dispatchEvent(new PointerEvent("pointermove", { pointerId: 1, clientX, clientY }));
    }
    return timestamps.slice(1).map((time, index) => time - timestamps[index]);
  }, DRAG_FRAME_COUNT);
  const frameRate = (1000 * frameDurations.length) / frameDurations.reduce((sum, duration) => sum + duration);
  console.log(
    `drag at ${CPU_THROTTLING_RATE}× slowdown: ${frameRate.toFixed(1)} frames a second, longest frame ${Math.max(...frameDurations).toFixed(0)} ms`,
  );
}

/** @param {GamePage} gamePage */
async function measureLongGame(gamePage) {
  const { page } = gamePage;
  const cdpSession = await page.context().newCDPSession(page);
  await cdpSession.send("Performance.enable");
  await page.addInitScript(() => {
    const instantiate = WebAssembly.instantiate;
    WebAssembly.instantiate = (bytes, imports) => {
      window.memory ??= imports?.main?.m0;
      return instantiate(bytes, imports);
    };
  });
  await gamePage.openGame("superial", { players: "6", limits: "off", seats: Array(6).fill("bot1").join() });
  let previousThreadTime = 0;
  for (
    let moveCount = LONG_GAME_MOVE_COUNT / 4;
    moveCount <= LONG_GAME_MOVE_COUNT;
    moveCount += LONG_GAME_MOVE_COUNT / 4
  ) {
    await page.waitForFunction(
      (count) => document.querySelector(".moves li:last-child button")?.dataset.after >= count,
      moveCount,
      {
        polling: 250,
        timeout: 0,
      },
    );
    await cdpSession.send("HeapProfiler.collectGarbage");
    const metrics = Object.fromEntries(
      (await cdpSession.send("Performance.getMetrics")).metrics.map(({ name, value }) => [name, value]),
    );
    const [heapMegabytes, wasmMegabytes] = [
      metrics.JSHeapUsedSize,
      await page.evaluate(() => window.memory.buffer.byteLength),
    ].map((bytes) => (bytes / 2 ** 20).toFixed(1));
    console.log(
      `after ${moveCount} moves: ${(((metrics.ThreadTime - previousThreadTime) * 4000) / LONG_GAME_MOVE_COUNT).toFixed(1)} ms of page work a move, heap ${heapMegabytes} MB, wasm ${wasmMegabytes} MB`,
    );
    previousThreadTime = metrics.ThreadTime;
  }
}

/** Formats the time from evaluating `script` until `selector` is painted, and the longest task in that interval. */
const timeUntilRendered = (page, script, selector) =>
  page.evaluate(
    async ([script, selector]) => {
      let longestTaskMs = 0;
      const startTime = performance.now();
      (0, eval)(script);
      do {
        const taskStart = performance.now();
        await new Promise((resolve) => setTimeout(resolve));
        longestTaskMs = Math.max(longestTaskMs, performance.now() - taskStart);
      } while (!document.querySelector(selector));
      await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
      return `${Math.round(performance.now() - startTime)} ms, and blocks the main thread for at most ${Math.round(longestTaskMs)} ms`;
    },
    [script, selector],
  );

/** @param {GamePage} gamePage */
async function measureLibrary(gamePage) {
  const { page } = gamePage;
  await gamePage.openGame("superial", { seats: "bot1,bot1" });
  await page.waitForFunction(() => document.querySelector("[data-after='40'], [data-result]"));
  await page.goto("?#/");
  await page.evaluate((count) => {
    const [key, text] = Object.entries(localStorage).find(([key]) => key.includes(":game:"));
    for (let copyIndex = 1; copyIndex < count; copyIndex++)
      localStorage[`${key}x${copyIndex}`] = text.replace(/Time "\d+/, `Time "${(copyIndex * 7919) % count}`);
  }, SAVED_GAME_COUNT);
  await page.reload();
  await page.locator(".home").waitFor();
  console.log(
    `My games, with ${SAVED_GAME_COUNT}: opens in ${await timeUntilRendered(page, 'location.hash = "#/saved"', ".library li")}`,
  );
  console.log(
    `Delete: ${await timeUntilRendered(page, 'document.querySelector(".library li button").click()', ".status-message button")}`,
  );
}

/** @param {GamePage} gamePage */
async function measureLongLink(gamePage) {
  const { page } = gamePage;
  await page.goto("#/import");
  const buffer = Buffer.from("Nf3 Nf6 Ng1 Ng8\n".repeat(LINK_MOVE_COUNT / 4));
  await page.getByLabel("Choose a file").setInputFiles({ name: "long.pgn", mimeType: "text/plain", buffer });
  await gamePage.selectMenuItem("Share");
  const shareUrl = await page.getByLabel(/whole game/).inputValue();
  await page.goto("?#/");
  await page.evaluate(() => localStorage.clear());
  await page.locator(".home").waitFor();
  console.log(
    `a link of ${LINK_MOVE_COUNT} moves: opens in ${await timeUntilRendered(page, `location.hash = "#${shareUrl.split("#")[1]}"`, "[data-move]")}`,
  );
}

/** The keys are the command-line arguments. */
const MEASUREMENTS = {
  drag: measureDrag,
  library: measureLibrary,
  longLink: measureLongLink,
  longGame: measureLongGame,
};

const server = spawn("node", ["tests/support/serve.js", String(PORT)]);
const browser = await chromium.launch(launchOptions);
try {
  for (const [name, measure] of Object.entries(MEASUREMENTS)) {
    if (![name, undefined].includes(process.argv[2])) continue;
    const page = await browser.newPage({
      baseURL: `http://127.0.0.1:${PORT}/some/where/`,
      viewport: { width: 390, height: 844 },
      reducedMotion: "reduce",
      serviceWorkers: "block",
    });
    await measure(new GamePage(page));
    await page.close();
  }
} finally {
  await browser.close();
  server.kill();
}
