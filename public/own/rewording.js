// Gives the sides the author's names. They are in every kind of text, from prompts to lessons, so the page is reworded
// as a browser would translate it.

const LABELS = ["aria-label", "title"];
/** Records, and what has been reworded already. */
const AS_WRITTEN = "textarea, code, pre, [data-as-written]";

/** What each was last made to say, since a new name may hold an old one. @type {WeakMap<Node, string>} */
const written = new WeakMap();

/** @type {(node: Node, reword: (text: string) => string) => void} */
export function rewordWithin(node, reword) {
  if (node.parentElement?.closest(AS_WRITTEN)) return;
  const labels = node instanceof Element ? LABELS.flatMap((name) => node.getAttributeNode(name) ?? []) : [];
  for (const holder of node.nodeType === Node.TEXT_NODE ? [node] : labels) {
    const text = holder.nodeValue ?? "";
    if (written.get(holder) === text) continue;
    written.set(holder, reword(text));
    if (reword(text) !== text) holder.nodeValue = reword(text);
  }
  for (const child of node.childNodes) rewordWithin(child, reword);
}

/** Rewords whatever comes into an element, before it is drawn. @type {(root: Element, reword: (text: string) => string) => MutationObserver} */
export function keepReworded(root, reword) {
  const observer = new MutationObserver((changes) => {
    for (const { type, target, addedNodes } of changes) {
      for (const node of type === "childList" ? addedNodes : [target]) rewordWithin(node, reword);
    }
  });
  observer.observe(root, { subtree: true, childList: true, characterData: true, attributeFilter: LABELS });
  return observer;
}

/** Leaves the author's own phrases as they are written. @type {(phrases: string[], reword: (text: string) => string) => (text: string) => string} */
export function sparing([phrase, ...others], reword) {
  if (phrase === undefined) return reword;
  const rest = sparing(others, reword);
  return (text) => text.split(phrase).map(rest).join(phrase);
}
