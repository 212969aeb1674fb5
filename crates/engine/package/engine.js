// Loads the wasm, once, whichever entry points are imported.
import instantiate, { initSync } from "./xenoboard-engine.js";

let isLoaded = false;

/** @param {import("./init.js").Source} source */
export async function loadWasm(source) {
  try {
    await instantiate({ module_or_path: source });
  } catch (cause) {
    throw new Error(`Xenoboard's wasm could not be loaded: ${cause}`, { cause });
  }
  isLoaded = true;
}

/** @param {BufferSource} bytes */
export function loadWasmSync(bytes) {
  initSync({ module: bytes });
  isLoaded = true;
}

export function assertLoaded() {
  if (!isLoaded) throw new Error("Xenoboard's wasm is not loaded yet: await init() first");
}
