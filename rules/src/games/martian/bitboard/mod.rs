//! The bitboard form of the two-seat game, which the bots search. The whole board is one `u64`,
//! flipped after each move so that the mover's zone is always the low half.

mod evaluation;
#[cfg(test)]
mod tests;

use super::position::{self, Kind};
use super::rules::{CLOCK_ENDING, EMPTY_ZONE, MAX_QUIET_ROUNDS, QUIET_ENDING};
use super::{INFO, Martian};
use crate::common::chess::Role;
use crate::common::chess::bits::{bit, cells, compute_piece_attacks};
use crate::game::{EffectSink, GameInfo, OptionError, Options, Outcome, Rules, Seat, Turn};
use crate::geometry::{Cell, WedgeBoard};
use crate::hash::hash_words;

/// Cells are numbered as on the left half of a chessboard, so no step wraps to another rank.
pub const BOARD_MASK: u64 = 0x0f0f_0f0f_0f0f_0f0f;
pub const HOME_ZONE: u64 = 0x0f0f_0f0f;
const OPPONENT_ZONE: u64 = BOARD_MASK ^ HOME_ZONE;
/// The two pip bits of a1.
const PIP_MASK: u64 = 0x11;
const RANK_FLIP_MASK: u8 = 56;
const INITIAL_CLOCK_MOVES: u8 = 7;

pub struct BitboardRules {
    pub has_limits: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct BitboardMove {
    pub from: Cell,
    pub to: Cell,
}

#[derive(Clone, Copy, Default)]
pub struct BitboardPosition {
    /// One byte per rank: the low pip bit of its four cells in the low nibble, and the high pip bit
    /// in the high nibble.
    pub pips: u64,
    /// The mover's points minus the opponent's.
    pub point_lead: i16,
    pub quiet_turn_count: u8,
    pub clock: Option<u8>,
    /// The move that would undo the opponent's crossing, or a move with `from == to` if there is
    /// none.
    pub forbidden_move: BitboardMove,
    pub seat: Seat,
}

impl BitboardPosition {
    pub fn from_position(position: &position::Position) -> Self {
        let seat = position.seat;
        let get_points = |seat| position.points(seat) as i16;
        let encode_piece = |(cell, kind): (Cell, Kind)| {
            encode_pips(kind.points().into()) << to_relative_cell(seat, cell).0
        };
        let reverse_crossing = |crossing: position::Action| BitboardMove {
            from: to_relative_cell(seat, crossing.to),
            to: to_relative_cell(seat, crossing.from),
        };
        Self {
            pips: position.pieces().map(encode_piece).sum(),
            point_lead: get_points(seat) - get_points(seat.opponent()),
            quiet_turn_count: position.quiet_turn_count.min(u8::MAX.into()) as u8,
            clock: position.clock,
            forbidden_move: position.crossing.map(reverse_crossing).unwrap_or_default(),
            seat,
        }
    }

    /// Converts a bitboard move to the action of the reference rules.
    pub fn convert_move(&self, BitboardMove { from, to }: BitboardMove) -> position::Action {
        let to_absolute_cell = |relative_cell: Cell| {
            let (file, rank) =
                (relative_cell.0 % 8, (relative_cell.0 ^ (RANK_FLIP_MASK * self.seat.0)) / 8);
            if rank < 4 {
                WedgeBoard::cell_at(0, file, rank)
            } else {
                WedgeBoard::cell_at(1, 3 - file, 7 - rank)
            }
        };
        position::Action { from: to_absolute_cell(from), to: to_absolute_cell(to) }
    }

    #[inline]
    pub fn occupancy(&self) -> u64 {
        (self.pips | self.pips >> 4) & BOARD_MASK
    }

    /// The pawns, the drones and the queens.
    #[inline]
    pub fn pieces_by_kind(&self) -> [u64; 3] {
        let (low_bits, high_bits) = (self.pips & BOARD_MASK, self.pips >> 4 & BOARD_MASK);
        [low_bits & !high_bits, high_bits & !low_bits, low_bits & high_bits]
    }

    #[inline]
    pub fn pips_on(&self, cell: Cell) -> u64 {
        let shifted_pips = self.pips >> cell.0;
        shifted_pips & 1 | shifted_pips >> 3 & 2
    }

    #[inline]
    fn generate_moves(&self, moves: &mut Vec<BitboardMove>) {
        let (occupancy, [pawns, drones, queens]) =
            (self.occupancy(), self.pieces_by_kind().map(|bitboard| bitboard & HOME_ZONE));
        let get_merge_targets = |result_pieces: u64, merge_partners: u64| {
            if result_pieces == 0 { merge_partners } else { 0 }
        };
        let allowed_targets = BOARD_MASK & !(occupancy & HOME_ZONE);
        let mut append_moves = |from, destinations: u64| {
            let forbidden_cells =
                if from == self.forbidden_move.from { bit(self.forbidden_move.to) } else { 0 };
            cells(destinations & !forbidden_cells)
                .for_each(|to| moves.push(BitboardMove { from, to }));
        };
        let pawn_targets =
            allowed_targets | get_merge_targets(drones, pawns) | get_merge_targets(queens, drones);
        for from in cells(pawns) {
            let adjacent_files = bit(from) << 1 | bit(from) >> 1;
            append_moves(from, (adjacent_files << 8 | adjacent_files >> 8) & pawn_targets);
        }
        for from in cells(drones) {
            let (from_mask, empty_cells) = (bit(from), BOARD_MASK & !occupancy);
            let compute_slide_targets = |stride: u32| {
                (from_mask | from_mask << stride & empty_cells) << stride
                    | (from_mask | from_mask >> stride & empty_cells) >> stride
            };
            append_moves(
                from,
                (compute_slide_targets(1) | compute_slide_targets(8))
                    & (allowed_targets | get_merge_targets(queens, pawns)),
            );
        }
        for from in cells(queens) {
            append_moves(
                from,
                compute_piece_attacks(Role::Queen, Seat::FIRST, from, occupancy) & allowed_targets,
            );
        }
    }

    /// Appends the mover's captures, which all go forward over the canal.
    #[inline]
    pub fn generate_captures(&self, moves: &mut Vec<BitboardMove>) {
        let ([pawns, drones, queens], occupancy) = (self.pieces_by_kind(), self.occupancy());
        for (stride, short_range_pieces) in [(7, pawns), (8, drones), (9, pawns)] {
            for to in cells(compute_capture_targets(short_range_pieces, queens, occupancy, stride))
            {
                let mut from = Cell(to.0 - stride);
                while occupancy & bit(from) == 0 {
                    from.0 -= stride;
                }
                if (BitboardMove { from, to }) != self.forbidden_move {
                    moves.push(BitboardMove { from, to });
                }
            }
        }
    }

    /// Flips the board and gives the move to the opponent.
    #[inline]
    pub fn flip_perspective(&mut self) {
        (self.pips, self.point_lead, self.seat) =
            (self.pips.swap_bytes(), -self.point_lead, self.seat.opponent());
    }
}

/// The opponent's pieces that the mover can capture in one forward direction. With a `stride` of 8
/// (straight ahead) `short_range_pieces` are the drones, and with 7 or 9 (diagonal) the pawns.
#[inline(always)]
pub fn compute_capture_targets(
    short_range_pieces: u64,
    queens: u64,
    occupancy: u64,
    stride: u8,
) -> u64 {
    let (mut sliders, short_range_pieces, empty_cells) =
        (queens & HOME_ZONE, short_range_pieces & HOME_ZONE, BOARD_MASK & !occupancy);
    let two_empty_cells = empty_cells & empty_cells << stride;
    sliders |= sliders << stride & empty_cells;
    sliders |= sliders << (2 * stride) & two_empty_cells;
    if stride == 8 {
        sliders |= sliders << 32 & two_empty_cells & two_empty_cells << 16
            | short_range_pieces << 8 & empty_cells;
    }
    (sliders | short_range_pieces) << stride & occupancy & OPPONENT_ZONE
}

/// The bit pattern of `pips` on a1.
const fn encode_pips(pips: u64) -> u64 {
    (pips | pips << 3) & PIP_MASK
}

fn to_relative_cell(seat: Seat, cell: Cell) -> Cell {
    let (zone, column, row) = WedgeBoard::coordinates(cell);
    let absolute_index = if zone == 0 { 8 * row + column } else { 8 * (7 - row) + 3 - column };
    Cell(absolute_index ^ (RANK_FLIP_MASK * seat.0))
}

/// [`Martian`] decides whether to call the clock before the search begins.
impl Rules for BitboardRules {
    type Position = BitboardPosition;
    type Action = BitboardMove;

    const INFO: &'static GameInfo = &INFO;

    fn new(options: &Options) -> Result<Self, OptionError> {
        Ok(Self { has_limits: options.is_on("limits") })
    }

    fn initial_position(&self) -> BitboardPosition {
        BitboardPosition::from_position(&Martian::place_initial_pyramids(WedgeBoard {
            zone_count: 2,
        }))
    }

    fn seat_count(&self, _: &BitboardPosition) -> usize {
        2
    }

    #[inline]
    fn turn(&self, position: &BitboardPosition) -> Turn {
        let is_zone_empty = position.pips >> 32 == 0;
        let ending = match position.clock {
            _ if is_zone_empty => &EMPTY_ZONE,
            Some(0) => &CLOCK_ENDING,
            _ if self.has_limits
                && usize::from(position.quiet_turn_count) >= 2 * MAX_QUIET_ROUNDS =>
            {
                &QUIET_ENDING
            }
            _ => return Turn::Seat(position.seat),
        };
        Turn::Over(match position.point_lead {
            1.. => Outcome::win(position.seat, ending),
            0 if !is_zone_empty => Outcome::draw(ending),
            _ => Outcome::win(position.seat.opponent(), ending),
        })
    }

    #[inline]
    fn generate_actions(&self, position: &BitboardPosition, moves: &mut Vec<BitboardMove>) {
        position.generate_moves(moves);
    }

    #[inline]
    fn apply_action(
        &self,
        position: &mut BitboardPosition,
        BitboardMove { from, to }: BitboardMove,
        _: &mut EffectSink,
    ) {
        let (moving_pips, target_pips, is_crossing) =
            (position.pips_on(from), position.pips_on(to), bit(to) & OPPONENT_ZONE != 0);
        let (captured_pips, resulting_pips) =
            if is_crossing { (target_pips, moving_pips) } else { (0, moving_pips + target_pips) };
        position.pips = position.pips & !(PIP_MASK << from.0 | PIP_MASK << to.0)
            | encode_pips(resulting_pips) << to.0;
        position.point_lead += captured_pips as i16;
        position.quiet_turn_count =
            if captured_pips > 0 { 0 } else { position.quiet_turn_count.saturating_add(1) };
        position.clock = position.clock.map(|remaining_move_count| {
            if captured_pips > 0 { INITIAL_CLOCK_MOVES } else { remaining_move_count - 1 }
        });
        let reverse_move =
            BitboardMove { from: Cell(to.0 ^ RANK_FLIP_MASK), to: Cell(from.0 ^ RANK_FLIP_MASK) };
        position.forbidden_move = if is_crossing { reverse_move } else { BitboardMove::default() };
        position.flip_perspective();
    }

    #[inline]
    fn position_hash(&self, position: &BitboardPosition) -> u64 {
        let (BitboardMove { from, to }, [lead_low_byte, lead_high_byte]) =
            (position.forbidden_move, position.point_lead.to_le_bytes());
        let clock = position.clock.unwrap_or(u8::MAX);
        hash_words([
            position.pips,
            u64::from_le_bytes([from.0, to.0, lead_low_byte, lead_high_byte, clock, 0, 0, 0]),
        ])
    }
}
