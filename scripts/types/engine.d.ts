// The bindings of crates/engine, which the build prepends to public/worker.js.
declare const wasm_bindgen: {
  (source: { module_or_path: BufferSource }): Promise<WebAssembly.Exports>;
  handle_request(request: unknown): Uint8Array;
};
