//! Bitboards: sets of up to 64 squares as a `u64`, eight bits per rank, with a1 as bit 0.

use super::Cell;

pub const FILE_A: u64 = 0x0101_0101_0101_0101;
pub const FILE_H: u64 = FILE_A << 7;

pub const fn bit(cell: Cell) -> u64 {
    1 << (cell.0 % 64)
}

pub const fn has_cell(bitboard: u64, cell: Cell) -> bool {
    bitboard & bit(cell) != 0
}

pub const fn popcount(bitboard: u64) -> i32 {
    bitboard.count_ones() as i32
}

/// The bitboard of the zero-based `rank`.
pub const fn rank(rank: u8) -> u64 {
    0xff << (8 * rank)
}

/// As [`first_cell`], for a `bitboard` that is not empty.
pub const fn lowest_cell(bitboard: u64) -> Cell {
    Cell(bitboard.trailing_zeros() as u8)
}

pub fn first_cell(bitboard: u64) -> Option<Cell> {
    (bitboard != 0).then(|| lowest_cell(bitboard))
}

pub fn cells(mut bitboard: u64) -> impl Iterator<Item = Cell> + Clone {
    std::iter::from_fn(move || first_cell(bitboard).inspect(|_| bitboard &= bitboard - 1))
}

/// The indices of the set bits of `word`.
pub fn iter_set_bits(word: u64) -> impl Iterator<Item = usize> + Clone {
    cells(word).map(Cell::index)
}

pub fn filter_cells(bitboard: u64, mut predicate: impl FnMut(Cell) -> bool) -> u64 {
    cells(bitboard)
        .filter(|&cell| predicate(cell))
        .fold(0, |accumulator, cell| accumulator | bit(cell))
}

pub const fn shift_east(bitboard: u64) -> u64 {
    (bitboard & !FILE_H) << 1
}

pub const fn shift_west(bitboard: u64) -> u64 {
    (bitboard & !FILE_A) >> 1
}

/// `bitboard` shifted one step east and one step west.
pub const fn horizontal_neighbours(bitboard: u64) -> u64 {
    shift_east(bitboard) | shift_west(bitboard)
}

pub const fn orthogonal_neighbours(bitboard: u64) -> u64 {
    horizontal_neighbours(bitboard) | bitboard << 8 | bitboard >> 8
}

pub const fn diagonal_neighbours(bitboard: u64) -> u64 {
    horizontal_neighbours(bitboard) << 8 | horizontal_neighbours(bitboard) >> 8
}

pub const fn king_neighbours(bitboard: u64) -> u64 {
    let row = bitboard | horizontal_neighbours(bitboard);
    horizontal_neighbours(bitboard) | row << 8 | row >> 8
}

/// `bitboard` and every square adjacent to it.
pub const fn dilate(bitboard: u64) -> u64 {
    let row = bitboard | horizontal_neighbours(bitboard);
    row | row << 8 | row >> 8
}

/// Reverses the order of the files.
#[cfg(feature = "training")]
pub const fn mirror_files(bitboard: u64) -> u64 {
    bitboard.reverse_bits().swap_bytes()
}

/// Swaps files and ranks, by delta swaps.
pub fn transpose(mut bitboard: u64) -> u64 {
    for (shift, mask) in
        [(7, 0x00aa_00aa_00aa_00aa), (14, 0x0000_cccc_0000_cccc), (28, 0x0000_0000_f0f0_f0f0)]
    {
        let delta = (bitboard ^ bitboard >> shift) & mask;
        bitboard ^= delta | delta << shift;
    }
    bitboard
}

/// Mirrors the files of every NNUE plane if bit 0 of `symmetry_bits` is set.
#[cfg(feature = "training")]
pub fn mirror_planes(planes: &mut [u64], symmetry_bits: u8) {
    planes
        .iter_mut()
        .filter(|_| symmetry_bits & 1 != 0)
        .for_each(|plane| *plane = mirror_files(*plane));
}
