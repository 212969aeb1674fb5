// Latency from a move to its display on the remote peer, through a relay on 127.0.0.1: ./run bench online
import { chromium } from "@playwright/test";
import { launchOptions } from "../../tests/support/browser.js";
import { StaticServer } from "../../tests/support/static-server.js";
import { OnlinePeer } from "../../tests/support/online-peer.js";
import { Relay } from "../../tests/support/relay.js";
import { getQuantile, printLatencyRow } from "./report.js";

const MOVE_COUNT = 60;
const TARGET_MS = 250;

/**
 * Sets `pressedAt` to the time of the next keydown, and `shownAt` to a promise of the time when the next move is
 * painted.
 */
function recordTimestamps() {
  const countMoves = () => document.querySelectorAll("[data-move]").length;
  const initialCount = countMoves();
  addEventListener("keydown", () => (window.pressedAt = Date.now()), { capture: true, once: true });
  window.shownAt = new Promise((resolve) => {
    const checkForMove = () =>
      countMoves() > initialCount ? resolve(Date.now()) : requestAnimationFrame(checkForMove);
    checkForMove();
  });
}

const relay = await new Relay().start();
const site = await Object.assign(new StaticServer(), { relays: [relay.url] }).listen();
const browser = await chromium.launch(launchOptions);
try {
  const peers = [await OnlinePeer.create(browser, site), await OnlinePeer.create(browser, site)];
  await peers[1].joinRoom("Ben", await peers[0].createInvite("Ana", "nuclear", { pawns: "inert", time: "30+20" }));
  const [localLatencies, remoteLatencies] = [[], []];
  for (let move = 0; move < MOVE_COUNT; move++) {
    const [activePeer, remotePeer] = [peers[move % 2], peers[1 - (move % 2)]];
    await activePeer.page.waitForFunction(() => document.title.includes("Your turn"));
    await Promise.all(peers.map(({ page }) => page.evaluate(recordTimestamps)));
    await activePeer.playBotMove(2, move);
    const [localShownAt, remoteShownAt] = await Promise.all(
      [activePeer, remotePeer].map(({ page }) => page.evaluate("shownAt")),
    );
    const pressedAt = await activePeer.page.evaluate("pressedAt");
    localLatencies.push(localShownAt - pressedAt);
    remoteLatencies.push(remoteShownAt - pressedAt);
    if ((await activePeer.loadSavedGame()).result) break;
  }
  console.log(
    `\n## A move online\n\n| ${localLatencies.length} moves, shown on | median, ms | 90th percentile | slowest |\n|---|---|---|---|`,
  );
  for (const [name, times] of Object.entries({
    "the mover's screen": localLatencies,
    "the friend's screen": remoteLatencies,
  }))
    printLatencyRow(name, times);
  console.log(
    `\nThe friend's is ${(getQuantile(remoteLatencies, 0.5) / getQuantile(localLatencies, 0.5)).toFixed(1)} times the mover's, and its bar is ${TARGET_MS} ms.`,
  );
} finally {
  await browser.close();
  await relay.stop();
  site.close();
}
