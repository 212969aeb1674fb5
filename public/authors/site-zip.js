// The whole site as one zip: this build's files, with the author's written over them.
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { DownloadError, downloadBytes, computeSha256 } from "../download.js";
import { OPTIONAL_PATH_PATTERN } from "../optional-files.js";
import { styleSheet } from "../own/colours.js";
import { landing } from "../own/landing.js";
import { Dresser } from "../own/look.js";
import { offersOf, pictureName } from "../own/offers.js";
import { SITE, fetchGames, fetchText, stampOf } from "../own/services.js";
import { ownIndex, ownManifest, wordsOf, written } from "./index-page.js";
import { bytesOf, iconsOf, socialOf } from "./pictures.js";
import { ownRules } from "./rules-page.js";

/** @typedef {Record<string, Uint8Array>} Files */

const DOWNLOADS_AT_ONCE = 5;

/** A zip keeps the files that it has changed as they were built, for the studio within it to start from. @param {string} build */
const asBuiltName = (build) => `authors/as-built-${build}.zip`;

/** Each path, with its SHA-256 if nobody has cause to change it. @type {(build: string) => Promise<Record<string, string | null>>} */
export const listOf = async (build) => JSON.parse(await fetchText("authors/files.json", build));

/** @type {(build: string, tell: (share: number) => void) => Promise<Files>} */
async function fetchBuild(build, tell) {
  /** @type {(path: string) => Promise<Uint8Array<ArrayBuffer> | undefined>} */
  const fetchFile = (path) =>
    downloadBytes(`${SITE}${path}?v=${build}`).then(
      (bytes) => new Uint8Array(bytes),
      (fault) =>
        fault instanceof DownloadError && fault.isMissing && OPTIONAL_PATH_PATTERN.test(path)
          ? undefined
          : Promise.reject(fault),
    );
  const [list, asBuilt] = await Promise.all([listOf(build), fetchFile(asBuiltName(build))]);
  const [files, paths] = [asBuilt ? unzipSync(asBuilt) : {}, Object.keys(list)];
  const all = paths.length;
  const fetchRest = async () => {
    for (let path; (path = paths.pop()); tell(1 - paths.length / all)) {
      const bytes = files[path] ?? (await fetchFile(path));
      if (bytes && list[path] && list[path] !== (await computeSha256(new Uint8Array(bytes)))) {
        throw Error(`this site's ${path} has changed since the page was opened. Reload, and try again`);
      }
      if (bytes) files[path] = bytes;
    }
  };
  await Promise.all(Array.from({ length: DOWNLOADS_AT_ONCE }, fetchRest)).finally(() => (paths.length = 0));
  return files;
}

/**
 * @param {import("../own/settings.js").Settings} settings
 * @param {Record<string, string>} extras The owner's own files, in base64.
 * @param {import("../own/offers.js").Context} context
 * @param {(share: number) => void} tell Hears how far it has come.
 */
export async function zipSite(settings, extras, context, tell) {
  const { build } = context;
  const [built, games] = await Promise.all([fetchBuild(build, tell), fetchGames(build)]);
  const files = { ...built, ...Object.fromEntries(Object.entries(extras).map(([path, it]) => [path, bytesOf(it)])) };
  /** @type {Files} */
  const asBuilt = {};
  /** @type {(path: string, content: string | Uint8Array) => string} */
  const put = (path, content) => {
    if (built[path] && !/^(index\.html|site\.json|manifest)/.test(path)) asBuilt[path] = built[path];
    files[path] = typeof content === "string" ? strToU8(content) : content;
    return path;
  };
  /** @type {(path: string, change: (text: string) => string) => unknown} */
  const rewrite = (path, change) => files[path] && put(path, change(strFromU8(files[path])));
  /** Named by its content, so that no cache keeps an older one. @type {(name: string, picture?: string) => string | undefined} */
  const media = (name, picture) =>
    picture && put(`media/${name}-${stampOf(picture)}.${/\/(\w+)/.exec(picture)?.[1]}`, bytesOf(picture));

  const { logo, page, looks = {} } = settings;
  const offers = await offersOf({ ...settings, page: page ?? {}, ...(page ? {} : { variants: [] }) }, context);
  const words = wordsOf(settings, offers[0].game);
  const style = put(`media/look-${stampOf(styleSheet(settings))}.css`, styleSheet(settings));
  const board = (/** @type {typeof offers[0]} */ offer) => put(pictureName(offer), offer.svg);
  const front =
    page &&
    landing(settings, offers, { logo: media("logo", logo), hero: media("hero", page.hero), board }, context.hasRelays);
  put("site.json", written(settings));
  rewrite("index.html", (html) => ownIndex(html, settings, words, style, front));
  rewrite("manifest.webmanifest", (json) => ownManifest(json, settings, words));
  if (logo) for (const [path, icon] of Object.entries(await iconsOf(logo, settings.tint))) put(path, icon);
  if (logo || page) put("social.png", bytesOf(await socialOf(settings, words, offers[0].svg)));
  for (const game of games) {
    const dresser = await Dresser.of(game.id, looks[game.id], build);
    for (const kind of ["", "-print"]) {
      rewrite(`rules/${game.id}${kind}.html`, (html) =>
        ownRules(html, settings, { title: words.title, style, game, dresser }),
      );
    }
    for (const folder of looks[game.id] ? ["thumbnails", "demos"] : []) {
      // The film is put into the page, and art from a file may hold no picture.
      const isFilm = folder === "demos";
      rewrite(`${folder}/${game.id}.svg`, (svg) =>
        isFilm ? dresser.recolour(svg) : dresser.withSprites(dresser.redraw(svg)),
      );
    }
  }
  // Any change to it has returning visitors store the site again.
  const own = Object.keys(files).flatMap((path) => (path.startsWith("media/") ? [[path, null]] : []));
  const line = `self.OWN_FILES=${JSON.stringify(Object.fromEntries(own))};/* ${stampOf(written(settings))} */\n`;
  rewrite("sw.js", (script) => line + script);
  files[asBuiltName(build)] = zipSync(asBuilt);
  return zipSync(files);
}
