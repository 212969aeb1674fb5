// Starts the site with the assets that boot.js has loaded. The build bundles the wasm's bindings into this file.
import instantiate, { game_ids, start as mount } from "xenoboard-site";
import { applyAccent } from "./accent.js";
import { createSiteConfig } from "./site-config.js";
import { withStallTimeout } from "./download.js";
import { createAlert, createElement, createRetryButton } from "./elements.js";
import { isOnOwnLandingPage, setCallListener, rejectAllCalls, sendToHost, initFrame } from "./frame.js";
import icons from "./icons.svg";
import { precacheSite } from "./offline.js";
import { createCachedLoader, createChunkLoader } from "./chunks.js";
import { parseSettings, hasBrandingKeys } from "./settings.js";
import { fetchSiteJson, loadPreviewJson } from "./site-json.js";

/** @typedef {Awaited<ReturnType<typeof loadSettings>>} LoadedSettings */

const SITE_URL = new URL(".", import.meta.url);

/** Icons are not in index.html, which an owner may keep from an earlier build. */
function insertIcons() {
  /** @type {HTMLElement} */ (document.getElementById("sheets")).innerHTML = icons;
}

const loadStyles = createCachedLoader((bytes) => {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(new TextDecoder().decode(bytes));
  document.adoptedStyleSheets = [...document.adoptedStyleSheets, sheet];
});

/** @param {string} cause */
function showRetryToast(cause) {
  const closeButton = createElement("button", { className: "button quiet", onclick: () => toast.remove() }, "Close");
  const message = createAlert(`This site's name, colour and links could not be loaded (${cause}).`);
  const toast = createElement("div", { className: "toast" }, message, createRetryButton(), closeButton);
  document.body.append(toast);
}

/** After a wasm trap, its state may be corrupt and its event handlers may not work. @param {unknown} error */
function reportTrap(error) {
  if (!(error instanceof WebAssembly.RuntimeError) || document.getElementById("trap")) return;
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  const message = createAlert("This page has stopped working, by a fault in its code. Your saved games are kept.");
  document.body.append(createElement("div", { className: "toast", id: "trap" }, message, createRetryButton()));
}

/** @type {(path: string, buildId: string) => Promise<any>} */
const loadScript = (path, buildId) =>
  withStallTimeout(path, import(`${SITE_URL}${path}?v=${buildId}`)).catch((cause) => {
    throw cause instanceof TypeError ? Error(`${path} could not be fetched`) : cause;
  });

/** Loads site.json, and own/site.js if it has branding keys. @param {string} buildId */
async function loadSettings(buildId) {
  const siteJson = (await loadPreviewJson(SITE_URL)) ?? (await fetchSiteJson(SITE_URL));
  if (siteJson.networkError && !siteJson.json) showRetryToast(siteJson.networkError);
  const needsBranding = hasBrandingKeys(siteJson.json ?? {}) || "xenoboardPreview" in window;
  /** @type {typeof import("./own/site.js") | undefined} */
  const branding = needsBranding
    ? await loadScript("own/site.js", buildId).catch(({ message }) => showRetryToast(message))
    : undefined;
  return { siteJson, branding };
}

/** @type {(settings: LoadedSettings, buildId: string) => Promise<import("./site-config.js").SiteConfig>} */
async function resolveSiteConfig({ siteJson, branding }, buildId) {
  const gameIds = game_ids().split(" ");
  const parsed = (branding?.check ?? parseSettings)(siteJson.json ?? {}, gameIds);
  const siteConfig = createSiteConfig(siteJson, parsed, gameIds);
  await branding?.dress(siteConfig, parsed.settings, buildId).catch(({ message }) => showRetryToast(message));
  if (siteJson.json && !siteConfig.hasPage) document.getElementById("landing")?.remove();
  if (siteConfig.fault) console.warn(siteConfig.fault);
  return siteConfig;
}

/** @type {(build: import("./boot.js").Build, wasm: Promise<ArrayBuffer>) => Promise<void>} */
export async function start({ id: buildId, isDraft }, wasm) {
  insertIcons();
  addEventListener("error", ({ error }) => reportTrap(error));
  addEventListener("unhandledrejection", ({ reason }) => reportTrap(reason));
  const dependencies = Promise.all([
    wasm.then((bytes) => instantiate({ module_or_path: bytes })),
    loadSettings(buildId),
  ]);
  const accents = { site: "", embed: "" };
  const applyActiveAccent = () => applyAccent(accents.embed || accents.site);
  const setAccent = (/** @type {string} */ accent) => {
    const isColour = applyAccent(accent);
    accents.embed = isColour ? accent : "";
    applyActiveAccent();
    return isColour;
  };
  const startup = dependencies.then(async ([mainExports, settings]) => {
    const siteConfig = {};
    /** @param {LoadedSettings} settings */
    const applySettings = async (settings) => {
      const resolvedConfig = await resolveSiteConfig(settings, buildId);
      /** @type {(page: string, container: HTMLElement, services: import("./own/services.js").Services) => void} */
      const showPage = (page, container, services) => {
        const showStudio = async () =>
          (await loadScript("authors/studio.js", buildId)).show(container, services, buildId);
        (page === "front" ? resolvedConfig.renderLandingPage(container, services) : showStudio()).catch(({ message }) =>
          container.replaceChildren(createAlert(`This page could not be loaded: ${message}.`), createRetryButton()),
        );
      };
      Object.assign(siteConfig, resolvedConfig, { show: showPage });
      accents.site = resolvedConfig.accent;
      applyActiveAccent();
    };
    await applySettings(settings);
    // The studio's preview reapplies the settings whenever the draft changes.
    addEventListener("xenoboard-preview", async () => {
      await applySettings(await loadSettings(buildId));
      dispatchEvent(new Event("hashchange"));
    });
    const loadChunkCode = createChunkLoader(mainExports);
    /** @type {(chunk: string, needsStyles: boolean) => Promise<unknown>} */
    const loadChunk = (chunk, needsStyles) =>
      Promise.all([loadChunkCode(chunk), needsStyles && loadStyles(`parts.css?v=${buildId}`)]);
    mount(buildId, loadChunk, siteConfig, {
      listen: setCallListener,
      refuse: rejectAllCalls,
      send: sendToHost,
      setAccent,
      isAtHome: isOnOwnLandingPage(),
    });
  });
  initFrame();
  startup.catch((error) => rejectAllCalls(String(error)));
  await startup;
  if (isDraft || parent !== window) return;
  // Lets sw.js delete older caches. Sent first: a message during an update would wake the old worker and stall the new.
  navigator.serviceWorker?.controller?.postMessage(buildId);
  // Precaching is optional. The studio also reports a failure to the owner.
  precacheSite(SITE_URL).catch((error) =>
    console.warn(`The site cannot be precached for offline use: ${error.message}.`),
  );
}
