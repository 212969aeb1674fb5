// A game's rules page, as it is on an author's own site.
import { buildElement } from "../elements.js";
import { rewordWithin } from "../own/rewording.js";
import { callsOf } from "../own/settings.js";
import { addLook, htmlOf, parsed } from "./index-page.js";

/** Our rulings must not pass for the author's. */
const VOICE = "Xenoboard wrote this page, and is the “we” and “our” in it.";

/**
 * @param {string} html
 * @param {import("../own/settings.js").Settings} settings
 * @param {{title: string, style: string, game: import("../own/services.js").GameInfo, dresser: import("../own/look.js").Dresser}} parts
 */
export function ownRules(html, settings, { title, style, game, dresser }) {
  const credit = settings.looks?.[game.id]?.credit;
  const page = parsed(dresser.redraw(html));
  const find = (/** @type {string} */ selector) => page.querySelector(selector);
  rewordWithin(page.body, (text) => dresser.reword(text));
  for (const line of credit ? page.querySelectorAll(".inventor") : []) line.textContent = credit ?? "";
  page.title = page.title.replace(/Xenoboard$/, () => title);
  find(".site-nav a")?.replaceChildren(title);
  find(".sprites")?.insertAdjacentHTML("beforeend", `<svg>${dresser.sprites()}</svg>`);
  const buy = callsOf(settings).find(({ kind }) => kind === "buy");
  if (buy) find(".actions")?.append(" ", buildElement("a", { href: buy.url }, buy.label));
  if (settings.credit || settings.page) {
    find("p.credit")?.append(` ${VOICE}`);
    find(".disclaimer")?.replaceChildren(settings.credit ?? "");
  }
  // The site shows the article beside a game, and must not reword it again.
  const article = find("article:not([class])");
  article?.replaceChildren(buildElement("div", { "data-as-written": "" }, ...article.childNodes));
  addLook(page, settings, `../${style}`);
  return htmlOf(page);
}
