// The games and variants that a site offers, each with its picture and its card.
import { buildElement } from "../elements.js";
import { Dresser } from "./look.js";
import { fetchGames, stampOf } from "./services.js";

/**
 * @typedef {import("./settings.js").Settings} Settings
 * @typedef {object} Offer
 * @property {string} id
 * @property {string} name
 * @property {string} about
 * @property {import("./services.js").GameInfo} game
 * @property {boolean} isVariant
 * @property {string} options For a game, those of its first game.
 * @property {string} seats For a newcomer's game.
 * @property {string} svg
 * @property {string} [fault] Why a variant cannot be played.
 *
 * @typedef {{describe: import("./services.js").Describe, build: string, hasRelays: boolean}} Context
 */

/** The featured game, the variants, and then the other games. @type {(settings: Settings, context: Context) => Promise<Offer[]>} */
export async function offersOf(settings, { describe, build }) {
  const all = await fetchGames(build);
  const { games = all.map(({ id }) => id), featured = games[0], variants = [], looks = {}, page } = settings;
  /** @type {(given: import("./settings.js").Variant | string) => Promise<Offer>} */
  const offerOf = async (given) => {
    const variant = typeof given === "string" ? undefined : given;
    const game = all.find(({ id }) => id === (variant?.game ?? given)) ?? all[0];
    const dresser = await Dresser.of(game.id, looks[game.id], build);
    const { id, name, about = game.tagline } = variant ?? { id: game.id, name: game.name };
    const options = variant ? (variant.options ?? "") : dresser.firstGame.options;
    const offer = {
      id,
      name,
      about,
      game,
      isVariant: Boolean(variant),
      options,
      seats: dresser.firstGame.seats,
      svg: "",
    };
    try {
      const [svg, seats] = await describe(game.id, options, variant?.position);
      offer.svg = dresser.withSprites(dresser.redraw(svg));
      return variant ? { ...offer, seats: ["human", ...Array(seats - 1).fill("bot1")].join(",") } : offer;
    } catch (fault) {
      if (!variant) throw fault;
      return { ...offer, fault: /** @type {Error} */ (fault).message };
    }
  };
  const others = games.filter((id) => id !== featured);
  return Promise.all((page ? [featured, ...variants, ...others] : variants).map(offerOf));
}

/** Where a zip keeps an offer's picture. @param {Offer} offer */
export const pictureName = ({ svg }) => `media/board-${stampOf(svg)}.svg`;

/** @type {(offer: Offer, picture: string, hasRelays: boolean) => HTMLElement} */
export function card({ id, name, about, game, isVariant, options, seats, fault }, picture, hasRelays) {
  const keys = `${isVariant ? "" : options.replace(/\s+|(?<=.)$/g, "&")}seats=${seats}&guide=on`;
  const link = (/** @type {string} */ label, /** @type {string} */ href) => buildElement("a.button", { href }, label);
  const ways = [
    buildElement(
      "a.button.primary",
      { href: `#/${isVariant ? "variant" : "play"}/${id}?${keys}`, "data-play": id, "aria-label": `Play ${name}` },
      "Play",
    ),
    link("Learn", `#/learn/${game.id}`),
    hasRelays && link("Play a friend", `#/invite/${id}`),
    isVariant ? link("Analyse", `#/analyse/${id}`) : link("Options", `#/new/${id}`),
  ];
  return buildElement(
    "article.game",
    {},
    buildElement("div.window", {}, !fault && buildElement("img.thumbnail", { src: picture, alt: "", loading: "lazy" })),
    buildElement(
      "div.pitch",
      {},
      buildElement("h2", {}, name),
      isVariant && buildElement("p.eyebrow", {}, `A variant of ${game.name}`),
      buildElement("p.tagline", {}, about),
    ),
    fault
      ? buildElement("p.ways.error", {}, `This variant cannot be played: ${fault}.`)
      : buildElement("div.ways", {}, ...ways),
  );
}
