// What the authors' scripts get from the rest of the site.
import { downloadResponse } from "../download.js";

/**
 * @typedef {import("../../crates/engine/package/index.js").GameInfo} GameInfo
 *
 * @typedef {(game: string, options: string, position?: string) => Promise<[svg: string, seats: number]>} Describe
 * A game's start, in the usual look. It rejects with the reason if that cannot be played.
 *
 * @typedef {(host: HTMLElement, game: string, options: string, position: string | undefined,
 *   hear: (options: string, position?: string) => void) => void} Edit
 * Shows the position editor, for a game that has been described.
 *
 * @typedef {[Describe, Edit]} Services From src/screens/scripted.rs. Only the studio has the second.
 */

export const SITE = new URL("..", import.meta.url);

/** @type {Map<string, Promise<string>>} */
const texts = new Map();

/** One of a build's files, fetched once. @type {(path: string, build: string) => Promise<string>} */
export function fetchText(path, build) {
  const text = texts.get(path) ?? downloadResponse(`${SITE}${path}?v=${build}`).then((file) => file.text());
  texts.set(path, text);
  text.catch(() => texts.delete(path));
  return text;
}

/** @type {(build: string) => Promise<GameInfo[]>} */
export const fetchGames = async (build) => JSON.parse(await fetchText("games.json", build));

/** Tells texts apart, and is no secret. @param {string} text */
export function stampOf(text) {
  let sum = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) sum = Math.imul(sum ^ text.charCodeAt(at), 0x01000193);
  return (sum >>> 0).toString(36);
}

export const svgAddress = (/** @type {string} */ svg) => `data:image/svg+xml,${encodeURIComponent(svg)}`;
