// An author's colours: for the pages, and for a game's board and sides.
import { getAccentProperties, formatThemedColour, parseChannels, getLuminance } from "../accent.js";

/** Each of style/theme.css's grounds, in the light theme and the dark, and how much of the tint it takes. @type {[string, string, string, number][]} */
const GROUNDS = [
  ["page", "#f4f3fb", "#0d1027", 0.6],
  ["panel", "#ffffff", "#171b3a", 0.5],
  ["raised", "#eeecfa", "#242a55", 0.45],
  ["line", "#d5d2ec", "#343b70", 0.4],
  ["text", "#1b1d3a", "#eceefc", 0.45],
  ["muted", "#54587d", "#aab0d8", 0.25],
  ["high-glow", "#e1dbfe", "#201c50", 0.7],
  ["low-glow", "#ddedf8", "#0e233c", 0.5],
];

export const hexOf = (/** @type {number[]} */ colour) =>
  `#${colour
    .map((part) =>
      Math.round(Math.min(255, Math.max(0, part)))
        .toString(16)
        .padStart(2, "0"),
    )
    .join("")}`;

/** As WCAG defines it, from 1 to 21. @type {(one: string, other: string) => number} */
export function contrast(one, other) {
  const [low, high] = [one, other].map((hex) => getLuminance(parseChannels(hex)) + 0.05).sort((a, b) => a - b);
  return high / low;
}

/** The tint's hue at the usual colour's luminance, so that every contrast stays as it was. @type {(tint: string, usual: string, strength: number) => number[]} */
export function tinted(tint, usual, strength) {
  const colour = parseChannels(tint);
  const [top, bottom] = [Math.max(...colour), Math.min(...colour)];
  const hue = colour.map((part) => (strength * (2 * part - top - bottom)) / (top || 1));
  const at = (/** @type {number} */ light) => hue.map((part) => light + part * Math.min(light, 255 - light));
  let [low, high] = [0, 255];
  while (high - low > 0.1) {
    const middle = (low + high) / 2;
    if (getLuminance(at(middle)) < getLuminance(parseChannels(usual))) low = middle;
    else high = middle;
  }
  return at(high);
}

/** Each property's name and value, which is empty without a tint. @param {string} [tint] */
export const tintProperties = (tint) =>
  GROUNDS.map(([name, light, dark, strength]) => [
    `--${name}`,
    tint ? formatThemedColour([light, dark].map((usual) => tinted(tint, usual, strength))) : "",
  ]);

/** For the pages that have no script. @param {import("./settings.js").Settings} settings */
export function styleSheet({ accent, tint }) {
  const properties = [...(accent ? getAccentProperties(accent) : []), ...tintProperties(tint)];
  // Twice, to outrank the site's own sheets wherever they are put.
  return `:root:root {\n${properties.flatMap(([name, value]) => (value ? `  ${name}: ${value};\n` : [])).join("")}}\n`;
}

/** The dark theme's page, for icons and the social picture. @param {string} [tint] */
export const nightOf = (tint) => (tint ? hexOf(tinted(tint, GROUNDS[0][2], GROUNDS[0][3])) : GROUNDS[0][2]);
