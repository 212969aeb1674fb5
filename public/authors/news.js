// The studio's one line of news, with a way to undo what it reports.
import { createAlert, buildElement } from "../elements.js";
import { button } from "./fields.js";

export class News {
  element = buildElement("div.toast", {});

  clear = () => this.element.replaceChildren();
  #close = () => button("Close", this.clear, "quiet");

  /** @type {(words: string, undo?: () => void, label?: string) => void} */
  tell = (words, undo, label = "Undo") => {
    const line = buildElement("p", { role: "status" });
    this.element.replaceChildren(line, ...(undo ? [button(label, () => (this.clear(), undo()))] : []), this.#close());
    line.append(words);
  };

  /** @param {string} words */
  warn = (words) => this.element.replaceChildren(createAlert(words), this.#close());
}
