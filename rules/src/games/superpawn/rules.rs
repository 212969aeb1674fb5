//! Move generation, move application and endings for SuperPawn.

use super::army::{MovePattern, PieceKind, Unit};
use super::board::{CITADELS, NON_CITADEL_SQUARES, Squares, iter_cells, to_bitboard};
use super::position::{Action, Phase, Position};
use super::{INFO, SuperPawn, board};
use crate::game::{
    Effect, EffectSink, Ending, GameInfo, MoveCounting, OptionError, Options, Outcome, Rules, Seat,
    Turn,
};
use crate::geometry::Cell;
use crate::hash::hash_words;

const MAX_QUIET_TURNS: u16 = 100;

const CITADEL: Ending = Ending::rule("citadel", "A piece has entered the enemy's citadel.");
const NO_PIECES: Ending = Ending::rule("no-pieces", "The other army has been wiped out.");
const NO_MOVE: Ending = Ending::rule("no-move", "The other army cannot move.");
const QUIET: Ending = Ending::limit("quiet", "Fifty turns each went by with no piece taken.");

impl Rules for SuperPawn {
    type Position = Position;
    type Action = Action;

    const INFO: &'static GameInfo = &INFO;
    const MOVE_COUNTING: MoveCounting = MoveCounting::Paths;

    fn new(options: &Options) -> Result<Self, OptionError> {
        Ok(Self { attack_tables: board::AttackTables::new(), has_limits: options.is_on("limits") })
    }

    fn initial_position(&self) -> Position {
        Position::EMPTY
    }

    fn seat_count(&self, _: &Position) -> usize {
        2
    }

    fn turn(&self, position: &Position) -> Turn {
        match position.phase {
            Phase::Over(outcome) => Turn::Over(outcome),
            _ => Turn::Seat(position.seat),
        }
    }

    fn generate_actions(&self, position: &Position, actions: &mut Vec<Action>) {
        let seat = position.seat;
        match position.phase {
            Phase::SettingUp => {
                for kind in PieceKind::all() {
                    let can_place = |&cell: &Cell| {
                        position.validate_placement(Unit { seat, kind }, cell).is_ok()
                    };
                    let squares = kind.group().squares(seat).filter(can_place);
                    actions.extend(squares.map(|cell| Action::Place(kind, cell)));
                }
            }
            Phase::Burying { .. } => actions.extend(
                iter_cells(NON_CITADEL_SQUARES & !position.occupied_squares()).map(Action::Bury),
            ),
            _ => {
                for (from, unit) in position.units(seat) {
                    let targets = iter_cells(self.compute_targets(position, from, unit));
                    actions.extend(targets.map(|to| Action::Move { from, to }));
                }
            }
        }
    }

    fn apply_action(&self, position: &mut Position, action: Action, effects: &mut EffectSink) {
        match action {
            Action::Place(kind, cell) => {
                position.put_unit(cell, Unit { seat: position.seat, kind });
                effects.push(Effect::Appear(cell));
                self.advance_setup(position);
            }
            Action::Move { from, to } => self.apply_move(position, from, to, effects),
            Action::Bury(cell) => {
                position.graves |= to_bitboard(cell);
                effects.push(Effect::Appear(cell));
                self.pass_turn(position);
            }
        }
    }

    fn position_hash(&self, position: &Position) -> u64 {
        let (chunks, _) = position.kinds.as_chunks();
        let kinds_hash =
            hash_words::<{ board::CELL_COUNT / 8 }>(std::array::from_fn(|chunk_index| {
                u64::from_le_bytes(chunks[chunk_index])
            }));
        let [low_hash, high_hash] = [0, 64].map(|shift| {
            hash_words(
                [position.armies[0], position.armies[1], position.graves]
                    .map(|bitboard| (bitboard >> shift) as u64),
            )
        });
        hash_words([
            kinds_hash,
            low_hash,
            high_hash,
            u64::from(position.seat.0) << 1 | u64::from(self.is_mid_move(position)),
        ])
    }

    fn can_mover_lose(&self) -> bool {
        false
    }

    fn counts_for_repetition(&self, position: &Position) -> bool {
        self.has_limits && matches!(position.phase, Phase::Playing | Phase::Over(_))
    }

    fn is_mid_move(&self, position: &Position) -> bool {
        matches!(position.phase, Phase::Burying { .. })
    }

    fn secret_owner(&self, position: &Position, _: Action) -> Option<Seat> {
        (position.phase == Phase::SettingUp).then_some(position.seat)
    }

    fn are_secrets_revealed(&self, position: &Position) -> bool {
        position.phase != Phase::SettingUp
    }
}

impl SuperPawn {
    /// The squares that `pattern` reaches, regardless of their occupants. Rides end at any of
    /// `blocking_squares`.
    pub(super) fn compute_reach(
        &self,
        seat: Seat,
        from: Cell,
        pattern: MovePattern,
        blocking_squares: Squares,
    ) -> Squares {
        let to_absolute_directions = |directions: u8| directions.rotate_left(4 * u32::from(seat.0));
        match pattern {
            MovePattern::Step(directions) => {
                self.attack_tables.compute_steps(from, to_absolute_directions(directions))
            }
            MovePattern::Ride(directions) => self.attack_tables.compute_rides(
                from,
                to_absolute_directions(directions),
                blocking_squares,
            ),
            MovePattern::Leap(jumper) => self.attack_tables.leaps(from, jumper),
        }
    }

    /// The legal move and capture destinations of `unit`.
    pub(super) fn compute_targets(&self, position: &Position, from: Cell, unit: Unit) -> Squares {
        let (seat, occupied_squares) = (unit.seat, position.occupied_squares());
        let [move_pattern, capture_pattern] = unit.patterns();
        let (reachable_squares, free_squares) = (
            self.compute_reach(seat, from, move_pattern, occupied_squares),
            !occupied_squares & !to_bitboard(CITADELS[seat]),
        );
        if unit.kind.is_gravedigger() {
            return reachable_squares & (free_squares | position.graves);
        }
        reachable_squares & free_squares
            | self.compute_reach(seat, from, capture_pattern, occupied_squares)
                & position.armies[seat.opponent()]
    }

    fn apply_move(&self, position: &mut Position, from: Cell, to: Cell, effects: &mut EffectSink) {
        let unit = Unit { seat: position.seat, kind: PieceKind(position.kinds[from]) };
        let is_piece_capture = position.armies[unit.seat.opponent()] & to_bitboard(to) != 0;
        let is_grave_capture = position.has_grave(to);
        position.clear_cell(from);
        position.clear_cell(to);
        position.put_unit(to, unit);
        position.quiet_turns = position.quiet_turns.saturating_add(1);
        match unit.patterns()[usize::from(is_piece_capture)] {
            MovePattern::Leap(_) => effects.push_leap(from, to),
            _ => effects.push_slide(from, to),
        }
        if is_piece_capture {
            position.graves |= to_bitboard(from);
            position.quiet_turns = 0;
            effects.push(Effect::Capture(to));
            effects.push(Effect::Keyframe);
            effects.push(Effect::Appear(from));
        } else if is_grave_capture {
            effects.push(Effect::Remove(to));
        }
        if is_grave_capture && unit.kind == PieceKind::MORTICIAN {
            position.phase = Phase::Burying { origin: from, cell: to };
        } else {
            self.pass_turn(position);
        }
    }

    /// Gives the turn to the first seat that has pieces to place, or starts play.
    pub(super) fn advance_setup(&self, position: &mut Position) {
        let placing_seat = Seat::all(2).find(|&seat| !position.has_full_army(seat));
        position.seat = placing_seat.unwrap_or(Seat::FIRST);
        if placing_seat.is_none() {
            self.begin_turn(position);
        }
    }

    fn pass_turn(&self, position: &mut Position) {
        position.seat = position.seat.opponent();
        self.begin_turn(position);
    }

    /// Enters `Phase::Playing` for the seat to move, or ends the game.
    pub(super) fn begin_turn(&self, position: &mut Position) {
        let (seat, opponent) = (position.seat, position.seat.opponent());
        let can_move = |(from, unit)| self.compute_targets(position, from, unit) != 0;
        position.phase = if position.armies[opponent] & to_bitboard(CITADELS[seat]) != 0 {
            Phase::Over(Outcome::win(opponent, &CITADEL))
        } else if position.armies[seat] == 0 {
            Phase::Over(Outcome::win(opponent, &NO_PIECES))
        } else if !position.units(seat).any(can_move) {
            Phase::Over(Outcome::win(opponent, &NO_MOVE))
        } else if self.has_limits && position.quiet_turns >= MAX_QUIET_TURNS {
            Phase::Over(Outcome::draw(&QUIET))
        } else {
            Phase::Playing
        };
    }
}
