// On a phone the preview takes the form's place. It is a step in the history, so that Back returns to the form.
import { button } from "./fields.js";

/** @type {(onChange: (isOpen: boolean) => void, signal: AbortSignal) => {button: HTMLElement, show: () => void}} */
export function peek(onChange, signal) {
  const isOpen = () => history.state?.isPreviewing === true;
  const show = () => {
    toggle.setAttribute("aria-pressed", String(isOpen()));
    onChange(isOpen());
  };
  // The step is used again, since `history.back()` might only go back within the preview's frame.
  const press = () => history[history.state ? "replaceState" : "pushState"]({ isPreviewing: !isOpen() }, "");
  const toggle = button("Preview", () => (press(), show()), "preview-toggle");
  addEventListener("popstate", show, { signal });
  return { button: toggle, show };
}
