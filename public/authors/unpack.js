// Reads an earlier site, from its zip or its site.json.
import { strFromU8, unzipSync } from "fflate";
import { decodeUtf8, parseJsonObject } from "../site-json.js";
import { FIRST_STYLE } from "./first-release.js";

const MB = 1e6;
export const LIMITS = { zip: 40 * MB, entries: 3000, settings: 4 * MB, own: 1 * MB };
/** Where every build so far has kept its own files, and what a studio writes afresh. */
const OF_A_BUILD =
  /^((art|authors|demos|faces|fonts|lessons|media|own|parts|puzzles|rules|starts|studies|thumbnails|tips)\/|xenoboard-|(brand|frame|parts)\.js$)/;
const CLUTTER = /(^|\/)(__MACOSX\/|\.DS_Store$|Thumbs\.db$|\.git\/)|\/$/;
/** It would be unpacked outside the site's folder. */
const ESCAPING = /(^|\/)\.\.(\/|$)|^\/|^\w:/;

/** @param {Uint8Array} bytes */
function settingsIn(bytes) {
  try {
    return parseJsonObject(decodeUtf8(new Uint8Array(bytes).buffer));
  } catch (fault) {
    const { message } = /** @type {Error} */ (fault);
    throw Error(fault instanceof SyntaxError ? `its settings are not valid JSON (${message})` : message, {
      cause: fault,
    });
  }
}

/** @type {(zip: Uint8Array, filter: (entry: import("fflate").UnzipFileInfo) => boolean) => Record<string, Uint8Array>} */
function unzip(zip, filter) {
  let count = 0;
  try {
    return unzipSync(zip, {
      filter(entry) {
        if (++count > LIMITS.entries) throw RangeError();
        return filter(entry);
      },
    });
  } catch (cause) {
    throw Error(
      count > LIMITS.entries ? `it has more than ${LIMITS.entries} files` : "the zip is damaged or cut short",
      { cause },
    );
  }
}

/**
 * It throws the reason for refusing the file.
 * @param {Uint8Array} bytes
 * @param {string[]} built The paths of this build's files.
 * @returns {{given: Record<string, any>, files: Record<string, string>, leftOut: string[]}} With the owner's own files, in base64.
 */
export function unpack(bytes, built) {
  if (strFromU8(bytes.subarray(0, 2), true) !== "PK") {
    if (bytes.length > LIMITS.settings)
      throw Error(`it is no zip, and a site.json has at most ${LIMITS.settings / MB} MB`);
    return { given: settingsIn(bytes), files: {}, leftOut: [] };
  }
  /** @type {{name: string, path: string, size: number}[]} */
  const entries = [];
  // What is packed counts too, since a false header could hide much work behind a small size.
  unzip(
    bytes,
    ({ name, size, originalSize }) =>
      !entries.push({ name, path: name.replaceAll("\\", "/"), size: Math.max(size, originalSize) }),
  );
  const listed = entries.filter(({ path }) => !CLUTTER.test(path));
  // The site may have been zipped again, within a folder.
  const [main, rival] = listed
    .filter(({ path }) => /(^|\/)site\.json$/.test(path))
    .sort((one, other) => one.path.split("/").length - other.path.split("/").length);
  if (!main) throw Error("the zip has no site.json");
  if (rival?.path.split("/").length === main.path.split("/").length) throw Error("the zip holds more than one site");
  if (main.size > LIMITS.settings) throw Error(`its site.json is larger than ${LIMITS.settings / MB} MB`);
  /** Of a name that comes twice, only the first is unpacked. @type {(names: string[]) => Record<string, Uint8Array>} */
  const extract = (names) => {
    const wanted = new Set(names);
    return unzip(bytes, ({ name }) => wanted.delete(name));
  };
  const given = /** @type {Record<string, any>} */ (settingsIn(extract([main.name])[main.name]));

  const folder = main.path.slice(0, -"site.json".length);
  const replaceable = [
    "index.html",
    "manifest.webmanifest",
    ...(given.logo ? [] : ["icon.svg", "icon-192.png", "icon-512.png"]),
  ];
  if (!given.logo && !given.page) replaceable.push("social.png");
  const isOwn = (/** @type {string} */ path) =>
    replaceable.includes(path) || !(built.includes(path) || OF_A_BUILD.test(path) || FIRST_STYLE.test(path));
  const own = listed
    .flatMap((entry) => (entry.path.startsWith(folder) ? [{ ...entry, path: entry.path.slice(folder.length) }] : []))
    .filter(({ path }) => isOwn(path));
  let room = LIMITS.own;
  const kept = own
    .sort((one, other) => one.size - other.size)
    .filter(({ path, size }) => !ESCAPING.test(path) && (room -= size) >= 0);
  const unpacked = extract(kept.map(({ name }) => name));
  return {
    given,
    files: Object.fromEntries(kept.map(({ name, path }) => [path, btoa(strFromU8(unpacked[name], true))])),
    leftOut: own.filter((entry) => !kept.includes(entry)).map(({ path }) => path),
  };
}
