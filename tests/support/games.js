import { readdirSync } from "node:fs";

/** Every game in the catalogue has a conformance file. */
export const gameIds = readdirSync("rules/tests/data/conformance").map((file) => file.replace(".jsonl", ""));
