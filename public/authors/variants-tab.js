// An author's named variants: the list, and the one that is open.
import { createElement, buildElement } from "../elements.js";
import { MOST_VARIANTS, keysOf } from "../own/settings.js";
import { button, field, fieldsOf, group, menu, note, row, showFault } from "./fields.js";
import { optionFields } from "./options.js";

/** @typedef {import("../own/settings.js").Variant} Variant */

let opened = 0;
/** Their addresses still follow their names. Any other's may have been published. @type {WeakSet<Variant>} */
const fresh = new WeakSet();

export const openVariant = (/** @type {number} */ index) => (opened = index);

/** @type {(name: string, taken: string[]) => string} */
function idFor(name, taken) {
  const plain = name
    .normalize("NFD")
    .replace(/\p{M}|['’]/gu, "")
    .toLowerCase();
  const stem =
    plain
      .match(/[a-z\d]+/g)
      ?.join("-")
      .slice(0, 34) ?? "variant";
  for (let number = 1; ; number++) {
    const id = number > 1 ? `${stem}-${number}` : stem;
    if (!taken.includes(id)) return id;
  }
}

/** The variant as the lab takes it, which works before the site is uploaded. @param {Variant} variant */
const forLab = (variant) =>
  `${variant.game}?${keysOf(variant)}&${new URLSearchParams({ name: variant.name || "Your variant" })}`;

/** @type {import("./studio.js").Tab} */
export function variantsTab(studio) {
  const { draft, games, game, redraw, watch } = studio;
  const all = /** @type {Variant[]} */ (draft.get("variants") ?? []);
  opened = Math.min(opened, all.length - 1);
  const add = () => {
    const variant = {
      id: idFor(
        "",
        all.map(({ id }) => id),
      ),
      name: "",
      game: game.id,
    };
    fresh.add(variant);
    opened = all.length;
    draft.set("variants", [...all, variant]);
    redraw(`[name="variants.${opened}.name"]`);
  };
  const chip = (/** @type {Variant} */ variant, /** @type {number} */ index) => {
    const made = button("", () => ((opened = index), redraw()));
    made.name = `variant-${index}`;
    made.setAttribute("aria-pressed", String(index === opened));
    watch(() => (made.textContent = variant.name || "Unnamed"));
    return made;
  };
  const list = group(
    "Your variants",
    note(
      "Each gets a card, an address, an embed, computer opponents and online play. Its records and links open on any Xenoboard site.",
    ),
    buildElement(
      "div.choices",
      {},
      ...all.map(chip),
      all.length < MOST_VARIANTS && button("Add a variant", add, all.length ? "quiet" : "primary"),
    ),
  );
  opened = Math.max(opened, 0);
  const variant = all[opened];
  return variant
    ? [list, ...variantForm(studio, all, variant, games.find(({ id }) => id === variant.game) ?? game)]
    : [list];
}

/** @type {(studio: import("./studio.js").Studio, all: Variant[], variant: Variant, game: import("../own/services.js").GameInfo) => HTMLElement[]} */
function variantForm({ draft, games, redraw, describe, edit, watch, aside, tell }, all, variant, game) {
  const [{ text }, at] = [fieldsOf(draft), `variants.${opened}`];
  const others = all.filter((other) => other !== variant);
  const [name, id] = [
    text(`${at}.name`, "Name", { maxLength: 60, placeholder: "The Court Game" }),
    text(`${at}.id`, "Its address, after #/variant/", { maxLength: 40, spellcheck: false }),
  ];
  const rename = (/** @type {string} */ to) => {
    if (draft.get("page.board") === before) draft.set("page.board", to);
    draft.set(`${at}.id`, (before = to));
  };
  let before = variant.id;
  name.addEventListener("input", () => {
    if (!fresh.has(variant)) return;
    rename(
      idFor(
        variant.name,
        [...games, ...others].map(({ id }) => id),
      ),
    );
    /** @type {HTMLInputElement} */ (id.querySelector("input")).value = variant.id;
  });
  id.addEventListener("input", () => (fresh.delete(variant), rename(variant.id)));

  const desk = buildElement("div.editor", {});
  const withFault = (/** @type {string} */ kind) =>
    buildElement("div.field", { "data-variant": kind }, buildElement("p.error", { "aria-live": "polite" }));
  const [optionsFault, startFault] = [withFault("options"), withFault("start")];
  const options = buildElement("div.options", {});
  let asked = 0;
  /** Checks the options alone, and then with the position. */
  const judge = async () => {
    const [own, given] = [++asked, variant.options ?? ""];
    const faultOf = (/** @type {string | undefined} */ position) =>
      describe(game.id, given, position).then(
        () => "",
        ({ message }) => String(message),
      );
    const [usual, drawn] = await Promise.all([undefined, variant.position || undefined].map(faultOf));
    if (own !== asked) return;
    const isOfOptions = usual !== "" && usual === drawn;
    const words = drawn && `This variant cannot be played: ${drawn}.`;
    showFault(optionsFault, isOfOptions ? words : "");
    showFault(startFault, isOfOptions ? "" : words);
  };
  const showDesk = () => edit(desk, game.id, variant.options ?? "", variant.position || undefined, hearDesk);
  const showFirstDesk = () => desk.isConnected && !desk.hasChildNodes() && showDesk();
  /** @type {(given: string, position?: string) => void} */
  const hearDesk = (given, position) => {
    const isChanged = given !== (variant.options ?? "");
    draft.set(`${at}.position`, position);
    draft.set(`${at}.options`, given);
    if (isChanged) showOptions();
    judge();
  };
  const showOptions = () =>
    options.replaceChildren(
      ...optionFields(
        game,
        () => variant.options ?? "",
        (given, isReshaped) => {
          draft.set(`${at}.options`, given);
          if (isReshaped) return redraw();
          // At once, since a desk that came later would drop the piece in hand.
          if (desk.hasChildNodes()) showDesk();
          judge().then(showFirstDesk);
        },
      ),
    );
  showOptions();
  judge().then(showFirstDesk);
  aside(buildElement("section.start-position", {}, buildElement("h2", {}, "The starting position"), startFault, desk));

  /** Both go with a game, so the old ones can be brought back. @type {(change: Partial<Variant>, words: string) => void} */
  const startFrom = (change, words) => {
    const old = { ...variant };
    const become = (/** @type {Partial<Variant>} */ what) => {
      draft.set(at, Object.assign(variant, { options: "", position: "" }, what));
      redraw();
    };
    become(change);
    if (old.options || old.position) tell(words, () => become(old));
  };
  const remove = () => {
    const [index, board] = [opened, draft.get("page.board")];
    if (board === variant.id) draft.set("page.board", undefined);
    draft.set("variants", others);
    redraw();
    tell(`${variant.name || "The variant"} is removed.`, () => {
      const now = [...draft.get("variants")];
      now.splice((opened = index), 0, variant);
      draft.set("variants", now);
      if (board === variant.id) draft.set("page.board", board);
      redraw();
    });
  };
  let versus = "";
  const rivals = [
    ["", "Nothing"],
    ...others.filter((other) => other.game === game.id).map((other) => [forLab(other), other.name || "Unnamed"]),
    ...game.presets.map(({ name, options }) => [`${game.id}?${keysOf({ ...variant, options, position: "" })}`, name]),
  ];
  const [lab, play] = [
    // The new tab takes the draft from its opener.
    createElement("a", { className: "button primary", target: "_blank", rel: "opener" }, "Test it in the lab"),
    createElement("a", { className: "button", target: "_blank", rel: "opener" }, "Play it"),
  ];
  const link = () => {
    lab.href = `#/lab/${forLab(variant)}${versus && `&${new URLSearchParams({ versus })}`}`;
    play.href = `#/play/${game.id}?${keysOf(variant)}`;
  };
  watch(link);

  return [
    group("Name it", row(name, id), text(`${at}.about`, "What is different about it", { maxLength: 300, rows: 2 })),
    group(
      "Its rules",
      row(
        field(
          undefined,
          "Start from",
          menu(
            games.map(({ id, name }) => [id, name]),
            game.id,
            (game) => startFrom({ game }, "The options and position of the other game are cleared."),
          ),
        ),
        field(
          undefined,
          "Take a preset's options",
          menu([["?", "Choose…"], ...game.presets.map(({ name, options }) => [options, name])], "?", (options) =>
            startFrom({ options }, "The options and position are replaced."),
          ),
        ),
      ),
      options,
      optionsFault,
    ),
    group(
      "Try it",
      note("The lab has the computer play it 200 times, and says whether it is fair."),
      field(
        undefined,
        "Compare it with",
        menu(rivals, "", (value) => ((versus = value), link())),
      ),
      buildElement("div.choices", {}, lab, play, button("Remove", remove, "danger")),
    ),
  ];
}
