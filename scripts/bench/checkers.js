// English checkers against rapid-draughts: a match at equal time per move, and perft. Our rules decide legality.
import { DraughtsPlayer } from "rapid-draughts";
import { EnglishDraughts, EnglishDraughtsComputerFactory } from "rapid-draughts/english";
import { Probe, getCpuMillis, timeCall } from "./engine.js";
import {
  printHeading,
  getMedian,
  printRow,
  computeWilsonInterval,
  formatMedianAndRange,
  formatPassFail,
} from "./report.js";

const TARGET_SCORE = 0.85;
const TARGET_SPEEDUP = 30;
const GAME_COUNT = 20;
const OPENING_MOVE_COUNT = 4;
const PERFT_DEPTH = 9;
const PERFT_RUN_COUNT = 5;

const searchOpponentMove = EnglishDraughtsComputerFactory.alphaBeta({ maxDepth: 7 });
const { adapter } = EnglishDraughts.setup();

/** Our square names by rapid-draughts index, and its bitboard masks by our square name. */
const SQUARE_NAMES = Array.from({ length: 32 }, (_, square) => {
  const rank = square >> 2;
  return `${"hgfedcba"[2 * (square % 4) + 1 - (rank % 2)]}${rank + 1}`;
});
const SQUARE_BITS = new Map(
  SQUARE_NAMES.map((name, origin) => [name, adapter.toEngineMove({ origin, destination: 0, captures: [] }).origin]),
);

/** @param {Probe} probe */
function toOpponentGame(probe) {
  const board = { dark: 0, light: 0, king: 0 };
  for (const [, name, seat, kind] of probe.position().matchAll(/\b([a-h][1-8])=([12])([PK])/g)) {
    board[seat === "1" ? "dark" : "light"] += SQUARE_BITS.get(name);
    board.king += kind === "K" ? SQUARE_BITS.get(name) : 0;
  }
  return EnglishDraughts.setup({
    board,
    player: probe.seat_to_move() === 1 ? DraughtsPlayer.DARK : DraughtsPlayer.LIGHT,
  });
}

/**
 * Converts a rapid-draughts move to our token. It ends a king's chain before the origin square, so the token may be
 * longer.
 * @param {Probe} probe
 * @param {import("rapid-draughts").DraughtsMove1D} move
 */
function toMoveToken(probe, { origin, destination, captures }) {
  const token = probe.legal_moves().find((text) => {
    const path = text.match(/[a-h][1-8]/g);
    const getMidpoint = (pathIndex, axis) =>
      (path[pathIndex].charCodeAt(axis) + path[pathIndex + 1].charCodeAt(axis)) / 2;
    const jumpedSquares = captures.map(
      (_, pathIndex) =>
        path[pathIndex + 1] && String.fromCharCode(getMidpoint(pathIndex, 0), getMidpoint(pathIndex, 1)),
    );
    const hasSameEndpoints =
      path[0] === SQUARE_NAMES[origin] && path[Math.max(captures.length, 1)] === SQUARE_NAMES[destination];
    return hasSameEndpoints && captures.every((square) => jumpedSquares.includes(SQUARE_NAMES[square]));
  });
  if (!token)
    throw new Error(
      `rapid-draughts played ${SQUARE_NAMES[origin]} to ${SQUARE_NAMES[destination]} in ${probe.position()}`,
    );
  return token;
}

/** Accumulates one side's search time. */
class SearchTimer {
  totalMillis = 0;
  moveCount = 0;

  get meanMillis() {
    return this.totalMillis / this.moveCount;
  }

  /**
   * @template T
   * @param {() => T | Promise<T>} search
   */
  async timeSearch(search) {
    const startTime = getCpuMillis();
    const move = await search();
    this.totalMillis += getCpuMillis() - startTime;
    this.moveCount++;
    return move;
  }
}

/**
 * @param {Probe} probe
 * @param {SearchTimer} timer
 */
async function getOpponentMove(probe, timer) {
  const game = toOpponentGame(probe);
  // When every move is a forced loss, rapid-draughts selects none and throws a TypeError.
  const handleForcedLoss = (error) => (error instanceof TypeError ? game.moves[0] : Promise.reject(error));
  return toMoveToken(probe, await timer.timeSearch(() => searchOpponentMove(game).catch(handleForcedLoss)));
}

/** @param {number} pairIndex */
function playOpening(pairIndex) {
  const probe = new Probe("alien-checkers", "cards=off");
  for (let move = 0; move < OPENING_MOVE_COUNT; move++)
    probe.play(probe.plan(2, pairIndex * OPENING_MOVE_COUNT + move, getCpuMillis));
  return probe;
}

/** Warms up the JIT for both engines, and returns a timer with a first estimate of the opponent's time per move. */
async function warmUp() {
  const [probe, coldTimer, warmTimer] = [playOpening(GAME_COUNT), new SearchTimer(), new SearchTimer()];
  for (let move = 0; move < 30 && probe.seat_to_move(); move++) {
    probe.plan_timed(10, move, getCpuMillis);
    probe.play(await getOpponentMove(probe, move < 10 ? coldTimer : warmTimer));
  }
  return warmTimer;
}

async function runMatch() {
  const [opponentTimer, ownTimer, results] = [await warmUp(), new SearchTimer(), []];
  while (results.length < GAME_COUNT) {
    const [probe, seat] = [playOpening(results.length >> 1), 1 + (results.length % 2)];
    const getOwnMove = () =>
      ownTimer.timeSearch(() =>
        probe.plan_timed(Math.floor(opponentTimer.meanMillis), ownTimer.moveCount, getCpuMillis),
      );
    while (probe.seat_to_move())
      probe.play(await (probe.seat_to_move() === seat ? getOwnMove() : getOpponentMove(probe, opponentTimer)));
    results.push(probe.winner() ? Number(probe.winner() === seat) : 0.5);
    console.error(
      `game ${results.length}: ${results.at(-1)}, at ${ownTimer.meanMillis.toFixed(0)} ms a move against ${opponentTimer.meanMillis.toFixed(0)}`,
    );
  }
  const { score, low, high } = computeWilsonInterval(
    results.reduce((sum, points) => sum + points, 0),
    GAME_COUNT,
  );
  const resultCounts = [1, 0.5, 0].map((points) => results.filter((result) => result === points).length);
  printHeading("Against rapid-draughts at depth 7", [
    "score",
    "95% interval",
    "won, drawn, lost",
    "ms a move",
    "bar",
    "holds",
  ]);
  const [interval, meanTimes] = [
    `${(100 * low).toFixed(0)}–${(100 * high).toFixed(0)}`,
    `${ownTimer.meanMillis.toFixed(1)} v ${opponentTimer.meanMillis.toFixed(1)}`,
  ];
  printRow(
    `${(100 * score).toFixed(1)}%`,
    interval,
    resultCounts.join(", "),
    meanTimes,
    `${100 * TARGET_SCORE}%`,
    formatPassFail(score >= TARGET_SCORE),
  );
}

/**
 * Uses bulk counting at depth 1, as our perft does.
 * @param {import("rapid-draughts/english").EnglishDraughtsEngine} engine
 * @param {number} depth
 * @returns {number}
 */
function runOpponentPerft(engine, depth) {
  if (depth === 1) return engine.moves.length;
  let total = 0;
  for (const move of engine.moves) {
    const child = engine.clone();
    child.move(move);
    total += runOpponentPerft(child, depth - 1);
  }
  return total;
}

function comparePerft() {
  const probe = new Probe("alien-checkers", "cards=off limits=off");
  const runOnce = () => {
    const [leafCount, ownMs] = timeCall(() => probe.perft(PERFT_DEPTH));
    const [opponentLeafCount, opponentMs] = timeCall(() =>
      runOpponentPerft(EnglishDraughts.setup().engine, PERFT_DEPTH),
    );
    if (leafCount !== opponentLeafCount) throw new Error(`${leafCount} leaves against ${opponentLeafCount}`);
    return { leafCount, ownMs, opponentMs };
  };
  const [{ leafCount }, ...runs] = Array.from({ length: 1 + PERFT_RUN_COUNT }, runOnce);
  const speedups = runs.map(({ ownMs, opponentMs }) => opponentMs / ownMs);
  printHeading(`Checkers perft ${PERFT_DEPTH} in wasm`, [
    "leaves",
    "ours, ms",
    "rapid-draughts, ms",
    "times faster",
    "bar",
    "holds",
  ]);
  const times = ["ownMs", "opponentMs"].map((key) =>
    formatMedianAndRange(
      runs.map((run) => run[key]),
      0,
    ),
  );
  printRow(
    leafCount,
    ...times,
    formatMedianAndRange(speedups, 1),
    TARGET_SPEEDUP,
    formatPassFail(getMedian(speedups) >= TARGET_SPEEDUP),
  );
}

comparePerft();
await runMatch();
