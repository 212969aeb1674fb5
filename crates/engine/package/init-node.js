// The "xenoboard/init" entry point for Node, whose `fetch` does not support file: URLs.
import { readFile } from "node:fs/promises";
import { loadWasm } from "./engine.js";

/** @param {import("./init.js").Source} [source] */
export async function init(source = new URL("xenoboard-engine_bg.wasm", import.meta.url)) {
  const isPathOrUrl = typeof source === "string" || source instanceof URL;
  if (!isPathOrUrl || /^(https?|data):/.test(String(source))) return loadWasm(source);
  return loadWasm(await readFile(String(source).startsWith("file:") ? new URL(source) : source));
}

export * from "./game.js";
