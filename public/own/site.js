// Makes the running site an author's own. start.js loads this only for a site.json that needs it.
import { withStallTimeout } from "../download.js";
import { createAlert, createElement } from "../elements.js";
import { tintProperties } from "./colours.js";
import { Dresser, recolour } from "./look.js";
import { keepReworded, sparing } from "./rewording.js";
import { SITE, stampOf } from "./services.js";
import { callsOf, keysOf } from "./settings.js";

export { check } from "./settings.js";

/** @typedef {import("./settings.js").Settings} Settings */

const root = document.documentElement;
const app = /** @type {Element} */ (document.getElementById("app"));
/** The game or variant that the address names. */
const named = () => location.hash.split(/[/?]/, 3)[2];
/** @type {MutationObserver | undefined} */
let rewording;
/** @type {string | undefined} */
let usualLogo;

/** On a phone the prompt and the result lie below the fold, until the page's board is brought to the top. @param {Event} event */
function showWholeBoard({ target }) {
  if (!(target instanceof Element && target.closest("#landing"))) return;
  const behavior = matchMedia("(prefers-reduced-motion: reduce)").matches ? "auto" : "smooth";
  target.scrollIntoView({ block: target.clientHeight > innerHeight ? "start" : "nearest", behavior });
}
addEventListener("move", showWholeBoard, { once: true });

/** @type {(address: string, settings: Settings) => string} */
function spelledOut(address, { variants = [] }) {
  const [, page, id, keys = ""] =
    /^#\/(variant|play|new|embed|invite|analyse|edit|lab)\/([\w-]+)\/?(?:\?(.*))?$/.exec(address) ?? [];
  const variant = variants.find((variant) => variant.id.toLowerCase() === id?.toLowerCase());
  if (!variant) return address;
  // A lesson or a puzzle is of the game itself.
  const own = /(^|&)mode=(lesson|puzzle)/.test(keys) ? "" : keysOf(variant);
  return `#/${page === "variant" ? "play" : page}/${variant.game}?${own}&${keys}`;
}

/** @type {(settings: Settings, dressers: Dresser[]) => void} */
function dressPage({ logo, tint, theme, buy }, dressers) {
  for (const [name, value] of tintProperties(tint)) root.style.setProperty(name, value);
  if (theme) root.dataset.theme = theme;
  else if (usualLogo) root.dataset.theme = "auto";
  root.toggleAttribute("data-sells", Boolean(buy));
  const icon = /** @type {Element} */ (document.getElementById("icon-logo"));
  usualLogo ??= icon.innerHTML;
  icon.innerHTML = logo ? `<image href="${logo}" width="24" height="24"/>` : usualLogo;
  // The sheets are fetched again, in the new colours.
  for (const old of document.querySelectorAll("#sheets > div")) old.remove();
  const sprites = `<svg>${dressers.map((dresser) => dresser.sprites()).join("")}</svg>`;
  document.getElementById("sheets")?.append(createElement("div", { innerHTML: sprites }));
}

/** @type {(brand: import("../site-config.js").SiteConfig, settings: Settings, build: string) => Promise<void>} */
export async function dress(brand, settings, build) {
  const { looks = {}, variants = [], page } = settings;
  const others = brand.links;
  brand.links = (gameLink) => [...callsOf(settings), ...others(gameLink)];
  brand.hasPage = Boolean(page);
  brand.footer = settings.credit;
  brand.credit = (game) => looks[game]?.credit;
  brand.spelledOut = (address) => spelledOut(address, settings);
  brand.variantsOf = (game) => variants.filter((variant) => variant.game === game);
  brand.renderLandingPage = async (host, [describe]) => {
    const isWritten = () => document.getElementById("landing")?.dataset.stamp === stampOf(JSON.stringify(settings));
    if (page ? !isWritten() : variants.length) {
      /** @type {typeof import("./front.js")} */
      const { showFront } = await withStallTimeout("own/front.js", import(`${SITE}own/front.js?v=${build}`));
      await showFront(host, settings, { describe, build, hasRelays: brand.relays.length > 0 });
    }
    document.querySelector("#landing > .error")?.remove();
    if (page && brand.fault) document.getElementById("landing")?.prepend(createAlert(brand.fault));
  };

  const all = await Promise.all(Object.entries(looks).map(([game, look]) => Dresser.of(game, look, build)));
  const dressers = new Map(Object.keys(looks).map((game, index) => [game, all[index]]));
  brand.art = (sheet, text) =>
    all.filter(({ sheets }) => sheets.includes(sheet)).reduce((art, it) => recolour(art, it.sideColours), text);
  brand.colours = (game, text) => dressers.get(game)?.recolour(text) ?? text;
  brand.pictured = (game) => (dressers.get(game)?.pictures ?? []).map(({ code }) => code).join(" ");
  brand.standAlone = (game, svg) => {
    const dresser = dressers.get(game);
    return dresser?.withSprites(svg.replace(/(?<=>)[^<]+(?=<\/(text|tspan)>)/g, dresser.reword)) ?? svg;
  };
  dressPage(settings, all);
  rewording?.disconnect();
  if (all.some(({ names }) => names.size)) {
    const gameOnShow = () => variants.find(({ id }) => id === named())?.game ?? named();
    const own = variants.flatMap(({ name, about }) => (about ? [about, name] : [name]));
    const reword = (/** @type {string} */ text) => dressers.get(gameOnShow())?.reword(text) ?? text;
    rewording = keepReworded(app, sparing(own, reword));
  }
}
