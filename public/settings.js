// The schema of site.json's base keys. The branding keys are in own/settings.js.
import {
  parseLinkUrl,
  parseHexColour,
  createObjectParser,
  createListParser,
  createEnumParser,
  rejectValue,
  createStringParser,
  normalizeUrl,
} from "./schema.js";

/**
 * @typedef {import("./schema.js").Parser} Parser
 * @typedef {{label: string, url: string}} Link
 * @typedef {object} Settings
 * @property {string} [title]
 * @property {string} [tagline]
 * @property {string} [accent]
 * @property {string[]} [games]
 * @property {string} [featured]
 * @property {Link[]} [links]
 * @property {string} [feedback]
 * @property {string[]} [relays]
 */

export const MAX_LINKS = 8;
const MAX_RELAYS = 8;
export const DEFAULT_RELAYS = ["nos.lol", "relay.primal.net", "offchain.pub", "nostr.data.haus", "purplerelay.com"].map(
  (host) => `wss://${host}/`,
);
const BRANDING_KEYS = [
  "logo",
  "tint",
  "theme",
  "credit",
  "address",
  "buy",
  "book",
  "signup",
  "variants",
  "page",
  "looks",
];

/** Whether `json` has keys that require own/site.js. @param {object} json */
export const hasBrandingKeys = (json) => BRANDING_KEYS.some((key) => key in json);

/** An https page may open an unencrypted WebSocket only to loopback. @type {Parser} */
function parseRelayUrl(value) {
  const isValid = /^(wss:\/\/[^@/]+|ws:\/\/(127\.0\.0\.1|localhost)(:\d+)?)\/[^#]*$/.test(normalizeUrl(value));
  return isValid ? normalizeUrl(value) : rejectValue(value, "an address that starts with wss://");
}

/**
 * @param {object} json
 * @param {string[]} gameIds The ids of the build's games.
 * @param {Record<string, Parser>} [brandingParsers] By default, the branding keys are ignored.
 * @returns {{settings: Settings, errors: import("./schema.js").ValidationError[]}}
 */
export function parseSettings(
  json,
  gameIds,
  brandingParsers = Object.fromEntries(BRANDING_KEYS.map((key) => [key, () => {}])),
) {
  const parse = createObjectParser({
    title: createStringParser(80),
    tagline: createStringParser(300),
    accent: parseHexColour,
    games: (value, context) => {
      const validIds = createListParser(createEnumParser(gameIds), 100)(value, context);
      return validIds.length ? validIds : rejectValue(value, "a list with at least one game");
    },
    featured: (value, context, { games = gameIds }) => createEnumParser(games)(value, context),
    links: createListParser(
      createObjectParser({ label: createStringParser(60), url: parseLinkUrl }, ["label", "url"]),
      MAX_LINKS,
      "link",
    ),
    feedback: parseLinkUrl,
    relays: createListParser(parseRelayUrl, MAX_RELAYS),
    ...brandingParsers,
  });
  const context = { path: [], name: "", errors: [] };
  return { settings: parse(json, context), errors: context.errors };
}
