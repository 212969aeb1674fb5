// Schema combinators for JSON. An invalid value is reported and omitted, and the other values are still parsed.
import { HEX_COLOUR } from "./accent.js";

/**
 * @typedef {{path: string, message: string, expected?: string}} ValidationError `path` is dot-separated keys.
 * @typedef {{path: string[], name: string, errors: ValidationError[]}} ParseContext
 * @typedef {(value: any, context: ParseContext, siblings?: any) => any} Parser `siblings` holds the values already
 *   parsed from the same object or array.
 */

class InvalidValueError extends Error {}

/** @type {(value: unknown, expected: string) => never} */
export function rejectValue(value, expected) {
  const excerpt = JSON.stringify(value)?.slice(0, 60) ?? "left out";
  throw new InvalidValueError(`cannot be ${excerpt}; it must be ${expected}`, { cause: expected });
}

/** @type {(parse: Parser, parent: any, key: string | number, name: string, context: ParseContext, siblings: unknown) => any} */
function parseProperty(parse, parent, key, name, { path, errors }, siblings) {
  const context = { path: [...path, String(key)], name, errors };
  try {
    return parse(parent[key], context, siblings);
  } catch (error) {
    if (!(error instanceof InvalidValueError)) throw error;
    errors.push({ path: context.path.join("."), message: `${name} ${error.message}`, expected: String(error.cause) });
  }
}

/**
 * Parses each key with its entry in `parsers`. The object is omitted if any of `requiredKeys` is missing or invalid.
 * @type {(parsers: Record<string, Parser>, requiredKeys?: string[]) => Parser}
 */
export const createObjectParser =
  (parsers, requiredKeys = []) =>
  (value, context) => {
    const isObject = value && typeof value === "object" && !Array.isArray(value);
    if (!isObject) rejectValue(value, "an object, between { and }");
    /** @type {Record<string, unknown>} */
    const parsed = {};
    for (const [key, parser] of Object.entries(parsers)) {
      if (!Object.hasOwn(value, key) && !requiredKeys.includes(key)) continue;
      const parsedValue = parseProperty(
        parser,
        value,
        key,
        context.name ? `the ${key} of ${context.name}` : key,
        context,
        parsed,
      );
      if (parsedValue !== undefined) parsed[key] = parsedValue;
    }
    const unknownKeys = requiredKeys.length ? [] : Object.keys(value).filter((key) => !Object.hasOwn(parsers, key));
    for (const key of unknownKeys.slice(0, 5)) {
      const message = `${context.name ? `${context.name} has` : "there is"} no key "${key.slice(0, 40)}"; the keys are ${Object.keys(parsers).join(", ")}`;
      context.errors.push({ path: [...context.path, key].join("."), message });
    }
    return requiredKeys.every((key) => key in parsed) ? parsed : undefined;
  };

/**
 * In error messages, an entry is identified by `entryLabel` and its 1-based index.
 * @type {(parseEntry: Parser, maxLength: number, entryLabel?: string) => Parser}
 */
export const createListParser = (parseEntry, maxLength, entryLabel) => (value, context) => {
  if (!Array.isArray(value) || value.length > maxLength)
    rejectValue(value, `a list of up to ${maxLength}, between [ and ]`);
  const entries = new Set();
  for (const index of value.keys()) {
    entries.add(
      parseProperty(
        parseEntry,
        value,
        index,
        entryLabel ? `${entryLabel} ${index + 1}` : `an entry of ${context.name}`,
        context,
        entries,
      ),
    );
  }
  return [...entries].filter((entry) => entry !== undefined);
};

/** @type {(maxLength: number) => Parser} */
export const createStringParser = (maxLength) => (value) =>
  typeof value === "string" && value.trim() && value.length <= maxLength
    ? value.trim()
    : rejectValue(value, `text of 1 to ${maxLength} letters`);

/** @type {(pattern: RegExp, expected: string) => Parser} */
export const createPatternParser = (pattern, expected) => (value) =>
  typeof value === "string" && pattern.test(value) ? value : rejectValue(value, expected);

/** @type {(allowedValues: string[]) => Parser} */
export const createEnumParser = (allowedValues) => (value) =>
  allowedValues.includes(value) ? value : rejectValue(value, `one of ${allowedValues.join(", ")}`);

export const parseHexColour = createPatternParser(HEX_COLOUR, "a hex colour, such as #7c5cff");

/** Returns the serialised absolute URL, or "" if `url` is not one. @param {unknown} url */
export function normalizeUrl(url) {
  try {
    return typeof url === "string" ? new URL(url).href : "";
  } catch {
    return "";
  }
}

/** @type {Parser} */
export const parseLinkUrl = (value) =>
  (typeof value === "string" && /^\s*(https:\/\/|mailto:)\S/i.test(value) && normalizeUrl(value)) ||
  rejectValue(value, "an address that starts with https:// or mailto:");
