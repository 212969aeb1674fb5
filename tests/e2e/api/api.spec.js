// The npm package, as `./run test` builds it in target/api.
import { games, load, start } from "../../../target/api/node.js";
import { expect, test } from "@playwright/test";

test("every game starts, accepts a bot's moves, and round-trips through its record", () => {
  expect(games().length).toBeGreaterThan(0);
  for (const { id, seats } of games()) {
    const game = start(id, { seed: 1 });
    expect(game.seats).toBeGreaterThanOrEqual(seats.fewest);
    for (let seed = 0; seed < 4 && !game.result; seed++) game.play(game.botMove({ level: 1, seed }));
    const loadedGame = load(game.record());
    expect([loadedGame.id, loadedGame.turn, loadedGame.view(1)]).toEqual([id, game.turn, game.view(1)]);
  }
});

test("a game is played to its result", () => {
  const game = start("nuclear");
  expect(game.legalMoves()).toHaveLength(20);
  game.play("e2-e4");
  expect([game.turn, game.result, game.view().pieces.e4]).toEqual([2, null, "White pawn"]);
  game.play("resign");
  expect([game.turn, game.legalMoves()]).toEqual([null, []]);
  expect(game.result).toMatchObject({ winners: [1], reason: "resignation" });
  expect(() => game.botMove()).toThrow("the game is over");
});

test("a seat sees only its own secret until the game ends", () => {
  const game = start("alien-checkers");
  const getSecretVisibility = (seat) => game.view(seat).seats.map(({ secret }) => secret !== null);
  expect([getSecretVisibility(1), getSecretVisibility(2), getSecretVisibility()]).toEqual([
    [true, false],
    [false, true],
    [false, false],
  ]);
  expect(
    game
      .view(1)
      .moves.slice(0, 2)
      .map(({ move }) => move),
  ).toEqual([expect.stringContaining("planet"), null]);
  game.play("resign");
  expect(getSecretVisibility()).toEqual([true, true]);
});

test("a seed makes chance deterministic, and manual chance waits for a move", () => {
  const getRecordForSeed = (seed) => start("alien-checkers", { seed }).record();
  expect(getRecordForSeed(5)).toBe(getRecordForSeed(5));
  expect(new Set([1, 2, 3, 4].map(getRecordForSeed)).size).toBeGreaterThan(1);
  const game = start("superial", { options: "throws=1", chance: "manual" });
  game.play("throw");
  expect(game.turn).toBe("chance");
  expect(game.legalMoves()[0]).toMatch(/^dice:/);
});

test("invalid input throws an Error with the reason, and changes nothing", () => {
  const game = start("superial");
  for (const [invalidCall, expectedError] of [
    [() => start("chequers"), 'no game called "chequers"'],
    [() => start(), "must be a string"],
    [() => start("superial", "throws=1"), "must be an object"],
    [() => start("superial", { throws: 1 }), 'no setting "throws"'],
    [() => start("superial", { options: "throws=9" }), "throws cannot be"],
    [() => start("superial", { position: "z9=1O" }), "z9"],
    [() => start("superial", { seed: -1 }), "seed must be"],
    [() => load('[Game "superial"]\n\n1. a2-f6'), "line 3"],
    [() => game.play("a2-f6"), '"a2-f6" cannot be played'],
    [() => game.play(null), "must be a string"],
    [() => game.view(3), "from 1 to 2"],
    [() => game.botMove({ level: 257 }), "from 1 to 5"],
  ]) {
    expect(invalidCall).toThrow(Error);
    expect(invalidCall).toThrow(expectedError);
  }
  expect(game.view().moves).toEqual([]);
});
