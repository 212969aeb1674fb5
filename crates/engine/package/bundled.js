// The "xenoboard" entry point for bundlers. By default they may reject top-level `await` and copy no wasm file, so the
// wasm is inlined as base64 in a module that tools/build generates.
import { loadWasmSync } from "./engine.js";
import base64 from "./xenoboard-engine_base64.js";

const binaryString = atob(base64);
const bytes = new Uint8Array(binaryString.length);
// Many times as fast as Uint8Array.from.
for (let index = 0; index < binaryString.length; index++) bytes[index] = binaryString.charCodeAt(index);
loadWasmSync(bytes);

export * from "./game.js";
