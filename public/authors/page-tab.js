// The words, pictures and links of the front page.
import { createElement, buildElement } from "../elements.js";
import { usualSteps } from "../own/landing.js";
import { CALLS, LONGEST_STORY } from "../own/settings.js";
import { MAX_LINKS } from "../settings.js";
import { button, field, fieldsOf, group, menu, note, row } from "./fields.js";
import { themesHiding } from "./pictures.js";

const LAYOUTS = [
  ["table", "Table", "Your words beside the board."],
  ["poster", "Poster", "Your picture fills the screen."],
  ["book", "Book", "A cover, and room to read."],
  ["list", "List", "No page of yours: just the games."],
];

/** @type {import("./studio.js").Tab} */
export function pageTab({ draft, games, game, redraw, watch }) {
  const { text, address, choice, picture } = fieldsOf(draft);
  const layout = draft.get("page.layout") ?? (draft.check().settings.page ? "table" : "list");
  const hasPage = layout !== "list";
  const shown = () => /** @type {string[]} */ (draft.get("games") ?? games.map(({ id }) => id));

  const feature = (/** @type {string} */ id) => {
    const others = shown().filter((other) => other !== id && (shown().length > 1 || other !== game.id));
    draft.set("games", [id, ...others]);
    draft.set("featured", id);
    redraw();
  };
  const tick = (/** @type {typeof game} */ { id, name }) => {
    const onchange = () =>
      draft.set("games", [...shown().filter((other) => other !== id), ...(box.checked ? [id] : [])]);
    const box = createElement("input", { type: "checkbox", checked: shown().includes(id), onchange });
    return buildElement("label.checkbox", {}, box, name);
  };
  const layoutButton = (/** @type {string[]} */ [id, name, about]) => {
    const onchange = () => (draft.set("page.layout", id), redraw());
    const radio = createElement("input", {
      type: "radio",
      name: "layout",
      value: id,
      checked: id === layout,
      onchange,
    });
    return buildElement(
      "label.layout",
      { "data-sketch": id },
      radio,
      buildElement("i", {}),
      buildElement("strong", {}, name),
      buildElement("span", {}, ` ${about}`),
    );
  };
  const call = (/** @type {keyof typeof CALLS} */ kind, /** @type {string} */ name) =>
    row(
      address(`${kind}.url`, `${name} address`),
      text(`${kind}.label`, `${name} button`, { maxLength: 60, placeholder: CALLS[kind] }),
    );
  const links = /** @type {unknown[]} */ (draft.get("links") ?? []);
  const addLink = () => {
    draft.set("links", [...links, {}]);
    redraw(`[name="links.${links.length}.label"]`);
  };
  const variants = draft.check().settings.variants ?? [];
  const logoWarning = buildElement("p.note.warning", { "aria-live": "polite" });
  /** @type {{logo?: string, hiding?: Promise<string[]>}} */
  let judged = {};
  watch(async () => {
    const { logo, theme } = draft.check().settings;
    if (logo !== judged.logo) judged = logo ? { logo, hiding: themesHiding(logo).catch(() => []) } : {};
    const bad = (await judged.hiding)?.find((name) => name === (theme ?? name));
    const words = bad
      ? `Your logo is hard to see in the ${bad} theme. Give it an outline, or choose the other theme under Look.`
      : "";
    if (logoWarning.textContent !== words) logoWarning.textContent = words;
  });

  return [
    group(
      "Your game",
      field(
        "featured",
        "Game",
        menu(
          games.map(({ id, name }) => [id, name]),
          game.id,
          feature,
        ),
      ),
      text("title", "Title", { maxLength: 80, placeholder: hasPage ? game.name : "Xenoboard" }),
      text("tagline", "Tagline", { maxLength: 300, placeholder: game.tagline, rows: 2 }),
      row(picture("logo", "Logo", "logo"), hasPage && picture("page.hero", "Hero picture", "hero")),
      logoWarning,
      hasPage && text("page.heroText", "What that picture shows, for those who cannot see it", { maxLength: 200 }),
    ),
    group(
      "Layout",
      buildElement("div.layouts", {}, ...LAYOUTS.map(layoutButton)),
      hasPage &&
        variants.length > 0 &&
        choice("page.board", "On the page's board", [["", game.name], ...variants.map(({ id, name }) => [id, name])]),
    ),
    group(
      "Sell it",
      note("These are on the page, and at the end of every game and lesson, in embeds too."),
      call("buy", "Shop"),
      call("book", "Book"),
      call("signup", "Sign-up"),
      address("feedback", "Where feedback goes", "you@example.org"),
      ...links.map((_, index) =>
        row(
          text(`links.${index}.label`, `Label of link ${index + 1}`, { maxLength: 60 }),
          address(`links.${index}.url`, `Address of link ${index + 1}`),
        ),
      ),
      links.length < MAX_LINKS && button("Add a link", addLink),
    ),
    hasPage &&
      group(
        "Tell it",
        text("page.story", "Story", {
          rows: 9,
          maxLength: LONGEST_STORY,
          placeholder: "Where does the game come from? Who plays it, and what is at stake?",
        }),
        note("This is Markdown: ## A heading, **bold**, *italic*, > a quotation, and [a link](https://example.org)."),
        text("page.notice", "A notice across the top", { maxLength: 160, placeholder: "Second printing out now" }),
      ),
    hasPage &&
      group(
        "How to play, in three steps",
        ...usualSteps(game).flatMap((usual, index) => [
          text(`page.step${index + 1}.title`, `Heading of step ${index + 1}`, {
            maxLength: 60,
            placeholder: usual.title,
          }),
          text(`page.step${index + 1}.text`, `Words of step ${index + 1}`, {
            maxLength: 300,
            rows: 2,
            placeholder: usual.text,
          }),
        ]),
      ),
    group(
      "Credit",
      text(`looks.${game.id}.credit`, `Who invented ${game.name}`, {
        maxLength: 200,
        rows: 2,
        placeholder: game.credit,
      }),
      text("credit", "Your line at the foot of the page", {
        maxLength: 300,
        placeholder: "© Your name. The official site of the game.",
      }),
    ),
    group("Also offer", buildElement("div.checkbox-group", {}, ...games.filter(({ id }) => id !== game.id).map(tick))),
  ];
}
