// The download budget, measured from the browser's actual requests.
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { gameIds } from "../../support/games.js";
import { expect, test } from "../../support/game-page.js";

const KB = 1024;
const BOARD_BUDGET = 310 * KB;
const ENGINE_BUDGET = 480 * KB;

const sumGzippedBytes = (files) =>
  [...files].reduce((sum, file) => sum + gzipSync(readFileSync(`dist/${file}`), { level: 9 }).length, 0);

for (const game of gameIds) {
  test(`${game} is playable within the download budget`, async ({ gamePage, page, context, baseURL }) => {
    const files = new Set();
    context.on("request", (request) => files.add(request.url().slice(baseURL.length).split(/[?#]/)[0] || "index.html"));
    await gamePage.openGame(game);
    await page.waitForLoadState("networkidle");
    // Fonts do not block the board, as home.spec.js verifies.
    const boardBytes = sumGzippedBytes([...files].filter((file) => !file.endsWith(".woff2")));
    await gamePage.openGame(game, { seats: "bot1,bot1" });
    await expect.poll(() => [...files].filter((file) => file.startsWith("parts/"))).toHaveLength(2);
    const totalBytes = sumGzippedBytes(files);
    console.log(
      `${game}: ${Math.ceil(boardBytes / KB)} KB to a playable board, ${Math.ceil(totalBytes / KB)} KB with the engine`,
    );
    expect(boardBytes).toBeLessThanOrEqual(BOARD_BUDGET);
    expect(totalBytes).toBeLessThanOrEqual(ENGINE_BUDGET);
  });
}
