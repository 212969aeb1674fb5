// Loads the engine's wasm as `./run bench` builds it, and provides a CPU-time clock.
import { readFile } from "node:fs/promises";
import initWasm, { Probe, list_presets } from "../../target/probe/xenoboard-engine.js";

const bytes = await readFile(new URL("../../target/probe/xenoboard-engine_bg.wasm", import.meta.url));
const { memory } = await initWasm({ module_or_path: bytes });

export { Probe };

/** @returns {{ game: string, options: string }[]} */
export function listPresets() {
  return list_presets().map((line) => {
    const [game, ...options] = line.split(" ");
    return { game, options: options.join(" ") };
  });
}

/** The current size of the engine's memory is its peak, because wasm memory never shrinks. */
export const getPeakMegabytes = () => memory.buffer.byteLength / 1e6;

/** Returns process CPU time, so that load on the machine biases neither side of a comparison. */
export function getCpuMillis() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/**
 * @template T
 * @param {() => T} callback
 * @returns {[T, number]} The result, and the CPU time in milliseconds.
 */
export function timeCall(callback) {
  const startTime = getCpuMillis();
  return [callback(), getCpuMillis() - startTime];
}

/**
 * Plays level 2 against itself, and yields `count` positions, one every `stride` decisions.
 * @param {Probe} probe
 * @param {{ count: number, stride: number }} sample
 * @returns {Generator<Probe>}
 */
export function* samplePositions(probe, { count, stride }) {
  for (let decision = 0; decision < count * stride && probe.seat_to_move(); decision++) {
    if (decision % stride === 0) yield probe;
    probe.play(probe.plan(2, decision, getCpuMillis));
  }
}
