// Takes screenshots of the home page, and of every game in mid-play and at its end, in both themes.
// After `./run test`: node scripts/screenshots.js [WIDTHxHEIGHT] [GAME…]. They go to target/screenshots/.
import { chromium } from "@playwright/test";
import { games, start } from "../target/api/node.js";
import { launchOptions } from "../tests/support/browser.js";
import { StaticServer } from "../tests/support/static-server.js";

const [size = "1440x900", ...selectedGameIds] = process.argv.slice(2);
const [width, height] = size.split("x").map(Number);
const SEED = 3;
/** The fraction of the human seat's turns after which the mid-game screenshot is taken. */
const MIDGAME_FRACTION = 0.4;

/** Plays one game between bots, and returns its middle and end in the save format of docs/saving.md. */
function playBotGame({ id, presets }) {
  const game = start(id, { options: presets[0].options, seed: SEED });
  const seats = ["human", ...Array(game.seats - 1).fill("bot1")];
  const serializeGame = () =>
    `[Save "1"]\n[Seats "${seats}"]\n[Length "${game.view().moves.length}"]\n${game.record()}`;
  const humanTurnSaves = [];
  for (let seed = SEED, previousSeat = null; !game.result; seed++) {
    if (game.turn === 1 && game.turn !== previousSeat) humanTurnSaves.push(serializeGame());
    previousSeat = game.turn;
    game.play(game.botMove({ level: game.turn === 1 ? 2 : 1, seed }));
  }
  return { middle: humanTurnSaves[Math.floor(humanTurnSaves.length * MIDGAME_FRACTION)], end: serializeGame() };
}

const site = await new StaticServer().listen();
const browser = await chromium.launch(launchOptions);
const page = await browser.newPage({
  baseURL: site.url,
  viewport: { width, height },
  reducedMotion: "reduce",
  serviceWorkers: "block",
});

async function captureScreenshots(name, route, fullPage = false) {
  await page.goto(`?${name}${route}`, { waitUntil: "networkidle" });
  for (const colorScheme of ["dark", "light"]) {
    await page.emulateMedia({ colorScheme });
    await page.screenshot({
      path: `target/screenshots/${size}/${name}-${colorScheme}.png`,
      fullPage,
      animations: "disabled",
    });
  }
}

try {
  await captureScreenshots("front", "#/", true);
  for (const game of games().filter(({ id }) => selectedGameIds.length === 0 || selectedGameIds.includes(id))) {
    for (const [phase, savedGame] of Object.entries(playBotGame(game))) {
      await page.evaluate(
        ([key, savedGame]) => localStorage.setItem(key, savedGame),
        [`xenoboard:${site.basePaths[0]}:game:${phase}`, savedGame],
      );
      await captureScreenshots(`${game.id}-${phase}`, `#/game/${game.id}/${phase}`);
    }
  }
} finally {
  await browser.close();
  site.close();
}
