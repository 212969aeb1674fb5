// The studio's fields. Each edits one value of the draft, and has a place for that value's fault.
import { createElement, buildElement } from "../elements.js";
import { completed } from "../own/addresses.js";
import { readPicture } from "./pictures.js";

/** @typedef {import("./draft.js").Draft} Draft */

let count = 0;

/** @type {(label: string, onclick: () => unknown, kind?: string) => HTMLButtonElement} */
export const button = (label, onclick, kind = "") =>
  createElement("button", { type: "button", className: `button ${kind}`, onclick }, label);

/** @type {(legend: string, ...children: (Node | false | undefined)[]) => HTMLElement} */
export const group = (legend, ...children) =>
  buildElement("fieldset.panel", {}, buildElement("legend", {}, legend), ...children);
export const row = (/** @type {(Node | false | undefined)[]} */ ...children) =>
  buildElement("div.fields", {}, ...children);
export const note = (/** @type {(Node | string)[]} */ ...words) => buildElement("p.note", {}, ...words);

/** Shows a fault beside its field, or with an empty text takes it away. @type {(field: Element, fault: string) => void} */
export function showFault(field, fault) {
  const message = /** @type {Element} */ (field.querySelector(":scope > .error"));
  if (message.textContent !== fault) message.textContent = fault;
  field.querySelector("[aria-describedby]")?.setAttribute("aria-invalid", String(Boolean(fault)));
}

/** @type {(path: string | undefined, label: string, control: HTMLElement, ...more: (Node | false | undefined)[]) => HTMLElement} */
export function field(path, label, control, ...more) {
  const id = `fault-${++count}`;
  control.setAttribute("aria-describedby", id);
  const fault = buildElement("p.error", { id, "aria-live": "polite" });
  return buildElement(
    "div.field",
    { "data-path": path },
    buildElement("label", {}, buildElement("span", {}, label), control),
    ...more,
    fault,
  );
}

/** @type {(choices: string[][], chosen: string, hear: (value: string) => void) => HTMLSelectElement} */
export function menu(choices, chosen, hear) {
  const select = createElement("select", { onchange: () => hear(select.value) });
  select.append(...choices.map(([value, label]) => new Option(label, value, false, value === chosen)));
  return select;
}

/** @param {Draft} draft */
export const fieldsOf = (draft) => ({
  /** With `rows` it is a box of that many lines. @type {(path: string, label: string, properties?: Record<string, unknown>) => HTMLElement} */
  text(path, label, properties = {}) {
    const oninput = () => draft.set(path, input.value);
    const input = createElement(properties.rows ? "textarea" : "input", {
      name: path,
      value: draft.get(path) ?? "",
      oninput,
      ...properties,
    });
    return field(path, label, input);
  },

  /** @type {(path: string, label: string, placeholder?: string) => HTMLElement} */
  address(path, label, placeholder = "https://") {
    const input = createElement("input", {
      name: path,
      value: draft.get(path) ?? "",
      placeholder,
      inputMode: "url",
      spellcheck: false,
      oninput: () => draft.set(path, completed(input.value)),
      onchange: () => (input.value = completed(input.value)),
    });
    return field(path, label, input);
  },

  /** @type {(path: string, label: string, choices: string[][]) => HTMLElement} */
  choice: (path, label, choices) =>
    field(
      path,
      label,
      menu(choices, draft.get(path) ?? "", (value) => draft.set(path, value)),
    ),

  /** @type {(path: string, label: string, usual: string) => HTMLElement} */
  colour(path, label, usual) {
    const set = (/** @type {string | undefined} */ value) => {
      draft.set(path, value);
      show();
    };
    const input = createElement("input", { type: "color", oninput: () => set(input.value) });
    const reset = button("Reset", () => (set(undefined), input.focus()), "quiet");
    const show = () => {
      input.value = (draft.get(path) ?? usual).replace(/^#(.)(.)(.)$/, "#$1$1$2$2$3$3");
      reset.hidden = !draft.get(path);
    };
    show();
    const made = field(path, label, input, reset);
    made.classList.add("picker");
    return made;
  },

  /** `usual` gives the picture that stands while there is none. @type {(path: string, label: string, kind: import("./pictures.js").Kind, usual?: () => string) => HTMLElement} */
  picture(path, label, kind, usual) {
    const input = createElement("input", { type: "file", accept: "image/*" });
    const image = createElement("img", { alt: "" });
    const remove = button("Remove", () => (draft.set(path, undefined), show(), input.focus()), "quiet");
    // The fault is the file's and not the draft's, so the field has no path.
    const made = field(undefined, label, input, remove);
    const show = () => {
      const source = draft.get(path) ?? usual?.();
      if (source && image.src !== source) image.src = source;
      [image.hidden, remove.hidden] = [!source, !draft.get(path)];
    };
    const take = async (/** @type {File | undefined} */ file) => {
      if (!file) return;
      try {
        draft.set(path, await readPicture(file, kind));
        showFault(made, "");
      } catch (fault) {
        showFault(made, `${file.name} was not used: ${/** @type {Error} */ (fault).message}.`);
      }
      input.value = "";
      show();
    };
    input.onchange = () => take(input.files?.[0]);
    made.ondrop = (event) => {
      event.preventDefault();
      take(event.dataTransfer?.files[0]);
    };
    made.addEventListener("refresh", show);
    input.before(buildElement("span.upload-preview", {}, image));
    made.classList.add("upload");
    show();
    return made;
  },
});
