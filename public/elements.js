// DOM helpers for the elements that are created outside the wasm.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, unknown>} properties
 * @param {(Node | string)[]} children
 */
export function createElement(tag, properties, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, properties);
  element.append(...children);
  return element;
}

/**
 * Like `createElement`, but sets attributes, which survive serialisation. Omits non-string values and falsy children.
 * @param {string} selector A tag name and any classes, such as `a.button.primary`.
 * @param {Record<string, string | false | undefined>} attributes
 * @param {(Node | string | false | undefined)[]} children
 */
export function buildElement(selector, attributes, ...children) {
  const [tagName, ...classes] = selector.split(".");
  const element = document.createElement(tagName);
  if (classes.length) element.className = classes.join(" ");
  for (const [key, value] of Object.entries(attributes))
    if (typeof value === "string") element.setAttribute(key, value);
  element.append(...children.flatMap((child) => child || []));
  return element;
}

/** @param {() => unknown} onclick */
export const createRetryButton = (onclick = () => location.reload()) =>
  createElement("button", { type: "button", className: "button primary", onclick }, "Retry");

/** @param {string} text */
export function createAlert(text) {
  const message = createElement("p", { className: "error" }, text);
  // Firefox supports the `role` property only from version 119.
  message.setAttribute("role", "alert");
  return message;
}
