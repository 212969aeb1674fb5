// A release build splits each game and each secondary page into a lazy chunk (see tools/wasm-split). This links a chunk
// to the running main module.
import { downloadBytes } from "./download.js";

/**
 * Returns a chunk's imports: the main module's exports by name, and the functions in its `functions` table by index.
 * @param {WebAssembly.Exports} mainExports
 * @returns {WebAssembly.Imports}
 */
export const createChunkImports = (mainExports) => ({
  main: new Proxy(
    {},
    {
      get: (_, name) =>
        mainExports[String(name)] ?? /** @type {WebAssembly.Table} */ (mainExports.functions).get(Number(name)),
    },
  ),
});

/**
 * Returns a loader that fetches each path once. After an error or a timeout, the next call fetches it again.
 * @param {(bytes: ArrayBuffer) => unknown} onLoad
 * @returns {(path: string) => Promise<unknown> | undefined}
 */
export function createCachedLoader(onLoad) {
  /** @type {Map<string, Promise<unknown>>} */
  const loadsByPath = new Map();
  /** The HTTP cache may hold a bad response for these paths. */
  const failedPaths = new Set();

  /** @param {string} path */
  async function load(path) {
    try {
      await onLoad(await downloadBytes(path, failedPaths.has(path) ? "reload" : "default"));
    } catch (cause) {
      loadsByPath.delete(path);
      failedPaths.add(path);
      throw cause;
    }
  }

  return (path) => {
    if (!loadsByPath.has(path)) loadsByPath.set(path, load(path));
    return loadsByPath.get(path);
  };
}

/** @type {(mainExports: WebAssembly.Exports) => (chunk: string) => Promise<unknown>} */
export function createChunkLoader(mainExports) {
  const prefix = Object.keys(mainExports).find((name) => name.startsWith("parts/"));
  const load = createCachedLoader((bytes) => WebAssembly.instantiate(bytes, createChunkImports(mainExports)));
  return async (chunk) => prefix && load(`${prefix}${chunk}.wasm`);
}
