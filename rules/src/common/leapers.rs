//! Leapers and riders: the patterns of chess-like pieces on a grid.

use crate::geometry::{Cell, Grid, Offset};

/// North, east, south, west.
pub const ORTHOGONAL_OFFSETS: [Offset; 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];
/// North-east, south-east, south-west, north-west.
pub const DIAGONAL_OFFSETS: [Offset; 4] = [(1, 1), (1, -1), (-1, -1), (-1, 1)];
/// Clockwise from north.
pub const ADJACENT_OFFSETS: [Offset; 8] =
    [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)];
pub const KNIGHT_OFFSETS: [Offset; 8] = build_leaper_offsets(1, 2);

/// The eight leaps of `short_distance` squares along one axis and `long_distance` along the other.
pub const fn build_leaper_offsets(short_distance: i8, long_distance: i8) -> [Offset; 8] {
    let (s, l) = (short_distance, long_distance);
    [(s, l), (l, s), (l, -s), (s, -l), (-s, -l), (-l, -s), (-l, s), (-s, l)]
}

/// The on-board squares that the offsets in `pattern` reach, ignoring blockers.
pub fn iter_leap_targets(
    grid: Grid,
    from: Cell,
    pattern: &[Offset],
) -> impl Iterator<Item = Cell> + Clone {
    pattern.iter().filter_map(move |&offset| grid.offset_cell(from, offset))
}

/// The squares in one direction, out to the edge.
pub fn iter_ray(grid: Grid, from: Cell, direction: Offset) -> impl Iterator<Item = Cell> + Clone {
    std::iter::successors(grid.offset_cell(from, direction), move |&cell| {
        grid.offset_cell(cell, direction)
    })
}
