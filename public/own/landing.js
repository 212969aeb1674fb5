// An author's front page, as plain elements. The studio writes them into index.html, and own/page.css lays them out.
import { buildElement } from "../elements.js";
import { card } from "./offers.js";
import { stampOf } from "./services.js";
import { LAYOUTS, callsOf } from "./settings.js";
import { storyOf } from "./story.js";

/**
 * @typedef {import("./settings.js").Settings} Settings
 * @typedef {import("./offers.js").Offer} Offer
 * @typedef {{logo?: string, hero?: string, board: (offer: Offer) => string}} Pictures Their addresses.
 */

const RULINGS = "Where an inventor's rules are silent or lost, the rulings and reconstructions are Xenoboard's.";

/** The three steps of a page whose author has written none. @param {import("./services.js").GameInfo} game */
export const usualSteps = (game) => [
  { title: "Know the goal", text: game.goal },
  {
    title: "Make a move",
    text: "Tap or drag a piece, and its moves light up. Each rule is explained when it first matters.",
  },
  { title: "Climb the ladder", text: "Your first opponent is gentle. Eleven more are waiting, each a little sharper." },
];

/** @type {(kind: string, link: {label: string, url: string}) => HTMLElement} */
const button = (kind, { label, url }) => buildElement(`a.button${kind}`, { href: url }, label);

/** The board, with its picture for whoever has no script. @type {(settings: Settings, offer: Offer, pictures: Pictures) => HTMLElement} */
function board(settings, offer, pictures) {
  const { id, name, game, isVariant, options, seats } = offer;
  const { accent, tint, theme, looks, logo } = settings;
  const still = buildElement("img", { src: pictures.board(offer), alt: `The board of ${name}`, loading: "lazy" });
  return buildElement(
    "div.own-board",
    // A preview starts the board again only when this changes.
    { "data-look": stampOf(JSON.stringify([accent, tint, looks, logo, name, offer.about])) },
    buildElement(
      "xeno-board",
      { game: id, options: !isVariant && options, seats, guide: "on", theme, title: `Play ${name}` },
      still,
      buildElement("a", { href: `rules/${game.id}.html` }, "Read the rules"),
    ),
  );
}

/** @type {(settings: Settings, offers: Offer[], pictures: Pictures, hasRelays: boolean) => HTMLElement} */
export function landing(settings, offers, pictures, hasRelays) {
  const { page = {}, links = [], feedback, looks = {} } = settings;
  const shown = offers.find(({ id, fault }) => id === page.board && !fault) ?? offers[0];
  const { game } = offers[0];
  const { title = game.name, tagline = game.tagline } = settings;
  const calls = callsOf(settings);
  const buy = calls.find(({ kind }) => kind === "buy");
  const callButtons = () => calls.map((call) => button(call === buy ? ".primary.large" : ".large", call));
  const logo = () => pictures.logo && buildElement("img.own-logo", { src: pictures.logo, alt: "", loading: "lazy" });
  const steps = usualSteps(game).map((usual, index) => ({ ...usual, ...[page.step1, page.step2, page.step3][index] }));
  const cards = offers.filter((offer) => offer !== shown).map((offer) => card(offer, pictures.board(offer), hasRelays));
  const ways = [
    ["Learn", `#/learn/${game.id}`],
    ["Puzzles", `#/puzzles/${game.id}`],
    ["Rules", `rules/${game.id}.html`],
    ["My games", "#/saved"],
  ].map(([label, href]) => buildElement("a", { href }, label));
  const credits = new Set(
    offers.map(({ game }) => `${game.name}: ${looks[game.id]?.credit ?? game.credit}`.replace(/(?<![.?!”])$/, ".")),
  );
  const section = (/** @type {string} */ name, /** @type {(Node | false | "" | undefined)[]} */ ...parts) =>
    buildElement(`section.own-${name}`, {}, ...parts);

  const top = buildElement(
    "header.own-top",
    {},
    page.notice && buildElement("p.own-notice", {}, page.notice),
    buildElement("p.own-name", {}, logo(), buildElement("span", {}, title)),
    buildElement("nav", { "aria-label": "Site" }, ...ways),
    buy && button(".primary", buy),
  );
  const main = buildElement(
    "main",
    {},
    buildElement(
      "div.own-hero",
      {},
      pictures.hero && buildElement("img", { src: pictures.hero, alt: page.heroText ?? "", loading: "lazy" }),
    ),
    buildElement("div.own-words", {}, buildElement("h1", {}, title), buildElement("p", {}, tagline)),
    board(settings, shown, pictures),
    buildElement(
      "div.own-calls",
      {},
      ...callButtons(),
      hasRelays && button(".large", { label: "Play a friend", url: `#/invite/${shown.id}` }),
    ),
    buildElement(
      "div.own-rest",
      {},
      section(
        "steps",
        buildElement("h2", {}, "How to play"),
        buildElement(
          "ol",
          {},
          ...steps.map(({ title, text }) =>
            buildElement("li", {}, buildElement("h3", {}, title), buildElement("p", {}, text)),
          ),
        ),
        buildElement(
          "div.choices",
          {},
          button("", { label: "Learn by playing", url: `#/learn/${game.id}` }),
          button("", { label: "Read the rules", url: `rules/${game.id}.html` }),
          button("", { label: "Solve a puzzle", url: `#/puzzles/${game.id}` }),
          button("", { label: "Choose an opponent", url: `#/new/${game.id}` }),
        ),
      ),
      page.story && section("story", ...storyOf(page.story)),
      cards.length > 0 &&
        section("more", buildElement("h2", {}, "More ways to play"), buildElement("div.games", {}, ...cards)),
      calls.length > 0 &&
        section("close", logo(), buildElement("h2", {}, title), buildElement("div.choices", {}, ...callButtons())),
    ),
  );
  const last = [...links, ...(feedback ? [{ label: "Send feedback", url: feedback }] : [])];
  const foot = buildElement(
    "footer.own-foot",
    {},
    buildElement("div.choices", {}, ...last.map((link) => button(".quiet", link))),
    settings.credit && buildElement("p", {}, settings.credit),
    buildElement("p", {}, [...credits, RULINGS].join(" ")),
  );
  const stamp = stampOf(JSON.stringify(settings));
  return buildElement(
    "div",
    { id: "landing", "data-arrangement": page.layout ?? LAYOUTS[0], "data-stamp": stamp },
    top,
    main,
    foot,
  );
}
