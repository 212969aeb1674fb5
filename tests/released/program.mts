// A program written against version 0.1.0 of the npm package, with each name that its index.d.ts has. It stands for other
// people's code, so a change that needs it edited is a break. package.spec.js compiles and runs it.
import { games, load, start } from "xenoboard";
import type { ChanceSettings, Game, GameInfo, Item, OptionInfo } from "xenoboard";
import type { Result, SeatView, StartSettings, View } from "xenoboard";

function same<T>(found: T, wanted: T) {
  const [one, other] = [found, wanted].map((value) => JSON.stringify(value));
  if (one !== other) throw Error(`found ${one}, and wanted ${other}`);
}

const areWords = (...texts: string[]) => texts.forEach((text) => same(text.trim().length > 0, true));
const areWhole = (...numbers: number[]) => same(numbers.every(Number.isInteger), true);

function checkItem({ name, about, detail, count }: Item) {
  areWords(name);
  for (const text of [about, detail] satisfies string[]) same(typeof text, "string");
  if (count !== null) areWhole(count);
}

const catalogue: GameInfo[] = games();
const superial = catalogue.find(({ id }) => id === "superial")!;
areWords(superial.name, superial.tagline, superial.goal, superial.credit);
same<number[]>([superial.seats.fewest, superial.seats.most], [2, 6]);
same<boolean>(superial.hasPuzzles, true);
areWords(catalogue.find(({ id }) => id === "neutron")!.reconstruction ?? "");
for (const { name, about, options } of superial.presets) areWords(name, about, start("superial", { options }).id);
const size: OptionInfo = superial.options.find(({ key }) => key === "size")!;
areWords(size.label, size.otherValues ?? "", size.choices[0].value, size.choices[0].label);
const condition = catalogue.flatMap(({ options }) => options).find(({ onlyWhen }) => onlyWhen !== null)!.onlyWhen!;
areWords(condition.key, condition.value);

const settings: StartSettings = { options: "pawns=inert", position: "a1=1R e1=1K e8=2K", seed: 1, chance: "auto" };
const game: Game = start("nuclear", settings);
same<[string, number, number | "chance" | null]>([game.id, game.seats, game.turn], ["nuclear", 2, 1]);
same<Result | null>(game.result, null);
const legal: string[] = game.legalMoves();
same(legal.length, 16);
for (const level of [1, 2, 3, 4] as const) same(legal.includes(game.botMove({ level, seed: 1 })), true);
same(legal.includes(game.botMove()), true);
export const strongest = (): string => game.botMove({ level: 5 });
game.play("a1-a2");
const view: View = game.view(1);
same<[number, string]>([view.cells.length, view.pieces.a2], [64, "White rook"]);
same<[number | null, string | null]>([view.moves[0].seat, view.moves[0].move], [1, "a1-a2"]);
game.play("resign");
const { winners, reason, explanation }: Result = load(game.record()).result!;
same<[number[], string]>([winners, reason], [[1], "resignation"]);
areWords(explanation);

const manual: ChanceSettings = { chance: "manual", seed: 2 };
same(load('[Game "superial"] [Options "throws=1"] throw', manual).turn, "chance");

const checkers = start("alien-checkers", { position: "planets=earth,pluto phase=card cards=water,ring c3=1P f6=2P" });
checkItem(checkers.view(1).seats[0].secret!);
same<Item | null>(checkers.view().seats[0].secret, null);
checkers.play("water@d4");
const [{ cell, note }] = checkers.view().notes;
same<string>(cell, "d4");
areWords(note);

const views = catalogue.map(({ id }) => start(id, { seed: 1 }).view());
const seats: SeatView[] = views.flatMap(({ seats }) => seats);
const [counters, trays] = [seats.flatMap(({ counters }) => counters), views.flatMap(({ trays }) => trays)];
const items: Item[] = [...seats, ...trays].flatMap(({ items }) => items);
same(Math.min(counters.length, trays.length, items.length) > 0, true);
areWords(...seats.map(({ name }) => name), ...[...counters, ...trays].map(({ label }) => label));
areWhole(...counters.map(({ value }) => value));
same<boolean>(seats[0].isOut, false);
items.forEach(checkItem);
for (const { notice } of views) if (notice !== null) areWords(notice);
