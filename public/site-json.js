// Fetches site.json, and caches the last valid version as a fallback.
import { DownloadError, downloadBytes, sleep } from "./download.js";

/**
 * @typedef {object} SiteJson
 * @property {object} [json] The file's content, or else the last valid version's.
 * @property {string} [error] A problem with the file, which its owner must fix.
 * @property {string} [networkError] Why the host did not respond.
 */

/** How long to wait for the host if there is a cached version. */
const FALLBACK_TIMEOUT_MS = 3000;

/** @param {ArrayBuffer} bytes */
export function decodeUtf8(bytes) {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw Error("it is not saved as UTF-8; save it again with that encoding");
  }
}

/** @type {(text: string) => object} */
export function parseJsonObject(text) {
  const json = JSON.parse(text);
  if (typeof json === "object" && json && !Array.isArray(json)) return json;
  throw Error("it must hold one object, between { and }");
}

/** Uses the same prefix as the site's other storage keys. @param {URL} siteUrl */
const getStorageKey = (siteUrl) => `xenoboard:${siteUrl.pathname}:site.json`;

/** @param {URL} siteUrl */
async function readCachedJson(siteUrl) {
  const sources = [
    async () => localStorage.getItem(getStorageKey(siteUrl)),
    // localStorage may be full or blocked. sw.js caches the file at install time.
    async () => (await caches.match(`${siteUrl}site.json`))?.text(),
  ];
  for (const read of sources) {
    const json = await read()
      .then((text) => parseJsonObject(text ?? ""))
      .catch(() => undefined);
    if (json) return json;
  }
}

/** @type {(siteUrl: URL, text: string) => void} */
function cacheJson(siteUrl, text) {
  try {
    localStorage.setItem(getStorageKey(siteUrl), text);
  } catch {
    // The cache is optional: every visit requests the file from the host.
  }
}

/** @type {(siteUrl: URL) => Promise<SiteJson>} */
async function fetchFromHost(siteUrl) {
  try {
    const text = decodeUtf8(await downloadBytes(`${siteUrl}site.json`, "no-cache"));
    const json = parseJsonObject(text);
    cacheJson(siteUrl, text);
    return { json };
  } catch (cause) {
    const { message } = /** @type {Error} */ (cause);
    if (cause instanceof SyntaxError) return { error: `it is not valid JSON (${message})` };
    if (cause instanceof DownloadError && !cause.isMissing) return { networkError: message };
    return { error: message.replace("site.json", "the file") };
  }
}

/**
 * A response that arrives after the timeout is cached for the next visit.
 * @param {URL} siteUrl
 * @param {boolean} [waitsForHost] Disables the timeout, even if there is a cached version.
 * @returns {Promise<SiteJson>}
 */
export async function fetchSiteJson(siteUrl, waitsForHost = false) {
  const request = fetchFromHost(siteUrl);
  const timelyResult = await (waitsForHost ? request : Promise.race([request, sleep(FALLBACK_TIMEOUT_MS)]));
  const json = timelyResult?.json ?? (await readCachedJson(siteUrl));
  return json ? { ...timelyResult, json } : request;
}

/**
 * Returns any override of site.json: the example, or the draft of the studio in the parent or opener window. Iframes
 * within this page inherit it.
 * @type {(siteUrl: URL) => Promise<SiteJson | undefined>}
 */
export async function loadPreviewJson(siteUrl) {
  let json;
  try {
    json = Reflect.get((parent === window ? opener : parent) ?? {}, "xenoboardPreview");
  } catch {
    // The parent or opener is cross-origin.
  }
  if (location.search === "?example")
    json = parseJsonObject(decodeUtf8(await downloadBytes(`${siteUrl}authors/example.json`)));
  if (json) Reflect.set(window, "xenoboardPreview", json);
  return json && { json };
}
