// What would be hard to see in an author's look.
import { contrast } from "../own/colours.js";

/** @type {(wardrobe: import("../own/look.js").Wardrobe, look: import("../own/settings.js").Look) => string[]} */
export function warningsOf({ board, sides }, look) {
  /** @type {string[]} */
  const warnings = [];
  /** Each colour is the usual one and the author's. The usual look has other ways to be clear, so only a worse one is faulted.
   * @type {(one: (string | undefined)[], other: (string | undefined)[], least: number, words: string) => void} */
  const compare = ([usual, own = usual], [otherUsual, otherOwn = otherUsual], least, words) => {
    if (!usual || !own || !otherUsual || !otherOwn) return;
    const ratio = contrast(own, otherOwn);
    if (ratio < Math.min(least, 0.9 * contrast(usual, otherUsual)))
      warnings.push(`${words}: the contrast is ${ratio.toFixed(1)} to 1.`);
  };
  const squares = { light: [board.light, look.light], dark: [board.dark, look.dark] };
  const own = [look.side1, look.side2];
  const colours = sides.map(({ shades }, index) => [shades[0], own[index]?.colour]);
  const names = sides.map(({ name }, index) => own[index]?.name ?? name);
  compare(squares.light, squares.dark, 1.5, "The light and dark squares are hard to tell apart");
  if (contrast(look.light ?? board.light, "#000") < contrast(look.dark ?? board.dark, "#000")) {
    warnings.push("The light squares are darker than the dark ones, and the rules speak of both.");
  }
  compare(colours[0], colours[1], 3, `${names[0]} and ${names[1]} are hard to tell apart without colour`);
  colours.forEach((colour, index) => {
    for (const [shade, square] of Object.entries(squares))
      compare(colour, square, 1.15, `${names[index]} is hard to see on the ${shade} squares`);
    const ink = contrast(colour[0] ?? "#000", "#000") > contrast(colour[0] ?? "#000", "#fff") ? "#14152a" : "#fff";
    compare(colour, [ink], 3, `The marks on ${names[index]}'s pieces are hard to see`);
  });
  return warnings;
}
