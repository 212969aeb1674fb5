// The API that index.d.ts describes. Arguments are validated here, since the wasm would misread a wrong type.
import { assertLoaded } from "./engine.js";
import { GameSession, list_games } from "./xenoboard-engine.js";

const generateSeed = () => Math.floor(Math.random() * Number.MAX_SAFE_INTEGER);
const describeValue = (value) =>
  typeof value === "number" || value == null ? String(value) : `of type ${typeof value}`;

function requireString(name, value) {
  if (typeof value !== "string") throw new TypeError(`${name} must be a string, and is ${describeValue(value)}`);
  return value;
}

function requireInteger(name, value, min, max = Number.MAX_SAFE_INTEGER) {
  if (Number.isInteger(value) && value >= min && value <= max) return value;
  throw new RangeError(`${name} must be a whole number from ${min} to ${max}, and is ${describeValue(value)}`);
}

function requireKnownKeys(knownKeys, settings) {
  if (typeof settings !== "object" || !settings)
    throw new TypeError(`the settings must be an object, and are ${describeValue(settings)}`);
  const unknownKey = Object.keys(settings).find((key) => !knownKeys.includes(key));
  if (unknownKey !== undefined)
    throw new TypeError(`there is no setting "${unknownKey}"; there are ${knownKeys.join(", ")}`);
  return settings;
}

export function games() {
  assertLoaded();
  return JSON.parse(list_games());
}

export function start(id, settings = {}) {
  assertLoaded();
  const {
    options = "",
    position,
    ...chanceSettings
  } = requireKnownKeys(["options", "position", "seed", "chance"], settings);
  const startPosition = position === undefined ? undefined : requireString("position", position);
  return new Game(
    GameSession.start(requireString("the game's id", id), requireString("options", options), startPosition),
    chanceSettings,
  );
}

export function load(record, settings = {}) {
  assertLoaded();
  return new Game(
    GameSession.from_record(requireString("the record", record)),
    requireKnownKeys(["seed", "chance"], settings),
  );
}

class Game {
  #session;
  #seed;
  #isChanceAutomatic;

  constructor(session, { seed = generateSeed(), chance = "auto" }) {
    if (chance !== "auto" && chance !== "manual") throw new RangeError('chance must be "auto" or "manual"');
    this.#session = session;
    this.#seed = requireInteger("seed", seed, 0);
    this.#isChanceAutomatic = chance === "auto";
    this.#resolveChance();
  }

  #resolveChance() {
    if (this.#isChanceAutomatic) this.#session.roll(this.#seed);
  }

  get #status() {
    return JSON.parse(this.#session.status_json());
  }

  get id() {
    return this.#status.id;
  }

  get seats() {
    return this.#status.seats;
  }

  get turn() {
    return this.#status.turn;
  }

  get result() {
    return this.#status.result;
  }

  legalMoves() {
    return this.#session.legal_moves();
  }

  play(move) {
    this.#session.play(requireString("a move", move));
    this.#resolveChance();
  }

  view(seat) {
    return JSON.parse(
      this.#session.view_json(seat === undefined ? 0 : requireInteger("the seat", seat, 1, this.seats)),
    );
  }

  record() {
    return this.#session.record();
  }

  botMove(settings = {}) {
    const { level = 3, seed = generateSeed() } = requireKnownKeys(["level", "seed"], settings);
    return this.#session.find_bot_move(requireInteger("level", level, 1, 5), requireInteger("seed", seed, 0));
  }
}
