// The "xenoboard" entry point for Node, whose `fetch` does not support file: URLs. It is synchronous, so that `require`
// can load it too.
import { readFileSync } from "node:fs";
import { loadWasmSync } from "./engine.js";

loadWasmSync(readFileSync(new URL("xenoboard-engine_bg.wasm", import.meta.url)));

export * from "./game.js";
