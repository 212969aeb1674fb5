// Colours, the sides' names, and pictures for the pieces.
import { createElement, buildElement } from "../elements.js";
import { Dresser, fetchWardrobe } from "../own/look.js";
import { fetchText, svgAddress } from "../own/services.js";
import { warningsOf } from "./contrasts.js";
import { field, fieldsOf, group, menu, note, row } from "./fields.js";

/** A name, then the accent, the tint, and the board's light, dark and frame. */
const PALETTES = [
  ["Night"],
  ["Ember", "#ff8a3d", "#8a3212", "#f6e3c8", "#c98a5a", "#3d1c10"],
  ["Forest", "#3fbf7f", "#14663f", "#e6edd5", "#7fa87a", "#16301f"],
  ["Ocean", "#22b8e6", "#0b5a8a", "#dcedf5", "#6fa6c7", "#0e2a3f"],
  ["Rose", "#ff5c93", "#8a1f52", "#f8e1e7", "#cf8aa3", "#3d1527"],
  ["Brass", "#e6b23c", "#4a4a4f", "#ece7da", "#a39b88", "#242427"],
];

/** The game whose look is being chosen, if not the featured one. @type {string | undefined} */
let chosen;

/** @type {import("./studio.js").Tab} */
export async function lookTab({ draft, games, game: featured, redraw, describe, build, watch }) {
  const { text, colour, choice, picture } = fieldsOf(draft);
  const { games: offered = games.map(({ id }) => id), variants = [] } = draft.check().settings;
  const choices = games.filter(({ id }) => offered.includes(id) || variants.some(({ game }) => game === id));
  const game = choices.find(({ id }) => id === chosen) ?? featured;
  const [at, wardrobe] = [`looks.${game.id}`, await fetchWardrobe(game.id, build)];
  const [svg] = await describe(game.id, wardrobe.firstGame.options);
  const art = (await Promise.all(wardrobe.sheets.map((sheet) => fetchText(`art/${sheet}.svg`, build)))).join("");
  const look = () => draft.check().settings.looks?.[game.id] ?? {};

  const paths = ["accent", "tint", `${at}.light`, `${at}.dark`, `${at}.frame`];
  const paletteButton = (/** @type {string[]} */ [name, ...colours]) => {
    const onclick = () => {
      paths.forEach((path, index) => draft.set(path, colours[index]));
      redraw();
    };
    const made = createElement(
      "button",
      { type: "button", className: "palette-choice", name, onclick },
      buildElement("i", {}),
      name,
    );
    const [
      accent = "#9d8cff",
      ,
      light = wardrobe.board.light,
      dark = wardrobe.board.dark,
      frame = wardrobe.board.frame,
    ] = colours;
    for (const [key, value] of Object.entries({ accent, light, dark, frame }))
      made.style.setProperty(`--palette-${key}`, value);
    watch(() =>
      made.setAttribute("aria-pressed", String(paths.every((path, index) => draft.get(path) === colours[index]))),
    );
    return made;
  };
  const side = (/** @type {typeof wardrobe.sides[0]} */ { name, shades }, /** @type {number} */ index) =>
    row(
      text(`${at}.side${index + 1}.name`, `Name for ${name}`, { maxLength: 20, placeholder: name }),
      shades.length > 0 && colour(`${at}.side${index + 1}.colour`, `Colour for ${name}`, shades[0]),
    );
  let dresser = new Dresser(game.id, wardrobe, look());
  const pieces = wardrobe.pieces.map(({ code, name, markup }) =>
    picture(`${at}.pieces.${code}`, name, "piece", () =>
      svgAddress(
        dresser.redraw(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="-50 -50 100 100">${art}${markup}</svg>`),
      ),
    ),
  );
  const sample = createElement("img", { className: "sample", alt: `The board of ${game.name}, in these colours` });
  const warnings = buildElement("ul.warnings", { "aria-live": "polite" });
  watch(() => {
    dresser = new Dresser(game.id, wardrobe, look());
    sample.src = svgAddress(dresser.withSprites(dresser.redraw(svg)));
    const found = warningsOf(wardrobe, look());
    if (warnings.textContent !== found.join(""))
      warnings.replaceChildren(...found.map((words) => buildElement("li", {}, words)));
    pieces.forEach((piece) => piece.dispatchEvent(new Event("refresh")));
  });

  return [
    group(
      "Palette",
      buildElement("div.palettes", {}, ...PALETTES.map(paletteButton)),
      row(colour("accent", "Accent colour", "#7c5cff"), colour("tint", "Background tint", "#343b70")),
      note("Both are made lighter or darker wherever a theme would hide them, so text stays readable."),
      choice("theme", "Theme", [
        ["", "Follow the visitor's device"],
        ["dark", "Dark"],
        ["light", "Light"],
      ]),
    ),
    group(
      "Board and sides",
      choices.length > 1 &&
        field(
          undefined,
          "Game",
          menu(
            choices.map(({ id, name }) => [id, name]),
            game.id,
            (id) => ((chosen = id), redraw()),
          ),
        ),
      buildElement(
        "div.board-theme",
        {},
        sample,
        colour(`${at}.light`, "Light squares", wardrobe.board.light),
        colour(`${at}.dark`, "Dark squares", wardrobe.board.dark),
        colour(`${at}.frame`, "Frame", wardrobe.board.frame),
      ),
      ...wardrobe.sides.map(side),
      warnings,
    ),
    pieces.length > 0 &&
      group(
        "Your own pieces",
        note("A square picture with a clear background works best."),
        buildElement("div.pieces", {}, ...pieces),
      ),
  ];
}
