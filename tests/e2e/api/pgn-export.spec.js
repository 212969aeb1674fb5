// Parses the output of `xenoboard export` with chess.js in strict mode.
import { execFileSync } from "node:child_process";
import pgn from "@mliebelt/pgn-parser";
import { expect, test } from "@playwright/test";
import { Chess, DEFAULT_POSITION } from "chess.js";

// `./run test` builds the CLI before the Playwright tests.
const CLI_PATH = `${process.env.CARGO_TARGET_DIR ?? "target"}/debug/xenoboard`;
const START_POSITIONS = [
  DEFAULT_POSITION,
  "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R b KQkq - 3 17",
  "4k3/1PP3P1/8/8/8/8/1pp3p1/4K3 w - - 0 40",
  "r3k2r/pp4pp/8/2PpP3/8/8/8/4K3 w kq d6 0 9",
  "7k/6pp/8/8/Q2Q4/8/Q7/KN3N2 w - - 0 1",
];

function createIntegerRng(seed) {
  return (upperBound) => {
    seed = (seed * 48271) % 2147483647;
    return seed % upperBound;
  };
}

const formatToken = ({ from, to, promotion }) => `${from}-${to}${promotion ? `=${promotion}` : ""}`;

/** Returns a random game, biased towards rare moves, and its record in Xenoboard tokens. */
function generateRandomGame(startFen, randomBelow) {
  const game = new Chess(startFen);
  const tokens = [];
  while (!game.isGameOver() && game.history().length < 30) {
    const moves = game.moves();
    const enPassantSquare = game.fen().split(" ")[3];
    const rareMoves = moves.filter(
      (move) => /O|=|#|^[NRQ][a-h1-8]+x?[a-h]/.test(move) || move.includes(`x${enPassantSquare}`),
    );
    const pickRandom = (items) => items[randomBelow(items.length)];
    const alternativeToken = formatToken(game.move(pickRandom(moves)));
    game.undo();
    tokens.push(formatToken(game.move(pickRandom(rareMoves.length > 0 && randomBelow(2) ? rareMoves : moves))));
    if (randomBelow(6) === 0) tokens.push("!? {A note}", `({Or} ${alternativeToken} ?) ; with a } in it\n`);
  }
  const isResignation = !game.isGameOver() && randomBelow(2) === 0;
  const isLoss = isResignation || game.isCheckmate();
  const result = game.isStalemate() ? "1/2-1/2" : "*";
  const fenTag = startFen === DEFAULT_POSITION ? "" : `[FEN "${startFen}"]`;
  return {
    game,
    result: isLoss ? { w: "0-1", b: "1-0" }[game.turn()] : result,
    record: `[Game "nuclear"] [Options "pawns=inert"] ${fenTag}
      {At the start} ${tokens.join(" ")} ${isResignation ? "resign" : ""}\n`,
  };
}

test("a strict third-party parser reads exported chess and reaches the same positions", () => {
  const randomBelow = createIntegerRng(1);
  const games = Array.from({ length: 25 }, (_, index) => generateRandomGame(START_POSITIONS[index % 5], randomBelow));
  const input = games.map(({ record }) => record).join("\n");
  const output = execFileSync(CLI_PATH, ["export", "-"], { input, encoding: "utf8" });
  const pgnGames = output.split(/^(?=\[Event )/m);
  expect(pgnGames).toHaveLength(games.length);

  const allMoves = [];
  for (const [index, { game, result }] of games.entries()) {
    const parsedGame = new Chess();
    parsedGame.loadPgn(pgnGames[index], { strict: true });
    const moves = parsedGame.history({ verbose: true });
    const listPositions = (history) => history.map((move) => move.after);
    expect(listPositions(moves)).toEqual(listPositions(game.history({ verbose: true })));
    expect(parsedGame.getHeaders().Result).toBe(result);
    expect(parsedGame.getComments()[0].comment).toBe("At the start");
    // chess.js accepts a missing + or #, so the moves are also compared as text.
    const mainLine = pgnGames[index].replace(/\[.*]|{[^}]*}|\([^)]*\)|\$\d+|\d+\.+/g, "");
    expect(mainLine.trim().split(/\s+/)).toEqual([...game.history(), result]);
    allMoves.push(...moves);
  }
  expect(allMoves.some((move) => move.isEnPassant())).toBe(true);
  for (const pattern of [/O-O /, /O-O-O/, /=N/, /#/, /[NRQ][a-h][a-h]\d/, /Q[a-h]\d[a-h]\d/, /\({Or}/]) {
    expect(output).toMatch(pattern);
  }
});

test("a third-party parser reads comments, NAGs, arrows and nested variations", () => {
  const input = `[Game "nuclear"] [Options "pawns=inert"]
    e2-e4! {Centre [%csl Rd5] [%cal Gg1f3]} e7-e5 (c7-c5!? {Sharp} g1-f3 (b1-c3?! {Closed} b8-c6) d7-d6) g1-f3??`;
  const { moves } = pgn.parse(execFileSync(CLI_PATH, ["export", "-"], { input, encoding: "utf8" }), {
    startRule: "game",
  });
  const summarizeLine = (line) =>
    line.map((move) =>
      [
        move.notation.notation,
        ...(move.nag ?? []),
        move.commentAfter?.trim(),
        ...move.variations.map(summarizeLine),
      ].filter(Boolean),
    );
  expect(summarizeLine(moves)).toEqual([
    ["e4", "$1", "Centre"],
    ["e5", [["c5", "$5", "Sharp"], ["Nf3", [["Nc3", "$6", "Closed"], ["Nc6"]]], ["d6"]]],
    ["Nf3", "$4"],
  ]);
  expect(moves[0].commentDiag).toMatchObject({ colorFields: ["Rd5"], colorArrows: ["Gg1f3"] });
});
