// Derives accent colours with sufficient contrast in both themes from one base colour.

export const HEX_COLOUR = /^#([\da-f]{3}){1,2}$/i;

/** Returns the red, green and blue channels of `hex`, each from 0 to 255. @param {string} hex */
export function parseChannels(hex) {
  const digits = hex.length === 4 ? hex.replace(/\w/g, "$&$&") : hex;
  return [1, 3, 5].map((offset) => parseInt(digits.slice(offset, offset + 2), 16) || 0);
}

/** Formats a CSS value from its light-theme and dark-theme colours. @param {number[][]} themeColours */
export function formatThemedColour(themeColours) {
  const [light, dark] = themeColours.map((channels) => `rgb(${channels.map(Math.round)})`);
  return `var(--if-light, ${light}) var(--if-dark, ${dark})`;
}

/** Returns the WCAG relative luminance of `colour`. @param {number[]} colour */
export function getLuminance(colour) {
  const [red, green, blue] = colour.map((channel) =>
    channel <= 10 ? channel / 3294.6 : ((channel / 255 + 0.055) / 1.055) ** 2.4,
  );
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

/**
 * Moves `colour` towards `targetChannel` (0 for black, 255 for white) until its luminance satisfies `isAcceptable`.
 * @type {(colour: number[], targetChannel: number, isAcceptable: (luminance: number) => boolean) => number[]}
 */
function adjustLuminance(colour, targetChannel, isAcceptable) {
  while (!isAcceptable(getLuminance(colour))) {
    // Scale a dark colour's channels before mixing in white, which would desaturate it.
    const [maxChannel, gain] = [Math.max(...colour), 1.05];
    const canScale = targetChannel && maxChannel > 0 && maxChannel * gain < 255;
    colour = colour.map((channel) => (canScale ? channel * gain : channel + (targetChannel - channel) / 20));
  }
  return colour;
}

/**
 * Returns each custom property's light-theme and dark-theme colour. Against the backgrounds in style/theme.css, the
 * accent has a contrast ratio of 3, and links of 4.5.
 * @param {number[]} colour
 */
function derivePalette(colour) {
  const accent = [
    adjustLuminance(colour, 0, (luminance) => luminance < 0.24),
    adjustLuminance(colour, 255, (luminance) => luminance > 0.185),
  ];
  // A darkened yellow looks brown, so a bright button keeps `colour` as its fill and uses the accent for its border.
  const fill = [getLuminance(colour) < 0.7 ? colour : accent[0], accent[1]];
  const getTextColour = (/** @type {number[]} */ background) =>
    Array(3).fill(getLuminance(background) > 0.18 ? 0 : 255);
  const link = [
    adjustLuminance(colour, 0, (luminance) => luminance < 0.12),
    adjustLuminance(colour, 255, (luminance) => luminance > 0.36),
  ];
  return { accent, fill, link, "on-accent": accent.map(getTextColour), "on-fill": fill.map(getTextColour) };
}

/** Returns the `[name, value]` pair of each custom property. @param {string} accent */
export const getAccentProperties = (accent) =>
  Object.entries(derivePalette(parseChannels(accent))).map(([name, themeColours]) => [
    `--${name}`,
    formatThemedColour(themeColours),
  ]);

/**
 * Sets the accent properties on the root element. An empty `accent` restores the defaults.
 * @param {string} accent
 * @returns {boolean} False, with no change, if `accent` is neither empty nor a hex colour.
 */
export function applyAccent(accent) {
  if (accent && !HEX_COLOUR.test(accent)) return false;
  for (const [name, value] of getAccentProperties(accent))
    document.documentElement.style.setProperty(name, accent && value);
  return true;
}
