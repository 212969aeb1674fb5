// The embed builder: a form, the board that it describes, and the code for that board.
import { createElement, buildElement } from "../elements.js";
import { FRAME_PERMISSIONS, buildEmbedUrl, parseOptions } from "../embed-url.js";
import { SITE } from "../own/services.js";
import template from "./builder.html";
import { keepDraft, readDraft, restoreDraft } from "./form-draft.js";

/** @typedef {import("../own/services.js").GameInfo} GameInfo */

/** The builder that is on show. */
let root = buildElement("div", {});

/** @param {string} selector */
const find = (selector) => /** @type {HTMLElement} */ (root.querySelector(selector));
/** The input, select or textarea with this name or id. @param {string} name */
const field = (name) => /** @type {HTMLInputElement} */ (find(`[name="${name}"], #${name}`));

/** Text that is safe in an attribute, in HTML and in XML. @param {string} text */
const escaped = (text) =>
  text.replace(/[&<>"\n]/g, (letter) => ({ "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" })[letter] ?? "&#10;");

/** The text is selected first, so that it can be copied by hand where the clipboard is barred. @param {HTMLInputElement} box */
async function copy(box) {
  box.select();
  try {
    await navigator.clipboard.writeText(box.value);
    find("[role=status]").textContent = "Copied.";
  } catch {
    box.focus();
    find("[role=status]").textContent = "The text is selected. Copy it with Ctrl+C, or from your device's menu.";
  }
}

const FRAME_HEIGHT_PX = 720;
/** Lets typing pause before the board is started again. */
const PREVIEW_DELAY_MS = 300;

/** @param {string} key */
const optionField = (key) => field(`option-${key}`);

/** @param {GameInfo} game */
function showGame(game) {
  find("option[value=puzzle]").toggleAttribute("disabled", !game.hasPuzzles);
  if (!game.hasPuzzles && field("mode").value === "puzzle") field("mode").value = "play";
  field("preset").replaceChildren(...game.presets.map(({ name, options }) => new Option(name, options)));
  showPreset(game);
}

/** @param {GameInfo} game */
function showPreset(game) {
  const preset = parseOptions(field("preset").value);
  const fields = game.options.map(({ key, label, choices }) => {
    const value = preset.get(key) ?? choices[0].value;
    const offered = choices.some((choice) => choice.value === value) ? choices : [...choices, { value, label: value }];
    const options = offered.map((choice) => new Option(choice.label, choice.value, false, choice.value === value));
    return createElement(
      "label",
      {},
      createElement("span", {}, label),
      createElement("select", { name: `option-${key}` }, ...options),
    );
  });
  find("#options").replaceChildren(...fields);
}

/** The options that matter and are not the usual ones. The fields of those that do not matter are hidden. @param {GameInfo} game */
function readOptions(game) {
  const pairs = game.options.flatMap(({ key, choices, onlyWhen }) => {
    const select = optionField(key);
    const matters = !onlyWhen || optionField(onlyWhen.key).value === onlyWhen.value;
    select.parentElement?.toggleAttribute("hidden", !matters);
    return matters && select.value !== choices[0].value ? [`${key}=${select.value}`] : [];
  });
  return pairs.join(" ");
}

/** The element's attributes, without the empty ones. @param {GameInfo} game */
function readForm(game) {
  const mode = field("mode").value;
  const options = readOptions(game);
  const isGuided = mode === "lesson" || mode === "puzzle";
  const seats = Number(optionField("players")?.value) || game.seats.fewest;
  const attributes = {
    game: game.id,
    mode: mode === "play" ? "" : mode,
    seats: mode === "play" ? ["human", ...Array(seats - 1).fill(field("opponent").value)].join(",") : "",
    options: isGuided ? "" : options,
    position: isGuided ? "" : field("position").value,
    record: mode === "replay" ? field("record").value : "",
    theme: field("theme").value,
    accent: field("hasAccent").checked ? field("accent").value : "",
  };
  // XML allows no control characters.
  const clean = (/** @type {string} */ text) => text.replace(/[^\P{Cc}\n]/gu, " ").trim();
  return Object.fromEntries(
    Object.entries(attributes).flatMap(([name, value]) => (clean(value) ? [[name, clean(value)]] : [])),
  );
}

/** Both are well-formed XML too, as some blogs' templates demand. @type {(attributes: Record<string, string>, title: string, site: URL) => void} */
function showCode(attributes, title, site) {
  const written = Object.entries({ ...attributes, title }).map(([name, value]) => ` ${name}="${escaped(value)}"`);
  field("element").value =
    `<script src="${escaped(`${site}embed.js`)}" defer="defer"></script>\n<xeno-board${written.join("")}></xeno-board>`;
  const address = buildEmbedUrl(site, (name) => attributes[name] ?? "");
  field("iframe").value =
    `<iframe src="${escaped(address)}" title="${escaped(title)}" width="100%" height="${FRAME_HEIGHT_PX}" loading="lazy" allow="${FRAME_PERMISSIONS}" style="border:0"></iframe>`;
}

/** Without a fault, the code may be copied once it has been checked. @type {(fault: string, isChecked: boolean) => void} */
function showVerdict(fault, isChecked) {
  Object.assign(find("#refusal"), { hidden: !fault, textContent: fault && `There is no code yet. ${fault}` });
  for (const name of ["element", "iframe"]) {
    if (fault) field(name).value = "";
    find(`[data-copy=${name}]`).toggleAttribute("disabled", Boolean(fault) || !isChecked);
  }
  // The position may be the cause, so it must be in sight.
  if (fault && field("position").value) find("details").toggleAttribute("open", true);
}

/** What can be seen to be wrong without starting the board. @param {Record<string, string>} attributes */
function plainFault({ mode, record = "", position = "" }) {
  if ([record, position].some((text) => /^\S*(#\/|:\/\/)/.test(text))) {
    return "That is a link. Open it, press Export under the board, and paste the record from there.";
  }
  if (mode === "replay" && !record) return "Paste the game's record.";
  if (position && gameOf(record)) return "The record says where its game starts, so empty “Start from a position”.";
  return "";
}

/** The id in a record's `Game` tag. @param {string} record */
const gameOf = (record) => /\[\s*Game\s+"\s*([^"]*?)\s*"\s*]/i.exec(record)?.[1].toLowerCase();

/** Settles with the board's own reason for refusing these, or with an empty text. @param {Record<string, string>} attributes */
function showPreview(attributes) {
  const board = /** @type {HTMLElement & {record(): Promise<string>}} */ (
    find("xeno-board") ?? document.createElement("xeno-board")
  );
  for (const name of board.getAttributeNames()) if (!(name in attributes)) board.removeAttribute(name);
  for (const [name, value] of Object.entries(attributes)) board.setAttribute(name, value);
  if (!board.isConnected) find(".preview").append(board);
  return board.record().then(
    () => "",
    (fault) => String(fault.message),
  );
}

/** A position and a record are of one game, so each game keeps its own. @type {Map<string, string[]>} */
const setAside = new Map();

/** Says what was changed. @type {(from: GameInfo, to: GameInfo, names: string[]) => string} */
function switchGame(from, to, names) {
  const given = names.filter((name) => field(name).value.trim());
  setAside.set(
    from.id,
    names.map((name) => field(name).value),
  );
  names.forEach((name, index) => (field(name).value = setAside.get(to.id)?.[index] ?? ""));
  field("game").value = to.id;
  showGame(to);
  return given.length
    ? `Your ${given.join(" and ")} for ${from.name} will come back if you choose that game again.`
    : "";
}

/** @type {import("./studio.js").Tab} */
export async function embedTab({ draft: site, games: all, game: featured, describe, build }) {
  if (!customElements.get("xeno-board")) {
    await new Promise((onload, fail) => {
      const onerror = () => fail(Error("embed.js is missing"));
      document.head.append(createElement("script", { src: `${SITE}embed.js?v=${build}`, onload, onerror }));
    });
  }
  const { games: offered = [], variants = [], address } = site.check().settings;
  // A variant is a game with one version and no options.
  const asGame = async (
    /** @type {import("../own/settings.js").Variant} */ { id, name, game, options = "", position },
  ) => {
    const [, seats] = await describe(game, options, position).catch(() => ["", 0]);
    const presets = [{ name, about: "", options: "" }];
    return seats
      ? [{ ...featured, id, name, presets, options: [], seats: { fewest: Number(seats), most: Number(seats) } }]
      : [];
  };
  // The games that the front page leaves out come last, since a record may be of any.
  const [first, ...others] = [...new Set([featured, ...all.filter(({ id }) => offered.includes(id)), ...all])];
  const games = [first, ...(await Promise.all(variants.map(asGame))).flat(), ...others];
  root = createElement("div", { className: "builder", innerHTML: template });
  const [form, home] = [/** @type {HTMLFormElement} */ (find("form")), address ? new URL(address) : SITE];
  form.addEventListener("submit", (event) => event.preventDefault());
  field("accent").addEventListener("input", () => (field("hasAccent").checked = true));
  for (const button of root.querySelectorAll("[data-copy]")) {
    button.addEventListener("click", () => copy(field(button.getAttribute("data-copy") ?? "")));
  }
  const named = (/** @type {string | undefined} */ id) => games.find((game) => game.id === id);
  let game = games[0];
  let timer = 0;

  const update = () => {
    const attributes = readForm(game);
    for (const part of root.querySelectorAll("[data-modes]")) {
      part.toggleAttribute("hidden", !part.getAttribute("data-modes")?.split(" ").includes(field("mode").value));
    }
    const [fault, isTyped] = [plainFault(attributes), Boolean(attributes.record || attributes.position)];
    showCode(attributes, game.name, home);
    showVerdict(fault, !isTyped);
    find("[role=status]").textContent = "";
    clearTimeout(timer);
    timer = 0;
    if (fault) return find(".preview").replaceChildren();
    const own = (timer = setTimeout(async () => {
      const refusal = await showPreview(attributes);
      if (timer === own) showVerdict(refusal, true);
    }, PREVIEW_DELAY_MS));
  };

  /** Brings the other fields into line with one that has changed, and says what that took. @param {unknown} changed */
  const follow = (changed) => {
    const [before, recorded] = [game, named(gameOf(field("record").value))];
    if (changed === field("preset")) showPreset(game);
    if (changed === field("game")) {
      game = named(field("game").value) ?? game;
      return switchGame(before, game, ["position", "record"]);
    }
    if (changed !== field("record") || !recorded || recorded === game) return "";
    game = recorded;
    return `That record is of ${game.name}, so that game is now chosen. ${switchGame(before, game, ["position"])}`;
  };

  field("game").append(...games.map(({ id, name }) => new Option(name, id)));
  const isLocal = ["127.0.0.1", "localhost", "[::1]"].includes(home.hostname);
  find("#local").hidden = !isLocal;
  find("#insecure").hidden = isLocal || home.protocol === "https:";
  form.addEventListener("input", ({ target }) => {
    find("#mended").textContent = follow(target);
    update();
    keepDraft(form);
  });
  showGame(game);
  const draft = readDraft();
  if (draft) restoreDraft(form, draft, follow);
  find("details").toggleAttribute("open", Boolean(field("position").value));
  update();
  return [root];
}
