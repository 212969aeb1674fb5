// The "xenoboard/init" entry point for a browser, a worker or a bundle.
import { loadWasm } from "./engine.js";

/** @param {import("./init.js").Source} [source] */
export async function init(source) {
  if (source === undefined && !import.meta.url)
    throw new Error("this bundle does not know where Xenoboard's wasm is: give init() its address or its bytes");
  return loadWasm(source ?? new URL("xenoboard-engine_bg.wasm", import.meta.url));
}

export * from "./game.js";
