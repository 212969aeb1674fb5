// The "xenoboard" entry point for a browser or a worker, with no bundler.
import { init } from "./init.js";

await init();

export * from "./game.js";
