// Statistics, and Markdown table output.

/** @param {...(string | number)} cells */
export const printRow = (...cells) => console.log(`| ${cells.join(" | ")} |`);

/**
 * @param {string} title
 * @param {string[]} columns
 */
export function printHeading(title, columns) {
  console.log(`\n## ${title}\n`);
  printRow(...columns);
  console.log(`|${"---|".repeat(columns.length)}`);
}

/** @param {boolean} meetsTarget */
export const formatPassFail = (meetsTarget) => (meetsTarget ? "yes" : "NO");

/** @param {number[]} values */
export const getMedian = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/**
 * Formats `values` as "median (min–max)".
 * @param {number[]} values
 * @param {number} digits
 */
export function formatMedianAndRange(values, digits) {
  const [median, min, max] = [getMedian(values), Math.min(...values), Math.max(...values)].map((value) =>
    value.toFixed(digits),
  );
  return `${median} (${min}–${max})`;
}

/**
 * Returns the score and its 95% Wilson interval, as crates/arena computes them.
 * @param {number} points
 * @param {number} gameCount
 */
export function computeWilsonInterval(points, gameCount) {
  const [score, zSquaredOverN] = [points / gameCount, 1.96 ** 2 / gameCount];
  const margin = Math.sqrt(zSquaredOverN * score * (1 - score) + zSquaredOverN ** 2 / 4);
  return {
    score,
    low: (score + zSquaredOverN / 2 - margin) / (1 + zSquaredOverN),
    high: (score + zSquaredOverN / 2 + margin) / (1 + zSquaredOverN),
  };
}

/**
 * @param {number[]} values
 * @param {number} fraction From 0 for the minimum to 1 for the maximum.
 */
export const getQuantile = (values, fraction) =>
  values.toSorted((a, b) => a - b)[Math.floor(fraction * (values.length - 1))];

/**
 * Prints a row with the median, 90th percentile and maximum of `times`, in whole milliseconds.
 * @param {string} name
 * @param {number[]} times
 */
export const printLatencyRow = (name, times) =>
  printRow(name, ...[0.5, 0.9, 1].map((fraction) => getQuantile(times, fraction).toFixed(0)));
