// Bootstrap: reads build.json, loads the build that it identifies, and reports any load error.
//
// An index.html from an earlier build may load this file, and a browser may have cached an earlier version of it. So
// build.json's keys, the names start.js and site.css, and the arguments of `start` must not change.
import { downloadBytes, downloadResponse, sleep, withStallTimeout } from "./download.js";
import { createAlert, createElement, createRetryButton } from "./elements.js";

/** @typedef {{id: string, wasm: string, isDraft: boolean}} Build The build.json that tools/sitegen writes. */

const findSplashStyle = () =>
  /** @type {HTMLLinkElement | null} */ (document.querySelector("link[rel=stylesheet][href='splash.css']"));

/** The paths requested during this page load. @type {string[]} */
const requestedPaths = [];

/** @type {<T>(path: string, load: (path: string) => Promise<T>) => Promise<T>} */
function loadTracked(path, load) {
  requestedPaths.push(path);
  return withStallTimeout(path, load(path));
}

/** @param {string} href */
async function loadStyle(href) {
  const link = createElement("link", { rel: "stylesheet", href });
  // Insert it before any style sheets that the owner has added.
  (findSplashStyle() ?? document.head.lastElementChild)?.after(link);
  try {
    await new Promise((onload, onerror) => Object.assign(link, { onload, onerror }));
    // Chrome also fires `load` if the host responds with an HTML fallback page, which has no CSS rules.
    if (link.sheet?.cssRules.length) return findSplashStyle()?.remove();
  } catch {
    // Reported below.
  }
  throw Error("site.css could not be fetched");
}

/** @type {(path: string) => Promise<typeof import("./start.js")>} */
const loadScript = (path) =>
  import(new URL(path, document.baseURI).href).catch((cause) => {
    throw cause instanceof TypeError ? Error("start.js could not be fetched") : cause;
  });

/** Bypasses the HTTP cache first, since a reload alone would reuse a cached bad response. */
async function refetchAndReload() {
  await Promise.race([Promise.allSettled(requestedPaths.map((path) => downloadBytes(path, "reload"))), sleep(3000)]);
  location.reload();
}

/** @param {unknown} cause */
function showLoadError(cause) {
  // A pending style sheet blocks rendering.
  if (!findSplashStyle()?.sheet) findSplashStyle()?.remove();
  const reason = cause instanceof Error ? cause.message : cause;
  const message = createAlert(`The games could not be loaded. Check your connection, and try again. (${reason})`);
  const loadingText = document.getElementById("loading");
  if (loadingText) loadingText.replaceWith(message, createRetryButton(refetchAndReload));
  else document.body.prepend(message, createRetryButton(refetchAndReload));
}

/** Shows the start position while the wasm loads. Skipped if options or custom colours would change the board. */
function showStartPosition() {
  const game = /^#\/play\/([a-z-]+)([?&](seats|guide|time)=[^?&]*)*$/.exec(location.hash)?.[1];
  if (!game || !document.querySelector("[data-hint]")) return;
  const onload = () => document.querySelector(".splash .icon")?.replaceWith(image);
  const image = createElement("img", {
    className: "start-position",
    alt: "The starting position",
    onload,
    src: `starts/${game}.svg`,
  });
}

async function boot() {
  const manifestRequest = downloadResponse("build.json", "no-cache");
  // A rejection is reported where the promise is awaited, below.
  manifestRequest.catch(() => {});
  if (document.readyState === "loading") {
    await new Promise((resolve) => document.addEventListener("readystatechange", resolve, { once: true }));
  }
  document.querySelector(".late")?.remove();
  // The page's own floor.js may be missing, or may not have run yet. The build bundles this import.
  await import("./floor.js");
  if (document.documentElement.hasAttribute("data-unfit")) return;
  showStartPosition();
  /** @type {Build} */
  const build = await (await manifestRequest).json();
  const assets = Promise.all([
    loadTracked(build.wasm, downloadBytes),
    loadTracked(`site.css?v=${build.id}`, loadStyle),
  ]);
  const wasm = assets.then(([bytes]) => bytes);
  const script = loadTracked(`start.js?v=${build.id}`, loadScript);
  await Promise.all([wasm, script.then(({ start }) => start(build, wasm))]);
}

boot().catch(showLoadError);
