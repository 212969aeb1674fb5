// What a draft can start from.
import { SITE, fetchText } from "../own/services.js";
import { check } from "../own/settings.js";
import { fetchSiteJson } from "../site-json.js";
import { listOf } from "./site-zip.js";
import { LIMITS, unpack } from "./unpack.js";

/** @typedef {{contents: import("./draft.js").Contents, faults: string[]}} Start */

/** @type {(given: object, ids: string[], files?: Record<string, string>) => Start} */
function sound(given, ids, files = {}) {
  const { settings, errors: faults } = check(given, ids);
  return { contents: { site: settings, files }, faults: faults.map(({ message }) => message) };
}

const isPlain = (/** @type {object} */ given) => Object.keys(given).every((key) => key === "relays");

/** Whether the site is somebody's, and not as these settings have it. @type {(settings: object, ids: string[]) => Promise<boolean>} */
export async function differsFromLive(settings, ids) {
  const { json: given = {} } = await fetchSiteJson(SITE, true);
  return !isPlain(given) && JSON.stringify(check(given, ids).settings) !== JSON.stringify(settings);
}

/** The site that the studio is part of. Where that is nobody's yet, it is a page for one game. @type {(ids: string[]) => Promise<Start>} */
export async function fromLive(ids) {
  const { json: given = {}, error: fault, networkError: unreached } = await fetchSiteJson(SITE, true);
  const start = sound(isPlain(given) ? { ...given, games: [ids[0]], page: { layout: "table" } } : given, ids);
  return { ...start, faults: [unreached ?? [], fault ?? [], start.faults].flat() };
}

/** @type {(ids: string[], build: string) => Promise<Start>} */
export const fromExample = async (ids, build) => sound(JSON.parse(await fetchText("authors/example.json", build)), ids);

/** @type {(file: File, ids: string[], build: string) => Promise<Start>} */
export async function fromFile(file, ids, build) {
  if (file.size > LIMITS.zip) throw Error(`it is larger than ${LIMITS.zip / 1e6} MB`);
  const { given, files, leftOut } = unpack(new Uint8Array(await file.arrayBuffer()), Object.keys(await listOf(build)));
  const start = sound(given, ids, files);
  if (Object.keys(given).length && !Object.keys(start.contents.site).length)
    throw Error(`none of it is a site's settings: ${start.faults[0]}`);
  const names = leftOut.slice(0, 5).join(", ") + (leftOut.length > 5 ? ` and ${leftOut.length - 5} more` : "");
  if (names)
    start.faults.push(`a draft holds ${LIMITS.own / 1e6} MB of your own files, so upload these yourself: ${names}`);
  return start;
}
