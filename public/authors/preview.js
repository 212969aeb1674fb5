// The site itself, in a frame, showing the draft. See `previewed` in site-json.js.
import { createElement, buildElement } from "../elements.js";
import { SITE } from "../own/services.js";
import { button } from "./fields.js";

const WIDTHS = { Desktop: 1280, Phone: 390 };
/** Lets typing pause. */
const DELAY_MS = 250;

/** @param {AbortSignal} signal Aborts when the studio is left. */
export function preview(signal) {
  const frame = createElement("iframe", { title: "Preview of your site", src: `${SITE}index.html#/`, loading: "lazy" });
  const screen = buildElement("div.preview-viewport", {}, frame);
  let device = innerWidth < 700 ? "Phone" : "Desktop";
  const fit = () => {
    const width = WIDTHS[/** @type {"Phone"} */ (device)];
    screen.style.setProperty("--width", `${width}px`);
    screen.style.setProperty("--scale", String(Math.min(1, screen.clientWidth / width) || 1));
    for (const made of devices) made.setAttribute("aria-pressed", String(made.name === device));
  };
  const devices = Object.keys(WIDTHS).map((name) =>
    Object.assign(
      button(name, () => ((device = name), fit()), "repeats"),
      { name },
    ),
  );
  // Or a screen reader would list the page's landmarks and the studio's under the same names.
  frame.onload = () => {
    const page = /** @type {Document} */ (frame.contentDocument);
    const name = () => {
      for (const part of page.querySelectorAll("header, nav, main, footer")) {
        const label = part.getAttribute("aria-label") ?? "";
        if (!label.startsWith("Preview")) part.setAttribute("aria-label", `Preview ${label}`.trim());
      }
    };
    new MutationObserver(name).observe(page, { childList: true, subtree: true });
    name();
  };
  new ResizeObserver(fit).observe(screen);
  const toFront = button("Front page", () => frame.contentWindow?.location.replace(frame.src), "quiet");
  signal.addEventListener("abort", () => Reflect.deleteProperty(window, "xenoboardPreview"));
  let [timer, shown] = [0, ""];
  return {
    element: buildElement(
      "section.preview-pane",
      { "aria-label": "Preview" },
      buildElement("div.choices", {}, ...devices, toFront),
      screen,
    ),
    /** @param {object} settings */
    show(settings) {
      if (shown === (shown = JSON.stringify(settings))) return;
      Reflect.set(window, "xenoboardPreview", settings);
      clearTimeout(timer);
      timer = setTimeout(() => frame.contentWindow?.dispatchEvent(new Event("xenoboard-preview")), DELAY_MS);
    },
  };
}
