//! Sets of squares as bitboards, with a1 as bit 0, and the edges between squares.

use crate::geometry::bits::transpose;
pub use crate::geometry::bits::{
    FILE_A, FILE_H, bit, cells, diagonal_neighbours, has_cell, king_neighbours,
    orthogonal_neighbours,
};
use crate::geometry::{Cell, Grid};

pub const GRID: Grid = Grid::CHESSBOARD;
pub const RANK_1: u64 = 0xff;
pub const RANK_8: u64 = RANK_1 << 56;
/// The dark squares of the unrotated board.
pub const DARK_SQUARES: u64 = 0xaa55_aa55_aa55_aa55;
/// Each seat's nearest rank.
pub const HOME_RANKS: [u64; 2] = [RANK_1, RANK_8];
/// The inner corner points, each identified by the square to its south-west.
pub const INNER_CORNERS: u64 = !(FILE_H | RANK_8);

/// The square that a jump passes over.
pub const fn find_jumped_cell(from: Cell, to: Cell) -> Cell {
    Cell((from.0 + to.0) / 2)
}

/// Rotates `squares` a quarter turn clockwise: a transposition, then a reversal of the ranks.
pub fn rotate_bitboard(squares: u64) -> u64 {
    transpose(squares).swap_bytes()
}

/// One step in a direction, stored as the left rotation of a bitboard in bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Direction(u8);

impl Direction {
    pub const NORTH: Self = Self(8);
    pub const EAST: Self = Self(1);
    pub const SOUTH: Self = Self(56);
    pub const WEST: Self = Self(63);
    pub const ORTHOGONALS: [Self; 4] = [Self::NORTH, Self::EAST, Self::SOUTH, Self::WEST];
    /// North-east, north-west, south-east and south-west: the first seat's two forward directions,
    /// then the second's.
    pub const DIAGONALS: [Self; 4] = [Self(9), Self(7), Self(57), Self(55)];

    /// Wraps around the board, so mask out the boundary squares first.
    pub const fn shift_forward(self, squares: u64) -> u64 {
        squares.rotate_left(self.0 as u32)
    }

    pub const fn shift_backward(self, squares: u64) -> u64 {
        squares.rotate_right(self.0 as u32)
    }

    pub const fn next_cell(self, cell: Cell) -> Cell {
        Cell((cell.0 + self.0) & 63)
    }

    /// The squares from which an orthogonal step leaves the board.
    pub const fn boundary_squares(self) -> u64 {
        match self {
            Self::NORTH => RANK_8,
            Self::EAST => FILE_H,
            Self::SOUTH => RANK_1,
            _ => FILE_A,
        }
    }

    pub const fn name(self) -> &'static str {
        match self {
            Self::NORTH => "north",
            Self::EAST => "east",
            Self::SOUTH => "south",
            _ => "west",
        }
    }
}

/// An inner edge. The 56 north sides of squares are numbered first, and then the 56 east sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Edge(pub u8);

impl Edge {
    pub fn iter_all() -> impl Iterator<Item = Self> {
        (0..112).map(Self)
    }

    const fn east_of(cell: Cell) -> Self {
        Self(56 + cell.0 - cell.0 / 8)
    }

    /// The four edges that meet at one of the [`INNER_CORNERS`], in the alphabetical order of their
    /// names: south of the point, west, north and east.
    pub const fn around_corner(corner: Cell) -> [Self; 4] {
        let north_cell = Cell(corner.0 + 8);
        [Self::east_of(corner), Self(corner.0), Self::east_of(north_cell), Self(corner.0 + 1)]
    }

    pub const fn is_north(self) -> bool {
        self.0 < 56
    }

    /// The square whose north or east side this edge is, and the square across it.
    pub const fn adjacent_cells(self) -> (Cell, Cell) {
        if self.is_north() {
            return (Cell(self.0), Cell(self.0 + 8));
        }
        let cell = self.0 - 56 + (self.0 - 56) / 7;
        (Cell(cell), Cell(cell + 1))
    }

    pub fn name(self) -> String {
        GRID.format_cell(self.adjacent_cells().0) + if self.is_north() { "n" } else { "e" }
    }

    pub fn from_name(name: &str) -> Option<Self> {
        Self::iter_all().find(|edge| edge.name() == name)
    }
}

/// A set of inner edges, as bitboards of the squares whose north or east sides they are.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Walls {
    north_edges: u64,
    east_edges: u64,
}

impl Walls {
    pub fn contains(self, edge: Edge) -> bool {
        has_cell(
            if edge.is_north() { self.north_edges } else { self.east_edges },
            edge.adjacent_cells().0,
        )
    }

    pub fn insert(&mut self, edge: Edge) {
        *if edge.is_north() { &mut self.north_edges } else { &mut self.east_edges } |=
            bit(edge.adjacent_cells().0);
    }

    pub fn edge_count(self) -> u32 {
        self.north_edges.count_ones() + self.east_edges.count_ones()
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            north_edges: self.north_edges | other.north_edges,
            east_edges: self.east_edges | other.east_edges,
        }
    }

    /// The squares from which an orthogonal step crosses a wall.
    pub fn find_blocked_squares(self, direction: Direction) -> u64 {
        match direction {
            Direction::NORTH => self.north_edges,
            Direction::EAST => self.east_edges,
            Direction::SOUTH => self.north_edges << 8,
            _ => self.east_edges << 1,
        }
    }

    /// Removes the walls that an orthogonal step from `squares` in `direction` crosses.
    pub fn remove_crossed(&mut self, squares: u64, direction: Direction) {
        match direction {
            Direction::NORTH => self.north_edges &= !squares,
            Direction::EAST => self.east_edges &= !squares,
            Direction::SOUTH => self.north_edges &= !(squares >> 8),
            _ => self.east_edges &= !(squares >> 1),
        }
    }

    /// For each diagonal direction, the squares from which a step stays on the board and is not
    /// blocked by these walls.
    #[inline]
    pub fn compute_open_diagonals(self) -> [u64; 4] {
        let (south, west, north, east) =
            (self.east_edges, self.north_edges, self.east_edges >> 8, self.north_edges >> 1);
        let open_rising_corners = INNER_CORNERS & !((south | east) & (west | north));
        let open_falling_corners = INNER_CORNERS & !((south | west) & (east | north));
        [
            open_rising_corners,
            open_falling_corners << 1,
            open_falling_corners << 8,
            open_rising_corners << 9,
        ]
    }

    /// The walls after a quarter turn clockwise, which maps a square's east side to its south side.
    pub fn to_rotated(self) -> Self {
        Self {
            north_edges: rotate_bitboard(self.east_edges) >> 8,
            east_edges: rotate_bitboard(self.north_edges),
        }
    }
}
