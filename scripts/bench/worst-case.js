// Worst-case latency and memory use of the wasm engine.
import { Probe, getCpuMillis, getPeakMegabytes, listPresets, samplePositions, timeCall } from "./engine.js";
import { printHeading, printRow, formatPassFail } from "./report.js";

const SHORT_SEARCH_MS = 20;
const LEVEL_5_MS = 2000;
const MAX_OVERRUN_RATIO = 1.2;
const MAX_LOW_LEVEL_TURN_MS = 300;
const MAX_MEGABYTES = 64;
const LOW_LEVEL_DECISION_COUNT = 40;

/**
 * Returns a position of slashers with alternate files mostly empty, which gives the longest capture chains.
 * @param {number} size
 * @param {number} playerCount
 */
function buildDensePosition(size, playerCount) {
  const cubes = [];
  for (let square = 0; square < size * size; square++) {
    const [file, rank] = [square % size, Math.floor(square / size)];
    const isLandingSquare = file % 2 === 0 && square % 7 !== 0;
    if (!isLandingSquare)
      cubes.push(`${"abcdefghijkl"[file]}${rank + 1}=${1 + ((file * 3 + rank * 5 + (square >> 2)) % playerCount)}X`);
  }
  return cubes.join(" ");
}

const SUMO_OPTIONS = "weak-guard=on power-sting=on loose-wall=on double-moves=on";
/** @type {{ name: string, game: string, options: string, position?: string, stride: number }[]} */
const WORST_CASES = [
  {
    name: "Superial, dense 10×10",
    game: "superial",
    options: "size=10",
    position: buildDensePosition(10, 2),
    stride: 1,
  },
  {
    name: "Superial, dense 12×12, six seats",
    game: "superial",
    options: "players=6",
    position: buildDensePosition(12, 6),
    stride: 1,
  },
  { name: "Colonization, twelve seats", game: "colonization", options: "players=12", stride: 29 },
  { name: "Sandkings, double moves", game: "sandkings", options: "double-moves=on", stride: 1 },
  { name: "Sandkings, all variations, four seats", game: "sandkings", options: `players=4 ${SUMO_OPTIONS}`, stride: 1 },
];

/** @param {{ game: string, options: string, position?: string }} config */
const createProbe = ({ game, options, position }) => new Probe(game, options, position);

/**
 * Returns the longest total search time of one seat's turn, in self-play at `level`.
 * @param {Probe} probe
 * @param {number} level
 */
function measureLongestTurn(probe, level) {
  let [longestMs, turnMs] = [0, 0];
  for (let decision = 0; decision < LOW_LEVEL_DECISION_COUNT && probe.seat_to_move(); decision++) {
    const [seat, [plan, millis]] = [probe.seat_to_move(), timeCall(() => probe.plan(level, decision, getCpuMillis))];
    probe.play(plan);
    longestMs = Math.max(longestMs, turnMs + millis);
    turnMs = probe.seat_to_move() === seat ? turnMs + millis : 0;
  }
  return longestMs;
}

printHeading("The longest turn of levels 1–3, in ms", ["tables", "level 1", "level 2", "level 3", "bar", "holds"]);
for (const [name, configs] of [
  ["Every preset", listPresets()],
  ...WORST_CASES.map((config) => [config.name, [config]]),
]) {
  const longestMs = [1, 2, 3].map((level) =>
    Math.max(...configs.map((config) => measureLongestTurn(createProbe(config), level))),
  );
  printRow(
    name,
    ...longestMs.map(Math.round),
    MAX_LOW_LEVEL_TURN_MS,
    formatPassFail(Math.max(...longestMs) < MAX_LOW_LEVEL_TURN_MS),
  );
}

printHeading("The longest search, in ms", [
  "table",
  "positions",
  `given ${SHORT_SEARCH_MS} ms`,
  `level 5, given ${LEVEL_5_MS}`,
  "bar",
  "holds",
]);
for (const config of WORST_CASES) {
  const [shortTimes, longTimes] = [[], []];
  for (const probe of samplePositions(createProbe(config), { count: 20, stride: config.stride })) {
    if (shortTimes.length % 10 === 0) longTimes.push(timeCall(() => probe.plan(5, 1, getCpuMillis))[1]);
    shortTimes.push(timeCall(() => probe.plan_timed(SHORT_SEARCH_MS, 1, getCpuMillis))[1]);
  }
  const [shortMs, longMs] = [Math.max(...shortTimes), Math.max(...longTimes)];
  const meetsTarget = Math.max(shortMs / SHORT_SEARCH_MS, longMs / LEVEL_5_MS) <= MAX_OVERRUN_RATIO;
  printRow(
    config.name,
    `${shortTimes.length} and ${longTimes.length}`,
    shortMs.toFixed(1),
    longMs.toFixed(0),
    "20% over",
    formatPassFail(meetsTarget),
  );
}

// The fastest search has the largest transposition table.
createProbe({ game: "martian", options: "" }).plan(5, 1, getCpuMillis);
printHeading("Memory", ["peak after all of these, MB", "bar", "holds"]);
printRow(getPeakMegabytes().toFixed(1), MAX_MEGABYTES, formatPassFail(getPeakMegabytes() < MAX_MEGABYTES));
