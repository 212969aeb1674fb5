//! Bitboards of squares, and their connectivity.

use crate::geometry::bits::{FILE_A as WEST, FILE_H as EAST, orthogonal_neighbours};
pub use crate::geometry::bits::{bit, cells, dilate, lowest_cell};

pub type Squares = u64;

const SOUTH: Squares = 0xff;
const NORTH: Squares = SOUTH << 56;
/// In clockwise order.
const EDGES: [Squares; 4] = [SOUTH, WEST, NORTH, EAST];

/// `squares` and their orthogonal neighbours.
pub const fn dilate_orthogonally(squares: Squares) -> Squares {
    squares | orthogonal_neighbours(squares)
}

pub const fn dilate_squares(squares: Squares, with_diagonals: bool) -> Squares {
    if with_diagonals { dilate(squares) } else { dilate_orthogonally(squares) }
}

/// The squares of `mask` that are connected to `seed` within `mask`.
pub fn flood_fill(seed: Squares, mask: Squares, with_diagonals: bool) -> Squares {
    let mut filled_squares = seed & mask;
    loop {
        let dilated_squares = dilate_squares(filled_squares, with_diagonals) & mask;
        if dilated_squares == filled_squares {
            return filled_squares;
        }
        filled_squares = dilated_squares;
    }
}

/// Splits `squares` into connected components.
pub fn find_components(
    mut squares: Squares,
    with_diagonals: bool,
) -> impl Iterator<Item = Squares> {
    std::iter::from_fn(move || {
        let component = (squares != 0)
            .then(|| flood_fill(bit(lowest_cell(squares)), squares, with_diagonals))?;
        squares &= !component;
        Some(component)
    })
}

/// Each wall that `parts` form, and the squares that it encloses. The outside is connected
/// diagonally exactly when a wall is not.
pub fn find_walls(parts: Squares, is_loose: bool) -> impl Iterator<Item = (Squares, Squares)> {
    // Six parts cannot reach opposite edges, so a wall spans at most one corner.
    let can_span_corner = parts & (SOUTH | NORTH) != 0 && parts & (WEST | EAST) != 0;
    find_components(if can_span_corner { parts } else { 0 }, is_loose).filter_map(move |wall| {
        let corner_index = (0..4).find(|&edge_index| {
            wall & EDGES[edge_index] != 0 && wall & EDGES[(edge_index + 1) % 4] != 0
        })?;
        let exterior_squares = flood_fill(
            EDGES[(corner_index + 2) % 4] | EDGES[(corner_index + 3) % 4],
            !wall,
            !is_loose,
        );
        Some((wall, !wall & !exterior_squares))
    })
}
