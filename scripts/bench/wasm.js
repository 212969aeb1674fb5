// Runs the same level 4 searches in wasm and natively. Their node counts must be equal.
import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { Probe, listPresets, samplePositions, timeCall } from "./engine.js";
import { printHeading, getMedian, printRow, formatMedianAndRange, formatPassFail } from "./report.js";

const TARGET_PERCENT = 75;
const RUN_COUNT = 3;
const SAMPLING = { count: 5, stride: 4 };
const NATIVE_BENCH_PATH = fileURLToPath(new URL("../../target/release/xenoboard-bench", import.meta.url));

/** @param {{ game: string, options: string }} config */
function measureSearchSpeed({ game, options }) {
  const records = [];
  let [nodes, millis] = [0, 0];
  for (const probe of samplePositions(new Probe(game, options), SAMPLING)) {
    const [searchedNodes, elapsedMs] = timeCall(() => probe.count_search_nodes(4, 1));
    [nodes, millis] = [nodes + searchedNodes, millis + elapsedMs];
    records.push(probe.record());
  }
  const native = JSON.parse(
    execFileSync(NATIVE_BENCH_PATH, ["nodes"], { input: JSON.stringify(records), encoding: "utf8" }),
  );
  if (native.nodes !== nodes) throw new Error(`${game}: ${nodes} nodes in wasm, and ${native.nodes} natively`);
  return { wasm: nodes / millis / 1000, native: nodes / native.millis / 1000 };
}

const firstPresets = listPresets().filter(({ game }, index, allPresets) => allPresets[index - 1]?.game !== game);
printHeading("Search speed, in millions of nodes a second", [
  "game",
  "native",
  "wasm",
  "wasm's share, %",
  "bar",
  "holds",
]);
for (const config of [...firstPresets, { game: "alien-checkers", options: "cards=off" }]) {
  // The first run is discarded as JIT warm-up.
  const [, ...runs] = Array.from({ length: 1 + RUN_COUNT }, () => measureSearchSpeed(config));
  const speeds = ["native", "wasm"].map((build) => getMedian(runs.map((run) => run[build])).toFixed(1));
  const percentages = runs.map(({ wasm, native }) => (100 * wasm) / native);
  printRow(
    `${config.game} ${config.options}`.trim(),
    ...speeds,
    formatMedianAndRange(percentages, 0),
    TARGET_PERCENT,
    formatPassFail(getMedian(percentages) >= TARGET_PERCENT),
  );
}
