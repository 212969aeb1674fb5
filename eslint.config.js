import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["dist", "target", "test-results", "tests/fixtures"] },
  js.configs.recommended,
  { files: ["public/**"], languageOptions: { globals: globals.browser } },
  { files: ["public/floor.js"], languageOptions: { ecmaVersion: 5, sourceType: "script" } },
  { files: ["public/worker.js"], languageOptions: { globals: { ...globals.worker, wasm_bindgen: "readonly" } } },
  { files: ["public/sw.js"], languageOptions: { globals: { ...globals.serviceworker, BUILD_MANIFEST: "readonly" } } },
  { files: ["crates/engine/package/*.js"], languageOptions: { globals: globals["shared-node-browser"] } },
  // Tests run in Node, and send functions to the browser.
  { files: ["tests/**", "scripts/**", "*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
