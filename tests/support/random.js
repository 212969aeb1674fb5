/**
 * Returns a seeded Lehmer generator. It is self-contained, so that it can be injected into a page to replace
 * Math.random.
 */
export function createRng(seed, replacesMathRandom = false) {
  let state = seed;
  const nextRandom = () => (state = (state * 48271) % 2147483647) / 2147483647;
  if (replacesMathRandom) Math.random = nextRandom;
  return nextRandom;
}
