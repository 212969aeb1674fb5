// Mutation fuzzing of site.json and zips. XENOBOARD_FUZZ_ROUNDS sets the round count, and XENOBOARD_FUZZ_SEED the seed.
import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { strToU8, zipSync } from "fflate";
import { LIMITS, unpack } from "../../../public/authors/unpack.js";
import { callsOf, check, keysOf } from "../../../public/own/settings.js";
import { gameIds } from "../../support/games.js";
import { createRng } from "../../support/random.js";

const ROUND_COUNT = Number(process.env.XENOBOARD_FUZZ_ROUNDS ?? 3000);
const random = createRng(7919 * Number(process.env.XENOBOARD_FUZZ_SEED ?? 1));
const randomBelow = (upperBound) => Math.floor(random() * upperBound);
const pickRandom = (items) => items[randomBelow(items.length)];

const IMAGE_DATA_URL = "data:image/png;base64,AAAA";
const exampleJson = readFileSync("public/authors/example.json", "utf8").replace(/data:image[^"]*/g, IMAGE_DATA_URL);
const SITE_JSON = JSON.stringify({
  ...JSON.parse(exampleJson),
  links: [{ label: "a", url: "https://a.example/" }],
  relays: [],
});
const EDGE_CASE_KEYS = ["__proto__", "constructor", "toString", "length", "0", ""];
const EDGE_CASE_VALUES = [
  ...[null, true, 0, -1e308, "", " ", [], {}, [[]], [null], { url: 1 }, { toString: 1 }, "x".repeat(20_000), "\ud800"],
  ...["javascript:alert(1)", " JavaScript:1", "data:image/svg+xml;base64,AAAA", "https://", "<b>", "a=b=c %"],
];

/** Returns every `[object, key]` pair in `value`, recursively. */
const listProperties = (value) =>
  value && typeof value === "object"
    ? Object.keys(value).flatMap((key) => [[value, key], ...listProperties(value[key])])
    : [];

function mutateSiteConfig() {
  const site = JSON.parse(SITE_JSON);
  for (let mutationCount = 1 + randomBelow(3); mutationCount > 0; mutationCount--) {
    const [[target, key], [source, sourceKey]] = [pickRandom(listProperties(site)), pickRandom(listProperties(site))];
    const value = structuredClone(random() < 0.7 ? pickRandom(EDGE_CASE_VALUES) : source[sourceKey]);
    const name = random() < 0.8 || Array.isArray(target) ? key : pickRandom([sourceKey, ...EDGE_CASE_KEYS]);
    Object.defineProperty(target, name, { value, enumerable: true, writable: true, configurable: true });
  }
  return JSON.parse(JSON.stringify(site));
}

test.describe.configure({ timeout: 60_000 + 5 * ROUND_COUNT });

test("a mutated site.json yields valid settings, and never a script URL", () => {
  let invalidCount = 0;
  for (let round = 0; round < ROUND_COUNT; round++) {
    const { settings, errors } = check(mutateSiteConfig(), gameIds);
    invalidCount += Math.sign(errors.length);
    settings.variants?.forEach(keysOf);
    const links = [...callsOf(settings), ...(settings.links ?? []), { url: settings.feedback ?? "mailto:" }];
    const images = [settings.logo, settings.page?.hero].filter(Boolean);
    const isSafe =
      links.every(({ url }) => /^(https|mailto):/.test(url)) && images.every((image) => image === IMAGE_DATA_URL);
    if (!isSafe) expect(settings).toBeUndefined();
  }
  expect(invalidCount).toBeGreaterThan(ROUND_COUNT / 2);
  expect(invalidCount).toBeLessThan(ROUND_COUNT);
});

test("a mutated zip is extracted within the limits, or rejected with one of our error messages", () => {
  const files = { "site.json": strToU8(SITE_JSON), CNAME: strToU8("a.example"), "notes/a.txt": new Uint8Array(50_000) };
  const zips = [0, 9].map((level) => zipSync(files, { level, mtime: "2020-01-01" }));
  const outcomes = new Set();
  for (let round = 0; round < ROUND_COUNT; round++) {
    const zip = pickRandom(zips).slice(0, random() < 0.1 ? randomBelow(3000) : undefined);
    // Favours the end of the zip, which holds the central directory.
    for (let mutationCount = 1 + randomBelow(4); mutationCount > 0; mutationCount--) {
      const offset = random() < 0.7 ? zip.length - 1 - randomBelow(200) : randomBelow(zip.length);
      zip.fill(pickRandom([0, 255, 127, randomBelow(256)]), Math.max(offset, 0), offset + pickRandom([1, 1, 2, 4]));
    }
    try {
      const size = Object.values(unpack(zip, []).files).join("").length;
      outcomes.add(size <= (4 / 3) * LIMITS.own + 8 ? "opened" : `opened ${size} characters`);
    } catch ({ message }) {
      outcomes.add(/^(the zip|its? )/.test(message) ? "refused" : message);
    }
  }
  expect([...outcomes].sort()).toEqual(["opened", "refused"]);
});
