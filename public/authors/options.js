// A game's options, as fields.
import { createElement, buildElement } from "../elements.js";
import { parseOptions } from "../embed-url.js";
import { field, menu, row } from "./fields.js";

/** The menu's entry for a value that is typed. */
const OTHER = "other";

/**
 * `hear` gets the options that matter and are not the usual ones, and whether that shows or hides any field.
 * @type {(game: import("../own/services.js").GameInfo, read: () => string, hear: (options: string, isReshaped: boolean) => void) => HTMLElement[]}
 */
export function optionFields({ options }, read, hear) {
  /** @type {(values: URLSearchParams, key: string) => string | undefined} */
  const valueOf = (values, key) => values.get(key) ?? options.find((option) => option.key === key)?.choices[0].value;
  /** @type {(values: URLSearchParams) => typeof options} */
  const mattering = (values) =>
    options.filter(({ onlyWhen }) => !onlyWhen || valueOf(values, onlyWhen.key) === onlyWhen.value);
  /** @type {(key: string, value: string) => void} */
  const set = (key, value) => {
    const values = parseOptions(read());
    values.set(key, value);
    const given = mattering(values).filter(
      ({ key, choices }) => values.get(key) && values.get(key) !== choices[0].value,
    );
    hear(
      given.map(({ key }) => `${key}=${values.get(key)}`).join(" "),
      options.some(({ onlyWhen }) => onlyWhen?.key === key),
    );
  };
  const fieldOf = (/** @type {typeof options[0]} */ { key, label, choices, otherValues }) => {
    const value = valueOf(parseOptions(read()), key) ?? "";
    // A list may be typed with spaces or commas, which would end the option.
    const typed = () =>
      input.value
        .trim()
        .replace(/(?<=\d)\s*[x×]\s*(?=\d)/i, "x")
        .replace(/[\s,]+/g, "-");
    const input = createElement("input", {
      name: `option-${key}`,
      value,
      spellcheck: false,
      oninput: () => set(key, typed()),
    });
    if (choices.length === 1) return field(undefined, label, input);
    const isOther = choices.every((choice) => choice.value !== value);
    const other = createElement("label", { hidden: !isOther }, buildElement("span", {}, otherValues ?? ""), input);
    const listed = choices.map((choice) => [choice.value, choice.label]);
    if (listed.every(([, label]) => /^\d+$/.test(label))) listed.sort(([one], [other]) => Number(one) - Number(other));
    const select = menu(
      otherValues ? [...listed, [OTHER, "Something else…"]] : listed,
      isOther ? OTHER : value,
      (value) => {
        other.hidden = value !== OTHER;
        if (value === OTHER) input.focus();
        else set(key, (input.value = value));
      },
    );
    select.name = `choice-${key}`;
    return field(undefined, label, select, other);
  };
  const shown = mattering(parseOptions(read()));
  return [...new Set(shown.map(({ group }) => group))].flatMap((heading) => [
    ...(heading ? [buildElement("h2", {}, heading)] : []),
    row(...shown.filter(({ group }) => group === heading).map(fieldOf)),
  ]);
}
