// Puts an author's board colours, sides and pictures into a game's art and words.
import { parseChannels } from "../accent.js";
import { contrast, hexOf } from "./colours.js";
import { fetchText } from "./services.js";

/**
 * What a look can change in a game, as tools/sitegen/src/wardrobe.rs writes it.
 * @typedef {object} Wardrobe
 * @property {string[]} sheets
 * @property {{options: string, seats: string}} firstGame What Play starts.
 * @property {Record<"light" | "dark" | "frame" | "lettering", string>} board
 * @property {{name: string, shades: string[]}[]} sides A side's main colour comes first.
 * @property {{code: string, name: string, markup: string}[]} pieces
 */

export class Dresser {
  /** @param {string} game @param {Wardrobe} wardrobe @param {import("./settings.js").Look} look */
  constructor(game, wardrobe, look) {
    const sides = wardrobe.sides.map((side, index) => ({ ...side, own: [look.side1, look.side2][index] ?? {} }));
    const { light, dark, frame } = look;
    const lettering = frame && (contrast(frame, "#fff") > contrast(frame, "#000") ? "#f2f2f2" : "#1a1a1a");
    this.sheets = wardrobe.sheets;
    this.firstGame = wardrobe.firstGame;
    /** Each usual colour with the author's. @type {Map<string, string>} */
    this.sideColours = new Map(sides.flatMap(({ shades, own }) => (own.colour ? shaded(shades, own.colour) : [])));
    this.allColours = new Map(this.sideColours);
    for (const [role, own] of Object.entries({ light, dark, frame, lettering })) {
      if (own) this.allColours.set(wardrobe.board[/** @type {"light"} */ (role)], own);
    }
    /** A side that is named for its colour is also written in small letters. @type {Map<string, string>} */
    this.names = new Map(
      sides.flatMap(({ name, shades, own }) =>
        own.name
          ? (shades.length ? [name, name.toLowerCase()] : [name]).map(
              (word) => /** @type {const} */ ([word, String(own.name)]),
            )
          : [],
      ),
    );
    this.pictures = wardrobe.pieces
      .flatMap((piece) => {
        const picture = look.pieces?.[piece.code];
        return picture ? [{ ...piece, picture, id: `own-${game}-${piece.code}` }] : [];
      })
      .sort((one, other) => other.markup.length - one.markup.length);
  }

  /** @type {(game: string, look: import("./settings.js").Look | undefined, build: string) => Promise<Dresser>} */
  static of = async (game, look, build) => new Dresser(game, await fetchWardrobe(game, build), look ?? {});

  /** @param {string} text */
  reword = (text) => text.replace(/\p{L}+/gu, (word) => this.names.get(word) ?? word);

  /** The sprites of the author's pictures. */
  sprites() {
    const images = this.pictures.map(
      ({ id, picture }) => `<image id="${id}" href="${picture}" x="-46" y="-46" width="92" height="92"/>`,
    );
    return `<defs>${images.join("")}</defs>`;
  }

  /** Any text that holds drawings in the usual look. It still needs the sprites. @param {string} text */
  redraw(text) {
    for (const { markup, id } of this.pictures) text = text.replaceAll(markup, `<use href="#${id}"/>`);
    return this.recolour(text);
  }

  /** @param {string} text */
  recolour = (text) => recolour(text, this.allColours);

  /** A file that stands alone. @param {string} svg */
  withSprites = (svg) => svg.replace(/<\/svg>\s*$/, () => `${this.sprites()}</svg>`);
}

/** @type {(game: string, build: string) => Promise<Wardrobe>} */
export const fetchWardrobe = async (game, build) => JSON.parse(await fetchText(`own/${game}.json`, build));

/** @type {(text: string, colours: Map<string, string>) => string} */
export const recolour = (text, colours) => text.replace(/#[\da-f]{6}\b/g, (hex) => colours.get(hex) ?? hex);

/** Each shade keeps its distance from the main colour. @type {(shades: string[], own: string) => [string, string][]} */
function shaded(shades, own) {
  const [main, wanted] = [shades[0] ?? own, own].map(parseChannels);
  const lift = (/** @type {string} */ shade) =>
    parseChannels(shade).reduce((sum, part, at) => sum + part - main[at], 0) / 3;
  return shades.map((shade) => [shade, hexOf(wanted.map((part) => part + lift(shade)))]);
}
