// The site that is being made: site.json as it has been typed so far, kept in this browser.
import { check } from "../own/settings.js";
import { SITE } from "../own/services.js";

/**
 * @typedef {object} Contents
 * @property {Record<string, any>} site It may have faults, and empty values.
 * @property {Record<string, string>} files The owner's own files from an earlier zip, each in base64.
 * @property {boolean} [isUntouched] It is still just as it was opened, so nothing is lost with it.
 */

const VERSION = 1;
const KEY = `xenoboard:${SITE.pathname}:studio`;
/** The draft that the present one replaced. */
const EARLIER = `${KEY}-before`;

/** Without what is empty. Lists keep their places, so that a fault's path names its field. @type {(value: any) => any} */
function pruned(value) {
  if (Array.isArray(value)) return value.map((entry) => pruned(entry) ?? {});
  if (typeof value === "string") return value.trim() || undefined;
  if (typeof value !== "object" || !value) return value ?? undefined;
  const entries = Object.entries(value).map(([key, inner]) => [key, pruned(inner)]);
  const kept = entries.filter(([, inner]) => inner !== undefined);
  return kept.length ? Object.fromEntries(kept) : undefined;
}

/** @type {(key: string) => Contents | "unreadable" | undefined} */
function stored(key) {
  let text;
  try {
    text = localStorage.getItem(key);
    if (!text) return;
    const { version, site, files, isUntouched } = JSON.parse(text);
    return version === VERSION && typeof site === "object" && site
      ? { site, files: { ...files }, isUntouched }
      : "unreadable";
  } catch {
    return text ? "unreadable" : undefined;
  }
}

/** Sends `change` at each edit, and `replace` when all of it is new. */
export class Draft extends EventTarget {
  /** @type {Contents} */
  contents = { site: {}, files: {} };
  /** @type {Contents | undefined} */
  earlier;
  isSaved = true;

  /** @param {string[]} ids The site's games. */
  constructor(ids) {
    super();
    this.ids = ids;
    const [present, earlier] = [KEY, EARLIER].map(stored);
    /** One that a newer studio wrote must not be written over. */
    this.isForeign = present === "unreadable";
    this.exists = typeof present === "object";
    if (typeof present === "object") this.contents = present;
    if (typeof earlier === "object") this.earlier = earlier;
  }

  /** Takes up what other tabs save, so that none writes over another's work. @param {AbortSignal} signal */
  followOtherTabs(signal) {
    const follow = (/** @type {StorageEvent} */ { key }) => {
      const contents = key === KEY && stored(KEY);
      if (typeof contents !== "object") return;
      this.contents = contents;
      this.dispatchEvent(new Event("replace"));
    };
    addEventListener("storage", follow, { signal });
  }

  /** @type {(key: string, contents: Contents) => boolean} */
  #keep(key, contents) {
    try {
      if (!this.isForeign) localStorage.setItem(key, JSON.stringify({ version: VERSION, ...contents }));
      return !this.isForeign;
    } catch {
      return false;
    }
  }

  /** `path` is keys, apart by dots. @type {(path: string) => any} */
  get = (path) => path.split(".").reduce((within, key) => within?.[key], this.contents.site);

  /** @type {(path: string, value: unknown) => void} */
  set(path, value) {
    const keys = path.split(".");
    const last = /** @type {string} */ (keys.pop());
    keys.reduce((within, key) => (within[key] ??= {}), this.contents.site)[last] = value;
    delete this.contents.isUntouched;
    this.isSaved = this.#keep(KEY, this.contents);
    this.dispatchEvent(new Event("change"));
  }

  /** Keeps the present draft to go back to, unless that would push out an author's work. @param {Contents} contents */
  replace(contents) {
    const isWorkKept =
      this.contents.isUntouched && this.earlier && this.earlier !== contents && !this.earlier.isUntouched;
    [this.earlier, this.contents] = [(isWorkKept && this.earlier) || this.contents, contents];
    this.isSaved = this.#keep(KEY, contents);
    this.#keep(EARLIER, this.earlier);
    this.dispatchEvent(new Event("replace"));
  }

  /** What is sound in it, and what is not. */
  check() {
    const given = pruned(this.contents.site) ?? {};
    // The words of a page that has been turned off stay in the draft.
    if (given.page?.layout === "list") delete given.page;
    const { settings, errors: faults } = check(given, this.ids);
    const isBlankLink = (/** @type {string} */ path) => /^links\.\d/.test(path) && !pruned(this.get(path.slice(0, 7)));
    return { settings, faults: faults.filter(({ path }) => !isBlankLink(path)) };
  }
}
