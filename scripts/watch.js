// Runs a command now, and again whenever a source file changes: node watch.js COMMAND [ARGUMENT…]
import { spawnSync } from "node:child_process";
import { watch } from "node:fs";

const SOURCE_PATHS = ["crates", "index.html", "public", "rules", "src", "style"];
const DEBOUNCE_MS = 200;
const [command, ...commandArguments] = process.argv.slice(2);

/** @type {NodeJS.Timeout | undefined} */
let debounceTimer;

/** @returns {void} */
function scheduleCommand() {
  clearTimeout(debounceTimer);
  debounceTimer = setTimeout(() => spawnSync(command, commandArguments, { stdio: "inherit" }), DEBOUNCE_MS);
}

for (const path of SOURCE_PATHS) watch(path, { recursive: true }, scheduleCommand);
scheduleCommand();
