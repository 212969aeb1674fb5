// Latency of the analysis board: ./run bench analysis
import { chromium } from "@playwright/test";
import { Chess } from "chess.js";
import { launchOptions } from "../../tests/support/browser.js";
import { StaticServer } from "../../tests/support/static-server.js";
import { gameIds } from "../../tests/support/games.js";
import { printLatencyRow } from "./report.js";

const MOVE_COUNT = 8;
const STEP_COUNT = 200;
const TARGET_MS = 500;

/**
 * Plays the engine's best move and any chance outcome after it. Returns the ms from the last click until a line is
 * painted.
 */
async function timeFirstLine() {
  const getFirstLine = () => document.querySelector(".engine .engine-lines button");
  const previousLine = getFirstLine();
  let startTime = performance.now();
  previousLine?.click();
  do {
    await new Promise(requestAnimationFrame);
    const chanceButton = !getFirstLine() && document.querySelector(".candidate-moves button");
    if (chanceButton) {
      startTime = performance.now();
      chanceButton.click();
    }
  } while (!getFirstLine() || getFirstLine() === previousLine);
  return performance.now() - startTime;
}

/** Returns the ms from each forward step until it is painted. */
async function timeSteps(stepCount) {
  const times = [];
  for (let step = 0; step < stepCount; step++) {
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    const startTime = performance.now();
    document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "]", bubbles: true }));
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    times.push(performance.now() - startTime);
  }
  return times;
}

/** Returns a chess record of STEP_COUNT moves, each with a commented variation of `variationLength` moves. */
function buildTreeRecord(variationLength) {
  const formatToken = ({ from, to }) => `${from}-${to}`;
  const playQuietMove = (game, turn) => {
    const moves = game.moves().filter((move) => !/[x+#=O]/.test(move));
    return moves.length > 0 && formatToken(game.move(moves[(turn * 7919) % moves.length]));
  };
  const [game, tokens] = [new Chess(), []];
  for (let move = 0; move < STEP_COUNT; move++) {
    const variationGame = new Chess(game.fen());
    tokens.push(playQuietMove(game, move));
    const line = Array.from({ length: variationLength }, (_, turn) =>
      playQuietMove(variationGame, move + turn + 1),
    ).filter(Boolean);
    if (line.length > 0) tokens.push(`(${line.join(" ")} {A note})`);
  }
  return `[Game "nuclear"] [Options "pawns=inert limits=off"]\n${tokens.join(" ")} !`;
}

const site = await new StaticServer().listen();
const browser = await chromium.launch(launchOptions);
try {
  console.log(
    `\n## Analysis\n\n| first line (bar: ${TARGET_MS} ms) | median, ms | 90th percentile | slowest |\n|---|---|---|---|`,
  );
  for (const game of gameIds) {
    const [page, times] = [await browser.newPage(), []];
    await page.goto(`${site.url}#/analyse/${game}`);
    await page.evaluate(timeFirstLine);
    for (let move = 0; move < MOVE_COUNT; move++) {
      // Every other move interrupts a long search, which restarts the worker.
      await page.waitForTimeout((move % 2) * 200);
      times.push(await page.evaluate(timeFirstLine));
    }
    printLatencyRow(game, times);
    await page.close();
  }
  console.log("\n| a step, in a tree of | median, ms | 90th percentile | slowest |\n|---|---|---|---|");
  for (const variationLength of [1, 25]) {
    const page = await browser.newPage();
    const text = buildTreeRecord(variationLength);
    await page.goto(`${site.url}#/import`);
    await page.getByRole("textbox").fill(text);
    for (const name of ["Import", "Analyse"]) await page.getByRole("button", { name, exact: true }).click();
    await page.locator(".tree").waitFor();
    await page.keyboard.press("{");
    printLatencyRow(`${text.match(/\w\d-\w\d/g).length} moves`, await page.evaluate(timeSteps, STEP_COUNT));
    await page.close();
  }
} finally {
  await browser.close();
  site.close();
}
