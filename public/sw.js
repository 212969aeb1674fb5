// Service worker: precaches each build atomically, for offline use.
//
// A navigation is served from the newest complete build, and the page sends that build's id as `?v=` in later requests.
// So a game in progress keeps using its own build's files during an update.
import { downloadResponse, sleep, computeSha256 } from "./download.js";
import { OPTIONAL_PATH_PATTERN } from "./optional-files.js";

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
/** The studio prepends a line to this script that defines `OWN_FILES`, the site's custom images and styles. */
const BUILD = BUILD_MANIFEST;
Object.assign(BUILD.files, Reflect.get(self, "OWN_FILES"));

/** The site's owner replaces these, so they are served network-first. */
const REPLACEABLE_PATH_PATTERN = /^(index\.html|manifest\.webmanifest|icon[^/]*\.(svg|png))$/;
/** These paths contain a hash of their build. */
const HASHED_PATH_PATTERN = /^(parts\/|xenoboard-site-)/;
const TIMEOUT_MS = 3000;
/** Leaves the page some of the six connections that a browser opens to a host. */
const MAX_CONCURRENT_DOWNLOADS = 4;

const scopeUrl = new URL(worker.registration.scope);
/** Several sites can share an origin. */
const CACHE_PREFIX = `xenoboard:${scopeUrl.pathname}:`;
const CURRENT_CACHE_NAME = CACHE_PREFIX + BUILD.id;

/** Rejects if the file is missing or belongs to another build, as happens during an upload. @param {string} path */
async function downloadVerified(path) {
  const response = await downloadResponse(`${path}?v=${BUILD.id}`, "no-cache");
  const digest = BUILD.files[path];
  if (digest && digest !== (await computeSha256(await response.clone().arrayBuffer()))) {
    throw Error(`${path} is from another build, or has been changed`);
  }
  if (path.endsWith(".html")) {
    const isIndexPage = /<script[^>]*\bboot\.js/.test(await response.clone().text());
    if (isIndexPage !== (path === "index.html"))
      throw Error(`${path} is missing, and the host sent another page instead`);
  }
  return response;
}

async function precacheBuild() {
  const paths = Object.keys(BUILD.files);
  /** @type {Map<string, Response>} */
  const files = new Map();
  const drainQueue = async () => {
    for (let path; (path = paths.pop());) {
      try {
        files.set(path, await downloadVerified(path));
      } catch (error) {
        if (!OPTIONAL_PATH_PATTERN.test(path)) throw error;
      }
    }
  };
  await Promise.all(Array.from({ length: MAX_CONCURRENT_DOWNLOADS }, drainQueue)).finally(() => (paths.length = 0));
  // `caches.keys()` is in creation order, and this cache must be last even if it already existed.
  await caches.delete(CURRENT_CACHE_NAME);
  const cache = await caches.open(CURRENT_CACHE_NAME);
  await Promise.all([...files].map(([path, response]) => cache.put(path, response)));
  await worker.skipWaiting();
  // Chromium leaves this worker waiting if a request wakes the old one just as it is stopped.
  setTimeout(() => worker.skipWaiting(), TIMEOUT_MS);
}

/** Posts the install error to the open pages, and rethrows it. @param {Error} error */
async function broadcastInstallError(error) {
  for (const client of await worker.clients.matchAll({ includeUncontrolled: true })) client.postMessage(error.message);
  throw error;
}

/**
 * Serves and caches the host's response, falling back to the cached one.
 * @type {(event: FetchEvent, path: string) => Promise<Response>}
 */
async function serveNetworkFirst(event, path) {
  const cache = await caches.open(CURRENT_CACHE_NAME);
  const networkRequest = downloadVerified(path).catch(() => undefined);
  event.waitUntil(networkRequest.then((response) => response && cache.put(path, response.clone())).catch(() => {}));
  // A navigation uses stale-while-revalidate: a changed index.html appears at the next load.
  const timelyResponse =
    event.request.mode === "navigate" ? undefined : await Promise.race([networkRequest, sleep(TIMEOUT_MS)]);
  return timelyResponse ?? (await cache.match(path)) ?? (await networkRequest) ?? fetch(event.request);
}

/** @type {(request: Request, path: string, buildId: string | null) => Promise<Response>} */
async function serveFromBuildCache(request, path, buildId) {
  const cacheName = request.mode === "navigate" || !buildId ? CURRENT_CACHE_NAME : CACHE_PREFIX + buildId;
  // Some hosts strip .html from URLs.
  return (
    (await caches.match(path, { cacheName })) ?? (await caches.match(`${path}.html`, { cacheName })) ?? fetch(request)
  );
}

/** A hashed path has the same content in every cache. @type {(request: Request, path: string) => Promise<Response>} */
async function serveFromAnyCache(request, path) {
  return (await caches.match(path, { cacheName: CURRENT_CACHE_NAME })) ?? (await caches.match(path)) ?? fetch(request);
}

/** Older caches are unused once the only open page runs this build. */
async function deleteOlderCaches() {
  if ((await worker.clients.matchAll()).length > 1) return;
  const cacheNames = (await caches.keys()).filter((name) => name.startsWith(CACHE_PREFIX));
  await Promise.all(
    cacheNames.slice(0, Math.max(0, cacheNames.indexOf(CURRENT_CACHE_NAME))).map((name) => caches.delete(name)),
  );
}

worker.addEventListener("install", (event) => event.waitUntil(precacheBuild().catch(broadcastInstallError)));
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener("message", (event) => event.data === BUILD.id && event.waitUntil(deleteOlderCaches()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const url = new URL(request.url);
  if (request.method !== "GET" || !request.url.startsWith(scopeUrl.href)) return;
  const path = url.pathname.slice(scopeUrl.pathname.length) || "index.html";
  const buildId = url.searchParams.get("v");
  // site-json.js needs the host's actual response, and has its own fallback.
  if (path === "site.json") return;
  if (REPLACEABLE_PATH_PATTERN.test(path) && Object.hasOwn(BUILD.files, path))
    event.respondWith(serveNetworkFirst(event, path));
  else if (HASHED_PATH_PATTERN.test(path)) event.respondWith(serveFromAnyCache(request, path));
  else if (buildId || Object.hasOwn(BUILD.files, path) || Object.hasOwn(BUILD.files, `${path}.html`)) {
    event.respondWith(serveFromBuildCache(request, `./${path}`, buildId));
  }
});
