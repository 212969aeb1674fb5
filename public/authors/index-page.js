// An author's index.html and manifest. Neither holds anything of a build, so each can be kept through an update.
import { createElement, buildElement } from "../elements.js";
import { nightOf } from "../own/colours.js";
import { FIRST_STYLE } from "./first-release.js";

/**
 * @typedef {import("../own/settings.js").Settings} Settings
 * @typedef {{title: string, tagline: string}} Words
 */

const USUAL = {
  title: "Xenoboard",
  tagline: "Learn and play little-known board games in your browser, against a friend or the computer.",
};

/** @type {(settings: Settings, game: {name: string, tagline: string}) => Words} */
export function wordsOf({ title, tagline, page }, game) {
  const usual = page ? { title: game.name, tagline: game.tagline } : USUAL;
  return { title: title ?? usual.title, tagline: tagline ?? usual.tagline };
}

export const parsed = (/** @type {string} */ html) => new DOMParser().parseFromString(html, "text/html");
export const htmlOf = (/** @type {Document} */ page) => `<!doctype html>\n${page.documentElement.outerHTML}`;

/** @type {(page: Document, settings: Settings, style: string) => void} */
export function addLook(page, { theme }, style) {
  page.head.append(buildElement("link", { "data-own": "", rel: "stylesheet", href: style }));
  if (theme) page.documentElement.dataset.theme = theme;
  else delete page.documentElement.dataset.theme;
}

export const written = (/** @type {object} */ value) => `${JSON.stringify(value, null, 2)}\n`;

/** Whatever the owner has added to the page stays. @param {Document} page */
function removeBuild(page) {
  for (const hint of page.querySelectorAll("[data-hint], link[href*='xenoboard-site-']")) hint.remove();
  const firstScript = page.querySelector("script[data-wasm]");
  if (!firstScript) return;
  const styles = [...page.querySelectorAll("link")].filter((link) => FIRST_STYLE.test(link.getAttribute("href") ?? ""));
  (styles[0] ?? firstScript).before(
    createElement("script", { type: "module", src: "boot.js", async: true }),
    createElement("script", { src: "floor.js", defer: true }),
    createElement("link", { rel: "stylesheet", href: "splash.css" }),
  );
  for (const old of [firstScript, ...styles]) old.remove();
}

/** @type {(html: string, settings: Settings, words: Words, style: string, landing?: HTMLElement) => string} */
export function ownIndex(html, settings, { title, tagline }, style, landing) {
  const page = parsed(html);
  removeBuild(page);
  // The first release's index.html lacks this tag.
  if (!page.querySelector("[name=darkreader-lock]"))
    page.head.append(createElement("meta", { name: "darkreader-lock" }));
  for (const earlier of page.querySelectorAll("[data-own], #landing")) earlier.remove();
  const contents = {
    "[property='og:title']": title,
    "[name=description], [property='og:description']": tagline,
    // Social sites fetch the picture only from a whole address.
    "[property='og:image']": `${settings.address ?? ""}social.png`,
    "[name=theme-color]": nightOf(settings.tint),
  };
  for (const [selector, content] of Object.entries(contents)) {
    for (const tag of page.querySelectorAll(selector)) tag.setAttribute("content", content);
  }
  for (const heading of page.querySelectorAll("title, .splash h1")) heading.textContent = title;
  const add = (/** @type {string} */ tag, /** @type {Record<string, string>} */ attributes) =>
    buildElement(tag, { "data-own": "", ...attributes });
  if (landing) {
    // First, so that the site's other sheets outrank it.
    page.querySelector("link[rel=stylesheet]")?.before(add("link", { rel: "stylesheet", href: "base.css" }));
    page.head.append(
      add("link", { rel: "stylesheet", href: "own/page.css" }),
      add("script", { src: "own/away.js" }),
      add("script", { src: "embed.js", defer: "" }),
    );
    page.getElementById("app")?.before(landing);
  }
  if (settings.address) page.head.append(add("link", { rel: "canonical", href: settings.address }));
  addLook(page, settings, style);
  return htmlOf(page);
}

/** @type {(json: string, settings: Settings, words: Words) => string} */
export const ownManifest = (json, { accent, tint }, { title, tagline }) =>
  written({
    ...JSON.parse(json),
    name: title,
    short_name: title,
    description: tagline,
    background_color: nightOf(tint),
    theme_color: accent ?? nightOf(tint),
  });
