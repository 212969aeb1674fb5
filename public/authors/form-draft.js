// Keeps what has been typed into the embed builder over a reload.
import { SITE } from "../own/services.js";

const KEY = `xenoboard:${SITE.pathname}:builder`;

/** @param {HTMLFormElement} form */
export function keepDraft(form) {
  try {
    sessionStorage.setItem(KEY, JSON.stringify([...new FormData(form)]));
  } catch {
    // The form works without storage.
  }
}

export function readDraft() {
  try {
    const entries = JSON.parse(sessionStorage.getItem(KEY) ?? "null");
    return entries ? new URLSearchParams(entries) : undefined;
  } catch {
    return undefined;
  }
}

/**
 * @param {HTMLFormElement} form
 * @param {URLSearchParams} draft
 * @param {(field: Element) => void} [follow] Hears of each field in turn, and may replace those after it.
 */
export function restoreDraft(form, draft, follow) {
  /** @type {Record<string, string[]>} */
  const left = {};
  for (const field of /** @type {Iterable<HTMLInputElement>} */ (/** @type {unknown} */ (form.elements))) {
    const values = (left[field.name] ??= draft.getAll(field.name));
    if (field.type === "checkbox") field.checked = values.includes(field.value);
    else if (values.length) {
      const [usual, value] = [field.value, values.shift() ?? ""];
      field.value = value;
      // A menu may no longer offer it.
      if (field.value !== value) field.value = usual;
      follow?.(field);
    }
  }
}
