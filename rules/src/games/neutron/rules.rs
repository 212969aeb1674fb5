//! Move generation, move application and endings for NeutronChess.

use super::pieces::{AttackTables, Bitboard, Kind, Unit};
use super::position::{Action, FAR_RANKS, Position};
use super::{GRID, INFO, Neutron};
use crate::common::chess::bits::{bit, cells, dilate};
use crate::game::{
    Effect, EffectSink, Ending, GameInfo, OptionError, Options, Outcome, Rules, Seat, Turn,
};
use crate::geometry::Cell;
use crate::hash::hash_words;

const MAX_QUIET_TURNS: u16 = 100;
/// Blue's first three ranks. Red's are the same, rotated 180 degrees.
const INITIAL_BLUE_RANKS: &[u8; 24] = b".FCUKCF..NPSSPN..AAAAAA.";

const CHECKMATE: Ending = Ending::rule("checkmate", "Checkmate: the king has no way out.");
const MELTDOWN: Ending = Ending::rule("meltdown", "Meltdown: the king cannot flee from Plutonium.");
const ESCAPE: Ending = Ending::rule("escape", "Escape: the king has reached the far rank.");
const CONTAINMENT: Ending =
    Ending::rule("containment", "Containment: an enemy Plutonium has died.");
const STALEMATE: Ending = Ending::rule("stalemate", "Stalemate: there is no legal move.");
const QUIET_ENDING: Ending =
    Ending::limit("quiet", "Fifty turns each went by with no capture or death.");

impl Rules for Neutron {
    type Position = Position;
    type Action = Action;

    const INFO: &'static GameInfo = &INFO;

    fn new(options: &Options) -> Result<Self, OptionError> {
        Ok(Self { attack_tables: AttackTables::new(), has_limits: options.is_on("limits") })
    }

    fn initial_position(&self) -> Position {
        let mut position = Position::default();
        for (index, &letter) in (0..).zip(INITIAL_BLUE_RANKS) {
            if let Some(kind) = Kind::from_letter(letter) {
                position.place_unit(Cell(index), Unit { seat: Seat::FIRST, kind });
                position.place_unit(Cell(63 - index), Unit { seat: Seat::SECOND, kind });
            }
        }
        position
    }

    fn seat_count(&self, _: &Position) -> usize {
        2
    }

    fn turn(&self, position: &Position) -> Turn {
        position.outcome.map_or(Turn::Seat(position.seat), Turn::Over)
    }

    fn generate_actions(&self, position: &Position, actions: &mut Vec<Action>) {
        let constraints = self.compute_constraints(position, position.seat);
        let movable_pieces = constraints.find_movable_pieces();
        for kind in Kind::ALL {
            for from in cells(movable_pieces & position.kinds[kind as usize]) {
                actions.extend(
                    cells(constraints.compute_legal_targets(from, kind))
                        .map(|to| Action { from, to }),
                );
            }
        }
    }

    fn apply_action(&self, position: &mut Position, action: Action, effects: &mut EffectSink) {
        let (seat, plutonium) = (position.seat, position.pieces(position.seat, Kind::Plutonium));
        position.quiet_turn_count = position.quiet_turn_count.saturating_add(1);
        let dying_pieces = move_piece(position, action, effects);
        if dying_pieces != 0 {
            remove_dead_pieces(position, dying_pieces, effects);
        }
        position.seat = seat.opponent();
        let outcome = self.detect_outcome(position);
        position.outcome = match outcome {
            Some(winning_outcome) if winning_outcome.is_won_by(seat) => outcome,
            _ if dying_pieces & plutonium != 0 => Some(Outcome::win(seat.opponent(), &CONTAINMENT)),
            _ => outcome,
        };
    }

    fn position_hash(&self, position: &Position) -> u64 {
        let Position { sides, kinds, contaminated_squares, seat, .. } = position;
        hash_words([
            hash_words(*kinds),
            sides[0],
            contaminated_squares[0],
            contaminated_squares[1],
            seat.0.into(),
        ])
    }

    fn counts_for_repetition(&self, _: &Position) -> bool {
        self.has_limits
    }
}

impl Neutron {
    /// Detects every ending that follows from the position at the start of a turn, which is all but
    /// containment.
    pub(super) fn detect_outcome(&self, position: &Position) -> Option<Outcome> {
        let (seat, opponent) = (position.seat, position.seat.opponent());
        if position.pieces(opponent, Kind::King) & FAR_RANKS[opponent] != 0 {
            return Some(Outcome::win(opponent, &ESCAPE));
        }
        let constraints = self.compute_constraints(position, seat);
        if constraints.has_move() {
            (self.has_limits && position.quiet_turn_count >= MAX_QUIET_TURNS)
                .then_some(Outcome::draw(&QUIET_ENDING))
        } else if constraints.checkers != 0 {
            Some(Outcome::win(opponent, &CHECKMATE))
        } else if dilate(position.pieces(opponent, Kind::Plutonium)) & bit(position.king_cell(seat))
            != 0
        {
            Some(Outcome::win(opponent, &MELTDOWN))
        } else {
            Some(Outcome::draw(&STALEMATE))
        }
    }
}

/// Moves the piece, and returns the exposed pieces that the move leaves in contact.
pub fn move_piece(
    position: &mut Position,
    Action { from, to }: Action,
    effects: &mut EffectSink,
) -> Bitboard {
    let Some(unit) = position.unit_on(from) else { return 0 };
    let exposed_pieces = position.find_pieces_in_contact(unit.seat);
    if unit.kind == Kind::Uranium || GRID.distance(from, to) == 1 {
        effects.push_slide(from, to);
    } else {
        effects.push_leap(from, to);
    }
    if position.occupancy() & bit(to) != 0 {
        effects.push(Effect::Capture(to));
        position.quiet_turn_count = 0;
    }
    position.clear_squares(bit(from) | bit(to));
    position.place_unit(to, unit);
    exposed_pieces & position.find_pieces_in_contact(unit.seat)
}

fn remove_dead_pieces(position: &mut Position, dying_pieces: Bitboard, effects: &mut EffectSink) {
    let seat = position.seat;
    position.contaminated_squares[seat] |= dying_pieces & position.radioactive_pieces(seat);
    position.contaminated_squares[seat.opponent()] |= dying_pieces & position.organic_pieces(seat);
    position.clear_squares(dying_pieces);
    position.quiet_turn_count = 0;
    effects.push(Effect::Keyframe);
    for cell in cells(dying_pieces) {
        effects.push(Effect::Remove(cell));
        effects.push(Effect::Flash(cell));
    }
}
