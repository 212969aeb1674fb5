// Draws an author's front page where index.html lacks it or has an older one, and their variants' cards.
import { createElement, buildElement } from "../elements.js";
import { landing } from "./landing.js";
import { card, offersOf } from "./offers.js";
import { svgAddress } from "./services.js";

/** @type {(tag: "link" | "script", properties: Record<string, string>, present: string) => Promise<unknown> | undefined} */
function need(tag, properties, present) {
  if (document.querySelector(present)) return;
  return new Promise((done) =>
    document.head.append(createElement(tag, { ...properties, onload: done, onerror: done })),
  );
}

/** Changes only what differs, so that a game under way on the board goes on. @type {(old: Element, fresh: Element) => void} */
function patch(old, fresh) {
  for (const { name, value } of fresh.attributes) old.setAttribute(name, value);
  [...fresh.children].forEach((child, index) => {
    const other = old.children[index];
    if (child.tagName === "MAIN") patch(other, child);
    else if (!other.isEqualNode(child)) other.replaceWith(child);
  });
}

/** @type {(host: HTMLElement, settings: import("./settings.js").Settings, context: import("./offers.js").Context) => Promise<void>} */
export async function showFront(host, settings, context) {
  const [offers, { logo, page }] = [await offersOf(settings, context), settings];
  const board = (/** @type {import("./offers.js").Offer} */ { svg }) => svgAddress(svg);
  if (!page)
    return host.replaceChildren(
      buildElement("div.games", {}, ...offers.map((it) => card(it, board(it), context.hasRelays))),
    );
  await Promise.all([
    need("link", { rel: "stylesheet", href: `own/page.css?v=${context.build}` }, "link[href^='own/page.css']"),
    need("script", { src: `embed.js?v=${context.build}` }, "script[src^='embed.js']"),
  ]);
  if (!host.isConnected) return;
  const [old, fresh] = [
    document.getElementById("landing"),
    landing(settings, offers, { logo, hero: page.hero, board }, context.hasRelays),
  ];
  if (old?.dataset.isLive && old.children.length === fresh.children.length) return patch(old, fresh);
  fresh.dataset.isLive = "yes";
  old?.remove();
  document.getElementById("app")?.before(fresh);
}
