export * from "./index.js";

/** The wasm's address, or in Node its path; or a response that holds it, its bytes, or its compiled module. */
export type Source = string | URL | Response | Promise<Response> | BufferSource | WebAssembly.Module;

/**
 * Loads the wasm, by default from beside the package's scripts. The other functions throw until it has.
 * After it succeeds, another call changes nothing. After it fails, it may be called again.
 */
export function init(source?: Source): Promise<void>;
