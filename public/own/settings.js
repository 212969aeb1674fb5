// The keys of site.json that make a site an author's own. docs/site-json.md describes them.
import { parseOptions } from "../embed-url.js";
import {
  parseLinkUrl,
  parseHexColour,
  createObjectParser,
  createListParser,
  createPatternParser,
  createEnumParser,
  rejectValue,
  createStringParser,
  normalizeUrl,
} from "../schema.js";
import { parseSettings as checkWith } from "../settings.js";

/**
 * @typedef {import("../schema.js").Parser} Parser
 * @typedef {{label?: string, url: string}} Call
 * @typedef {{id: string, name: string, about?: string, game: string, options?: string, position?: string}} Variant
 * @typedef {{title?: string, text?: string}} Step
 * @typedef {{layout?: string, notice?: string, hero?: string, heroText?: string, board?: string, story?: string,
 *   step1?: Step, step2?: Step, step3?: Step}} Page
 * @typedef {{name?: string, colour?: string}} Side
 * @typedef {{credit?: string, light?: string, dark?: string, frame?: string, side1?: Side, side2?: Side,
 *   pieces?: Record<string, string>}} Look
 * @typedef {import("../settings.js").Settings & {logo?: string, tint?: string, theme?: string, credit?: string,
 *   address?: string, buy?: Call, book?: Call, signup?: Call, variants?: Variant[], page?: Page,
 *   looks?: Record<string, Look>}} Settings
 */

export const LAYOUTS = ["table", "poster", "book"];
export const CALLS = { buy: "Buy the game", book: "Read the book", signup: "Get the news" };
export const MOST_VARIANTS = 24;
export const LONGEST_STORY = 10_000;
/** In letters of its address, which come to about 250 KB of file. */
export const LARGEST_PICTURE = 340_000;

/** Never SVG, which could hold a script, and never an address, which would contact another host. @type {Parser} */
const picture = (value) =>
  typeof value === "string" &&
  value.length <= LARGEST_PICTURE &&
  /^data:image\/(png|jpeg|webp);base64,[\w+/]+=*$/.test(value)
    ? value
    : rejectValue(value, "a picture as the studio writes it");

const call = createObjectParser({ label: createStringParser(60), url: parseLinkUrl }, ["url"]);
const step = createObjectParser({ title: createStringParser(60), text: createStringParser(300) });
const side = createObjectParser({
  name: createPatternParser(
    /^[\p{L}\p{N}][\p{L}\p{M}\p{N} '’.-]{0,19}$/u,
    "a name of up to 20 letters, digits and spaces",
  ),
  colour: parseHexColour,
});

/** By board code. @type {Parser} */
function pieces(value, place) {
  const codes = Object.keys(Object(value)).filter((code) => /^[\da-z]{1,12}$/i.test(code));
  return createObjectParser(Object.fromEntries(codes.slice(0, 64).map((code) => [code, picture])))(value, place);
}

const look = createObjectParser({
  credit: createStringParser(200),
  light: parseHexColour,
  dark: parseHexColour,
  frame: parseHexColour,
  side1: side,
  side2: side,
  pieces,
});

/** @type {(ids: string[]) => Parser} */
const variant = (ids) => (value, place, earlier) => {
  const taken = [...ids, ...[...earlier].map((other) => other?.id)];
  /** @type {Parser} */
  const id = (value, place) =>
    taken.includes(value)
      ? rejectValue(value, "different from that of every game and every other variant")
      : createPatternParser(/^[\da-z][\w-]{0,39}$/i, "up to 40 plain letters, digits and hyphens")(value, place);
  /** @type {(longest: number) => Parser} */
  const optional = (longest) => (value, place) =>
    value === "" ? undefined : createStringParser(longest)(value, place);
  const readers = {
    id,
    name: createStringParser(60),
    about: optional(300),
    game: createEnumParser(ids),
    options: optional(1000),
    position: optional(4000),
  };
  return createObjectParser(readers, ["id", "name", "game"])(value, place);
};

/** @type {(given: object, ids: string[]) => {settings: Settings, errors: import("../schema.js").ValidationError[]}} */
export const check = (given, ids) =>
  checkWith(given, ids, {
    logo: picture,
    tint: parseHexColour,
    theme: createEnumParser(["light", "dark"]),
    credit: createStringParser(300),
    address: (value) =>
      normalizeUrl(value).startsWith("https://")
        ? normalizeUrl(value)
            .replace(/[?#].*/, "")
            .replace(/\/index\.html$|\/?$/, "/")
        : rejectValue(value, "an address that starts with https://"),
    buy: call,
    book: call,
    signup: call,
    variants: createListParser(variant(ids), MOST_VARIANTS, "variant"),
    page: (value, place, /** @type {Settings} */ { variants = [] }) =>
      createObjectParser({
        layout: createEnumParser(LAYOUTS),
        notice: createStringParser(160),
        hero: picture,
        heroText: createStringParser(200),
        board: createEnumParser(variants.map(({ id }) => id)),
        story: createStringParser(LONGEST_STORY),
        step1: step,
        step2: step,
        step3: step,
      })(value, place),
    looks: createObjectParser(Object.fromEntries(ids.map((id) => [id, look]))),
  });

/** The links to the shop, the book and the news, of those that the site has. @param {Settings} settings */
export const callsOf = (settings) =>
  /** @type {[keyof typeof CALLS, string][]} */ (Object.entries(CALLS)).flatMap(([kind, label]) => {
    const call = settings[kind];
    return call ? [{ kind, label, ...call }] : [];
  });

/** Its options and position, as keys of an address. @param {Variant} variant */
export function keysOf({ options = "", position }) {
  const keys = parseOptions(options);
  if (position) keys.set("position", position);
  return String(keys);
}
