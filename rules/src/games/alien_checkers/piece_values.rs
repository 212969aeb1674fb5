//! Static evaluation of the checkers, shared by the games with and without cards.

use super::position::Board;
use super::squares::{FILE_A, FILE_H, HOME_RANKS, RANK_1, RANK_8, king_neighbours};
use crate::game::Seat;
use crate::geometry::bits::popcount;

pub const LEVEL_SKILLS: [u16; 7] = [0, 64, 122, 157, 178, 200, 260];

const CENTRE_SQUARES: u64 = 0x0000_3c3c_3c3c_0000;
/// The ranks whose number has bit 0, 1 and 2 set, counting from 0.
const RANK_BITS: [u64; 3] = [0xff00_ff00_ff00_ff00, 0xffff_0000_ffff_0000, 0xffff_ffff_0000_0000];

#[inline]
pub fn evaluate_checker_balance(board: &Board, seat: Seat) -> i32 {
    let checker_lead = popcount(board.sides[seat]) - popcount(board.sides[seat.opponent()]);
    let mop_up_bonus = match checker_lead {
        1.. => evaluate_mop_up(board, seat),
        0 => 0,
        _ => -evaluate_mop_up(board, seat.opponent()),
    };
    // The bonus for a lead grows as the board empties, which encourages the leader to trade.
    let trade_bonus = checker_lead * 240 / (popcount(board.checkers()) + 2);
    evaluate_checkers(board, seat) - evaluate_checkers(board, seat.opponent())
        + trade_bonus
        + mop_up_bonus
}

fn evaluate_checkers(board: &Board, seat: Seat) -> i32 {
    let own_checkers = board.sides[seat];
    let (kings, pawns) = (own_checkers & board.kings, own_checkers & !board.kings);
    let relative_pawns = if seat == Seat::FIRST { pawns } else { pawns.swap_bytes() };
    let advancement: i32 =
        (0..3).map(|bit_index| popcount(relative_pawns & RANK_BITS[bit_index]) << bit_index).sum();
    let back_rank_pawns =
        if board.sides[seat.opponent()] & !board.kings == 0 { 0 } else { pawns & HOME_RANKS[seat] };
    100 * popcount(own_checkers)
        + 50 * popcount(kings)
        + 2 * advancement
        + 9 * popcount(back_rank_pawns)
        + 4 * popcount(own_checkers & CENTRE_SQUARES)
        - 5 * popcount(kings & (FILE_A | FILE_H | RANK_1 | RANK_8))
}

/// Rewards the kings of `attacker` for proximity to the opponent's remaining checkers.
fn evaluate_mop_up(board: &Board, attacker: Seat) -> i32 {
    let (kings, mut nearby_squares) =
        (board.sides[attacker] & board.kings, board.sides[attacker.opponent()]);
    if kings == 0 {
        return 0;
    }
    nearby_squares |= king_neighbours(nearby_squares);
    let mut proximity_bonus = 0;
    for _ in 0..4 {
        nearby_squares |= king_neighbours(nearby_squares);
        proximity_bonus += 4 * popcount(kings & nearby_squares);
    }
    proximity_bonus
}
