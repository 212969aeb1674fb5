// Finds features in a built script or style sheet that MIN_BROWSER_VERSIONS lack, according to MDN's compatibility
// data.
import { createRequire } from "node:module";

const { api, css, javascript } = createRequire(import.meta.url)("@mdn/browser-compat-data");

export const MIN_BROWSER_VERSIONS = { safari: 16.4, safari_ios: 16.4, chrome: 111, firefox: 111 };

const parseVersion = (text) => Number.parseFloat(String(text).replace("≤", ""));

/** Prefixed support counts, because esbuild adds vendor prefixes. */
const isSupported = (feature) =>
  Object.entries(MIN_BROWSER_VERSIONS).every(([browser, minVersion]) =>
    [feature.__compat.support[browser]]
      .flat()
      .some(
        (support) =>
          support && !support.flags && !support.alternative_name && parseVersion(support.version_added) <= minVersion,
      ),
  );

const listFeatures = (group) => Object.entries(group ?? {}).filter(([, member]) => member.__compat);
const captureAll = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1]);

/**
 * Returns the names whose features are all unsupported. Without type information, a name shared with a supported
 * feature passes.
 */
function findUnsupportedNames(features) {
  const supportedNames = new Set(features.filter(([, feature]) => isSupported(feature)).map(([name]) => name));
  return new Set(features.map(([name]) => name).filter((name) => !supportedNames.has(name)));
}

const intersectNames = (names, usedNames) => usedNames.filter((name) => names.has(name));
const mergeUnique = (...lists) => [...new Set(lists.flat())].sort();

export function findUnsupportedInScript(script) {
  const interfaces = [...listFeatures(api), ...listFeatures(javascript.builtins)];
  const allMembers = interfaces.flatMap(([interfaceName, group]) =>
    listFeatures(group).map(([name, member]) => [interfaceName, name.replace("_static", ""), member]),
  );
  const unsupportedStatics = findUnsupportedNames(
    allMembers.map(([interfaceName, name, member]) => [`${interfaceName}.${name}`, member]),
  );
  const unsupportedMethods = findUnsupportedNames([
    ...interfaces,
    ...allMembers.map(([, name, member]) => [name, member]),
  ]);
  return mergeUnique(
    intersectNames(findUnsupportedNames(interfaces), captureAll(script, /\bnew ([A-Z]\w+)/g)),
    intersectNames(unsupportedStatics, captureAll(script, /\b([A-Z]\w+\.\w+)/g)),
    // An identifier after a spread operator is not a member access.
    intersectNames(unsupportedMethods, captureAll(script, /(?<!\.)\.(\w{2,})\(/g)),
    // Only camelCase properties are checked: single-word names are mostly defined by the script itself.
    intersectNames(unsupportedMethods, captureAll(script, /(?<!\.)\.([a-z]+[A-Z]\w+)/g)),
  );
}

export function findUnsupportedInStyle(style) {
  const declarations = [...style.matchAll(/[{;]([a-z][a-z-]*):([^;{}]*)(?=[;}])/g)];
  const listDescendants = (group) => listFeatures(group).flatMap((entry) => [entry, ...listDescendants(entry[1])]);
  const values = listFeatures(css.properties).flatMap(([name, group]) =>
    listFeatures(group).map(([value, member]) => [`${name}:${value}`, member]),
  );
  return mergeUnique(
    intersectNames(
      findUnsupportedNames(listFeatures(css.properties)),
      declarations.map(([, name]) => name),
    ),
    intersectNames(
      findUnsupportedNames(values),
      declarations.flatMap(([, name, value]) => value.split(/[ ,]/).map((keyword) => `${name}:${keyword}`)),
    ),
    intersectNames(
      findUnsupportedNames(listDescendants(css.types)),
      declarations.flatMap(([, , value]) => captureAll(value, /([a-z-]+)\(/g)),
    ),
    intersectNames(
      findUnsupportedNames(listFeatures(css.selectors)),
      captureAll(style.replace(/[{;][^{}]*}/g, "{}"), /:([a-z-]+)/g),
    ),
    intersectNames(findUnsupportedNames(listFeatures(css["at-rules"])), captureAll(style, /@([a-z-]+)/g)),
    style.includes("&") ? ["nesting"] : [],
  );
}
