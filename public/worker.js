// Runs the bots' search off the main thread. Posts a serialised response (crates/protocol), or null on error.
import { downloadBytes } from "./download.js";
import { createChunkLoader } from "./chunks.js";

// This script's query string holds the build id, and the engine must come from the same build.
const loadEngine = async () =>
  createChunkLoader(
    await wasm_bindgen({ module_or_path: await downloadBytes(`xenoboard-engine_bg.wasm${location.search}`) }),
  );

/** A failed load is retried at the next request. */
let engineReady = loadEngine();

/** @param {MessageEvent<[game: string, request: Uint8Array, needsWeights: boolean]>} message */
async function handleRequest({ data: [game, request, needsWeights] }) {
  try {
    const loadChunk = await (engineReady = engineReady.catch(loadEngine));
    await Promise.all([loadChunk(game), needsWeights && loadChunk(`${game}-weights`)]);
    postMessage(wasm_bindgen.handle_request(request));
  } catch (cause) {
    console.error(cause);
    postMessage(null);
  }
}

addEventListener("message", handleRequest);
