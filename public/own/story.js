// An author's Markdown, as elements. It gives no raw HTML, no script address and no picture from another host.
import { micromark } from "micromark";
import { buildElement } from "../elements.js";
import { completed } from "./addresses.js";

/** @param {string} markdown */
export function storyOf(markdown) {
  // Inert, so that nothing is fetched. micromark writes any HTML of the author's as text.
  const { body } = new DOMParser().parseFromString(micromark(markdown), "text/html");
  for (const picture of body.querySelectorAll("img")) picture.replaceWith(picture.alt);
  for (const link of body.querySelectorAll("a")) {
    const address = completed(link.getAttribute("href") ?? "");
    if (/^(https?:\/\/|mailto:|#\/|rules\/)/i.test(address)) link.setAttribute("href", address);
    else link.replaceWith(...link.childNodes);
  }
  // The page has its own first heading, and a level must not be skipped.
  const headings = [...body.querySelectorAll("h1, h2, h3, h4, h5, h6")];
  for (const heading of headings) {
    heading.replaceWith(buildElement(heading.tagName > headings[0].tagName ? "h3" : "h2", {}, ...heading.childNodes));
  }
  return [...body.childNodes];
}
