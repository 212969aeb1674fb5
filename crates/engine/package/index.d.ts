// Every function throws an Error that gives the reason if its input is bad, and then changes nothing.

/** Every game, in the order of the site's front page. */
export function games(): GameInfo[];

/** Starts the game with this id. */
export function start(id: string, settings?: StartSettings): Game;

/** Takes up the one game in a record, after its last move. */
export function load(record: string, settings?: ChanceSettings): Game;

export interface ChanceSettings {
  /** Decides the dice and the cards. A whole number from 0, and random if left out. */
  seed?: number;
  /** With `"manual"`, chance takes turns, and you play its moves. */
  chance?: "auto" | "manual";
}

export interface StartSettings extends ChanceSettings {
  /** As in a record's `Options` tag: `"players=4 throws=1"`. */
  options?: string;
  /** As in a record's `Position` tag. */
  position?: string;
}

export interface Game {
  readonly id: string;
  /** How many seats there are. They are numbered from 1. */
  readonly seats: number;
  /** The seat to move, or null once the game is over. Only manual chance has turns. */
  readonly turn: number | "chance" | null;
  /** Null until the game is over. */
  readonly result: Result | null;
  /** Each legal move, as a token. `resign` may be played too, and is not listed. */
  legalMoves(): string[];
  play(move: string): void;
  /** What a seat may know, or without a seat, what an onlooker may. After the end, that is everything. */
  view(seat?: number): View;
  /** The game so far, secrets included. */
  record(): string;
  /** The move that a bot would make for the seat to move. It is not played. The level is 3 if left out. */
  botMove(settings?: { level?: 1 | 2 | 3 | 4 | 5; seed?: number }): string;
}

export interface Result {
  /** Empty in a draw. */
  winners: number[];
  /** A name that stays the same, such as `repetition`. */
  reason: string;
  explanation: string;
}

/** Names and descriptions are words for players, and may be reworded. */
export interface View {
  cells: string[];
  /** The name of the piece on each cell that has one. */
  pieces: Record<string, string>;
  /** What else is true of a cell, such as deep water or a wall. */
  notes: { cell: string; note: string }[];
  seats: SeatView[];
  /** What lies beside the board: cards, dice, things to build. */
  trays: { label: string; items: Item[] }[];
  notice: string | null;
  /** `seat` is null for chance, and `move` is null if it is secret from the viewer. */
  moves: { seat: number | null; move: string | null }[];
}

export interface SeatView {
  name: string;
  isOut: boolean;
  counters: { label: string; value: number }[];
  items: Item[];
  /** Null if it has none, or if the viewer may not see it. */
  secret: Item | null;
}

export interface Item {
  name: string;
  about: string;
  detail: string;
  count: number | null;
}

export interface GameInfo {
  id: string;
  name: string;
  tagline: string;
  goal: string;
  /** Who invented it. */
  credit: string;
  /** Which of its rules are our reconstruction, if any are. */
  reconstruction: string | null;
  seats: { fewest: number; most: number };
  /** Whether the site has puzzles for it. */
  hasPuzzles: boolean;
  presets: { name: string; about: string; options: string }[];
  options: OptionInfo[];
}

export interface OptionInfo {
  key: string;
  label: string;
  /** The first is the default. */
  choices: { value: string; label: string }[];
  /** For an option that we added to make variants with, its heading. */
  group: string | null;
  /** Describes the values that it takes besides its choices. */
  otherValues: string | null;
  /** It matters only while another option has this value. */
  onlyWhen: { key: string; value: string } | null;
}
