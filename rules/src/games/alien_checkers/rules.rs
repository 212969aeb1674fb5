//! The order of a turn, crowning, and the endings.

use super::checkers::Mobility;
use super::deck::{CARDS, DeckConfig, KINGS_TO_WIN, PLANETS};
use super::position::{Action, Board, Phase, Position};
use super::squares::{DARK_SQUARES, HOME_RANKS, bit, cells, find_jumped_cell, has_cell};
use super::{AlienCheckers, INFO, SEATS};
use crate::game::{
    Effect, EffectSink, Ending, GameInfo, MoveCounting, OptionError, Options, Outcome, Rules, Seat,
    Turn,
};
use crate::geometry::Cell;
use crate::hash::{hash_value, hash_words};

const NO_CHECKERS: Ending = Ending::rule("no-checkers", "The other side has no checkers left.");
pub const NO_MOVES: Ending = Ending::rule("no-moves", "The other side cannot move.");
const FIVE_KINGS: Ending = Ending::rule("five-kings", "Five kings have been crowned.");
pub const PLANET_GOAL: Ending = Ending::rule("planet", "Their planet's secret goal has been met.");
const QUIET_ENDING: Ending =
    Ending::limit("quiet", "A hundred turns have passed without a capture.");
pub const PLAIN_QUIET_ENDING: Ending =
    Ending::limit("quiet", "Eighty turns have passed without a capture or a pawn move.");

const MAX_QUIET_TURNS: u16 = 100;
pub const PLAIN_MAX_QUIET_TURNS: u16 = 80;
const FIRST_THREE_RANKS: u64 = 0xff_ffff;
pub const INITIAL_SIDES: [u64; 2] =
    [DARK_SQUARES & FIRST_THREE_RANKS, DARK_SQUARES & FIRST_THREE_RANKS << 40];

impl Rules for AlienCheckers {
    type Position = Position;
    type Action = Action;

    const INFO: &'static GameInfo = &INFO;
    const MOVE_COUNTING: MoveCounting = MoveCounting::Paths;

    fn new(options: &Options) -> Result<Self, OptionError> {
        Ok(Self {
            has_cards: options.is_on("cards"),
            face_up_count: options.parse_number("choice")?,
            deck_config: DeckConfig::new(options)?,
            has_limits: options.is_on("limits"),
        })
    }

    fn initial_position(&self) -> Position {
        Position::from_board(Board { sides: INITIAL_SIDES, ..Board::default() }, &self.deck_config)
    }

    fn seat_count(&self, _: &Position) -> usize {
        2
    }

    #[inline]
    fn turn(&self, position: &Position) -> Turn {
        match position.outcome {
            Some(outcome) => Turn::Over(outcome),
            None if self.is_dealing(position) => Turn::Chance,
            None => Turn::Seat(position.seat),
        }
    }

    fn generate_actions(&self, position: &Position, actions: &mut Vec<Action>) {
        if !self.has_cards {
            Mobility::for_mover_without_cards(position).generate_moves(actions);
        } else if self.is_dealing(position) {
            generate_chance_actions(position, &self.deck_config, actions);
        } else if position.phase == Phase::Card {
            position.face_up_kinds().for_each(|card| position.generate_card_actions(card, actions));
        } else {
            Mobility::for_mover(position).generate_moves(actions);
        }
    }

    #[inline]
    fn apply_action(&self, position: &mut Position, action: Action, effects: &mut EffectSink) {
        match action {
            Action::Step(from, to) => {
                position.is_quiet &= self.has_cards || has_cell(position.board.kings, from);
                position.board.move_checker(position.seat, from, to);
                effects.push_slide(from, to);
            }
            Action::Jump(from, to) => {
                apply_jump(position, from, to, effects);
                if self.can_jump(position) {
                    return;
                }
                (position.phase, position.jumped_checkers) = (Phase::Checker, 0);
            }
            _ => {}
        }
        if self.has_cards {
            return self.apply_card_game_action(position, action, effects);
        }
        let board = &mut position.board;
        let pawns_to_crown =
            board.sides[position.seat] & HOME_RANKS[position.seat.opponent()] & !board.kings;
        crown_pawns(board, pawns_to_crown, effects);
        self.advance_turn(position);
    }

    #[inline]
    fn position_hash(&self, position: &Position) -> u64 {
        let Position {
            board,
            jumped_checkers,
            deck,
            planets,
            spare_counts: spares,
            seat,
            phase,
            ..
        } = position;
        let plain_hash = hash_plain_position(board, *seat, *phase);
        if !self.has_cards {
            return plain_hash;
        }
        let [first_planet, second_planet] =
            planets.map(|planet| planet.map_or(u8::MAX, |planet| planet as u8));
        let scalar_bytes = [
            first_planet,
            second_planet,
            spares[0],
            spares[1],
            position.is_rotated.into(),
            0,
            0,
            0,
        ];
        let token_hash = hash_words([
            board.emperors,
            board.hippos,
            board.rings,
            board.snookles,
            *jumped_checkers,
        ]);
        let terrain_hash =
            hash_words([board.fire, board.water, board.monolith, u64::from_le_bytes(scalar_bytes)]);
        hash_value(&(
            hash_words([plain_hash, token_hash, terrain_hash]),
            board.walls[0],
            board.walls[1],
            deck.pack_bits(),
        ))
    }

    fn counts_for_repetition(&self, position: &Position) -> bool {
        self.has_limits && !self.has_cards && position.phase == Phase::Checker
    }

    fn is_mid_move(&self, position: &Position) -> bool {
        matches!(position.phase, Phase::Jumping(_))
    }

    #[inline]
    fn count_moves_fast(&self, position: &Position) -> Option<u64> {
        (!self.has_cards).then(|| Mobility::for_mover_without_cards(position).count_plain_moves())
    }

    fn chance_weight(&self, position: &Position, outcome: Action) -> u32 {
        match outcome {
            Action::DrawCard(card) => position.deck.draw_weight(card).into(),
            Action::Planet(planet) => {
                self.deck_config.count_remaining_planets(planet, position.planets[0]).into()
            }
            _ => 1,
        }
    }

    fn secret_owner(&self, position: &Position, action: Action) -> Option<Seat> {
        matches!(action, Action::Planet(_)).then(|| position.next_planet_seat())
    }
}

impl AlienCheckers {
    /// The number of cards that are face up when the seat acts in `phase`.
    pub(super) fn required_face_up_count(&self, phase: Phase) -> usize {
        self.face_up_count - usize::from(phase != Phase::Card)
    }

    #[inline]
    fn is_dealing(&self, position: &Position) -> bool {
        self.has_cards
            && (position.is_awaiting_planet()
                || !position.deck.has_face_up_cards(self.required_face_up_count(position.phase)))
    }

    #[inline]
    fn can_jump(&self, position: &Position) -> bool {
        if self.has_cards {
            Mobility::for_mover(position).can_jump()
        } else {
            Mobility::for_mover_without_cards(position).can_jump()
        }
    }

    /// Applies `action` in a game with cards, except for the checker movement that `apply_action`
    /// has done.
    #[inline(never)]
    fn apply_card_game_action(
        &self,
        position: &mut Position,
        action: Action,
        effects: &mut EffectSink,
    ) {
        match action {
            Action::Planet(planet) => {
                position.planets[position.next_planet_seat().index()] = Some(planet);
                // Only a custom position can meet a goal this early.
                return self.crown_and_detect_win(position, effects);
            }
            Action::DrawCard(card) => {
                position.deck.draw_card(card);
                return effects.push(Effect::Deal);
            }
            _ => position.play_card(action, effects),
        }
        self.crown_and_detect_win(position, effects);
        match position.phase {
            _ if position.outcome.is_some() => {}
            Phase::Card => self.advance_turn(position),
            _ => position.phase = Phase::Card,
        }
    }

    /// Crowns the waiting pawns and checks for a win, in a game with cards.
    pub(super) fn crown_and_detect_win(&self, position: &mut Position, effects: &mut EffectSink) {
        let (board, mut pawns_to_crown) = (&mut position.board, 0);
        for seat in SEATS {
            let waiting_pawns = board.sides[seat] & HOME_RANKS[seat.opponent()] & !board.kings;
            for cell in cells(waiting_pawns).take(position.spare_counts[seat].into()) {
                pawns_to_crown |= bit(cell);
                position.spare_counts[seat] -= 1;
            }
        }
        crown_pawns(board, pawns_to_crown, effects);
        let detect_win = |seat: Seat| {
            let ending = if board.sides[seat.opponent()] == 0 {
                &NO_CHECKERS
            } else if (board.sides[seat] & board.kings).count_ones() >= KINGS_TO_WIN {
                &FIVE_KINGS
            } else {
                (board.compute_goal_distance(seat, position.planets[seat]?) == 0)
                    .then_some(&PLANET_GOAL)?
            };
            Some(Outcome::win(seat, ending))
        };
        position.outcome =
            detect_win(position.seat).or_else(|| detect_win(position.seat.opponent()));
    }

    #[inline]
    fn advance_turn(&self, position: &mut Position) {
        position.quiet_turn_count =
            if position.is_quiet { position.quiet_turn_count.saturating_add(1) } else { 0 };
        (position.seat, position.phase) = (position.seat.opponent(), Phase::Checker);
        position.is_quiet = true;
        self.detect_turn_start_ending(position);
    }

    /// Checks the endings that apply between turns.
    #[inline]
    pub(super) fn detect_turn_start_ending(&self, position: &mut Position) {
        let (max_quiet_turns, quiet_ending) = if self.has_cards {
            (MAX_QUIET_TURNS, &QUIET_ENDING)
        } else {
            (PLAIN_MAX_QUIET_TURNS, &PLAIN_QUIET_ENDING)
        };
        if !self.has_cards && !Mobility::for_mover_without_cards(position).can_move() {
            let ending = if position.own_checkers() == 0 { &NO_CHECKERS } else { &NO_MOVES };
            position.outcome = Some(Outcome::win(position.seat.opponent(), ending));
        } else if self.has_limits && position.quiet_turn_count >= max_quiet_turns {
            position.outcome = Some(Outcome::draw(quiet_ending));
        }
    }
}

#[inline]
pub fn hash_plain_position(board: &Board, seat: Seat, phase: Phase) -> u64 {
    let phase_code = match phase {
        Phase::Jumping(cell) => cell.0,
        Phase::Checker => 64,
        Phase::Card => 65,
    };
    hash_words([
        board.sides[0],
        board.sides[1],
        board.kings,
        u16::from_le_bytes([seat.0, phase_code]).into(),
    ])
}

fn generate_chance_actions(
    position: &Position,
    deck_config: &DeckConfig,
    actions: &mut Vec<Action>,
) {
    if position.is_awaiting_planet() {
        let available_planets = PLANETS.iter().filter(|spec| {
            deck_config.count_remaining_planets(spec.planet, position.planets[0]) > 0
        });
        available_planets.for_each(|spec| actions.push(Action::Planet(spec.planet)));
    } else {
        let available_cards = CARDS.iter().filter(|spec| position.deck.draw_weight(spec.card) > 0);
        available_cards.for_each(|spec| actions.push(Action::DrawCard(spec.card)));
    }
}

/// Removes the jumped checker immediately. That is equivalent to removing it when the move ends,
/// because a chain never lands on a square that it could jump over.
fn apply_jump(position: &mut Position, from: Cell, to: Cell, effects: &mut EffectSink) {
    let jumped_cell = find_jumped_cell(from, to);
    position.board.move_checker(position.seat, from, to);
    position.phase = Phase::Jumping(to);
    effects.push_leap(from, to);
    if has_cell(position.board.rings, jumped_cell) {
        position.board.rings ^= bit(jumped_cell);
        position.jumped_checkers |= bit(jumped_cell);
        effects.push(Effect::Change(jumped_cell));
    } else {
        position.capture_checker(jumped_cell, effects);
    }
}

#[inline]
fn crown_pawns(board: &mut Board, pawns: u64, effects: &mut EffectSink) {
    board.kings |= pawns;
    if effects.is_recording() {
        effects.push(Effect::Keyframe);
        cells(pawns).for_each(|cell| effects.push(Effect::Change(cell)));
    }
}
