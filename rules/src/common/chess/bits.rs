//! Attack bitboards for chess pieces.

use super::{GRID, Role};
use crate::common::leapers::{ADJACENT_OFFSETS, KNIGHT_OFFSETS};
use crate::game::Seat;
pub use crate::geometry::bits::*;
use crate::geometry::{Cell, Offset};

pub const END_RANKS: u64 = rank(0) | rank(7);

static KING_ATTACKS: [u64; 64] = build_leaper_table(ADJACENT_OFFSETS);
static KNIGHT_ATTACKS: [u64; 64] = build_leaper_table(KNIGHT_OFFSETS);
/// The rising and the falling diagonal through each square.
static DIAGONALS: [[u64; 2]; 64] = {
    let (mut table, mut pair_index) = ([[0; 2]; 64], 0);
    while pair_index < 64_usize * 64 {
        let (from, to) = (pair_index / 64, pair_index % 64);
        table[from][0] |= ((from / 8 + to % 8 == to / 8 + from % 8) as u64) << to;
        table[from][1] |= ((from / 8 + from % 8 == to / 8 + to % 8) as u64) << to;
        pair_index += 1;
    }
    table
};

/// A rook's attacks along one rank, indexed by its file and by the occupancy of the six inner
/// squares.
static RANK_ATTACKS: [[u8; 64]; 8] = {
    let (mut table, mut index) = ([[0; 64]; 8], 0);
    while index < 8 * 64 {
        let (from, blockers): (u32, u32) = (1 << (index / 64), index as u32 % 64 * 2);
        let (nearest_blocker_below, blockers_above) =
            (1 << (blockers & (from - 1) | 1).ilog2(), blockers & !(2 * from - 1));
        table[index / 64][index % 64] =
            ((blockers_above ^ blockers_above.wrapping_sub(nearest_blocker_below)) & !from) as u8;
        index += 1;
    }
    table
};

const fn build_leaper_table(pattern: [Offset; 8]) -> [u64; 64] {
    let (mut table, mut index) = ([0; 64], 0);
    while index < 64 * 8 {
        if let Some(to) = GRID.offset_cell(Cell((index / 8) as u8), pattern[index % 8]) {
            table[index / 8] |= bit(to);
        }
        index += 1;
    }
    table
}

/// The rank `rank_index`, counted from 0 at `seat`'s own side.
pub const fn get_relative_rank(seat: Seat, rank_index: u8) -> u64 {
    rank(rank_index ^ (7 * seat.0))
}

/// Shifts `bitboard` one rank in the direction of `seat`'s pawns.
pub const fn shift_forward(bitboard: u64, seat: Seat) -> u64 {
    if seat.0 == 0 { bitboard << 8 } else { bitboard >> 8 }
}

/// Every square attacked by knights on `bitboard`.
pub const fn compute_knight_attacks(bitboard: u64) -> u64 {
    let (one_file_away, two_files_away) = (
        horizontal_neighbours(bitboard),
        shift_east(shift_east(bitboard)) | shift_west(shift_west(bitboard)),
    );
    one_file_away << 16 | one_file_away >> 16 | two_files_away << 8 | two_files_away >> 8
}

/// Kindergarten bitboards: one multiplication maps a line's occupancy to a rank, and another maps
/// the attacks back.
#[inline]
fn compute_rook_attacks(from: Cell, occupancy: u64) -> u64 {
    let (file, rank) = (from.index() % 8, from.index() / 8 % 8);
    let rank_attacks = RANK_ATTACKS[file][(occupancy >> (8 * rank + 1)) as usize % 64];
    let occupancy_index = (FILE_A & occupancy >> file).wrapping_mul(0x0080_4020_1008_0400) >> 58;
    let file_attacks = u64::from(RANK_ATTACKS[7 - rank][occupancy_index as usize]);
    u64::from(rank_attacks) << (8 * rank)
        | (file_attacks.wrapping_mul(0x8040_2010_0804_0201) & FILE_H) >> (7 - file)
}

#[inline]
fn compute_bishop_attacks(from: Cell, occupancy: u64) -> u64 {
    let compute_line_attacks = |line: u64| {
        let occupancy_index = (line & occupancy).wrapping_mul(FILE_A << 1) >> 58;
        line & (u64::from(RANK_ATTACKS[from.index() % 8][occupancy_index as usize]) * FILE_A)
    };
    let [diagonal, anti_diagonal] = DIAGONALS[from.index() % 64];
    compute_line_attacks(diagonal) | compute_line_attacks(anti_diagonal)
}

/// The mask of the diagonals through `from`, and the mask of its rank and file.
#[inline]
pub fn get_line_masks(from: Cell) -> [u64; 2] {
    let [diagonal, anti_diagonal] = DIAGONALS[from.index() % 64];
    [diagonal | anti_diagonal, FILE_A << (from.0 % 8) | rank(from.0 / 8)]
}

#[inline(always)]
pub fn compute_piece_attacks(role: Role, seat: Seat, from: Cell, occupancy: u64) -> u64 {
    match role {
        Role::Pawn => horizontal_neighbours(shift_forward(bit(from), seat)),
        Role::Knight => KNIGHT_ATTACKS[from],
        Role::Bishop => compute_bishop_attacks(from, occupancy),
        Role::Rook => compute_rook_attacks(from, occupancy),
        Role::Queen => {
            compute_bishop_attacks(from, occupancy) | compute_rook_attacks(from, occupancy)
        }
        Role::King => KING_ATTACKS[from],
    }
}
