//! The board: ten files by eleven ranks, plus one citadel square beyond each end.

use crate::common::leapers;
use crate::common::leapers::{ADJACENT_OFFSETS, KNIGHT_OFFSETS};
use crate::game::Seat;
use crate::geometry::{Cell, Grid, Offset, format_cell_name};

/// Cells are numbered from south to north: b0, then a1 to j11, then i12.
pub const CELL_COUNT: usize = 112;
pub const FILE_COUNT: u8 = 10;
/// The rectangle that holds the board and both citadels, with rank 0 at the bottom.
pub const BOUNDS: Grid = Grid::new(FILE_COUNT, 13);
pub const CITADELS: [Cell; 2] = [Cell(0), Cell(111)];
const CITADEL_GRID_CELLS: [Cell; 2] = [BOUNDS.cell_at(1, 0), BOUNDS.cell_at(8, 12)];

/// A set of cells, one bit each.
pub type Squares = u128;
/// Every square but the citadels.
pub const NON_CITADEL_SQUARES: Squares = (1 << 111) - 2;

/// The directions of [`ADJACENT`] in which the cell index increases.
const ASCENDING_DIRECTIONS: u8 = 0b1000_0111;

/// Shifts one word, since a 128-bit shift is a slow call in wasm.
pub const fn to_bitboard(cell: Cell) -> Squares {
    let word = (1_u64 << (cell.0 % 64)) as Squares;
    if cell.0 < 64 { word } else { word << 64 }
}

pub fn iter_cells(mut squares: Squares) -> impl Iterator<Item = Cell> + Clone {
    std::iter::from_fn(move || {
        let cell = Cell(squares.trailing_zeros() as u8);
        squares &= squares.checked_sub(1)?;
        Some(cell)
    })
}

pub fn iter_all_cells() -> impl Iterator<Item = Cell> + Clone {
    (0..CELL_COUNT as u8).map(Cell)
}

/// The cell of [`BOUNDS`] that corresponds to `cell`.
pub fn to_grid_cell(cell: Cell) -> Cell {
    match cell.0 {
        0 => CITADEL_GRID_CELLS[0],
        111 => CITADEL_GRID_CELLS[1],
        index => Cell(index + FILE_COUNT - 1),
    }
}

fn from_grid_cell(grid_cell: Cell) -> Option<Cell> {
    match BOUNDS.rank(grid_cell) {
        0 => (grid_cell == CITADEL_GRID_CELLS[0]).then_some(CITADELS[0]),
        12 => (grid_cell == CITADEL_GRID_CELLS[1]).then_some(CITADELS[1]),
        _ => Some(Cell(grid_cell.0 + 1 - FILE_COUNT)),
    }
}

/// The rank as written in notation, from 0 to 12.
pub fn get_rank(cell: Cell) -> u8 {
    BOUNDS.rank(to_grid_cell(cell))
}

/// The cell on `file` (from 0) and `rank` (from 1), both from the perspective of `seat`.
pub fn get_relative_cell(seat: Seat, file: u8, rank: u8) -> Cell {
    let index = (rank - 1) * FILE_COUNT + file + 1;
    Cell(if seat == Seat::FIRST { index } else { 111 - index })
}

pub fn compute_distance(from: Cell, to: Cell) -> u8 {
    BOUNDS.distance(to_grid_cell(from), to_grid_cell(to))
}

pub fn format_cell(cell: Cell) -> String {
    format_cell_name(BOUNDS.file(to_grid_cell(cell)), get_rank(cell))
}

pub fn parse_cell(text: &str) -> Option<Cell> {
    iter_all_cells().find(|&cell| format_cell(cell) == text)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Jumper {
    Knight,
    Tarantula,
    Spider,
}

/// Precomputed ride and leap destinations on an empty board.
pub struct AttackTables {
    /// By cell, then by direction as in [`ADJACENT`].
    rays: [[Squares; 8]; CELL_COUNT],
    /// By cell, then by [`Jumper`].
    leaps: [[Squares; 3]; CELL_COUNT],
    neighbours: [Squares; CELL_COUNT],
}

impl AttackTables {
    pub fn new() -> Box<Self> {
        let mut tables = Box::new(Self {
            rays: [[0; 8]; CELL_COUNT],
            leaps: [[0; 3]; CELL_COUNT],
            neighbours: [0; CELL_COUNT],
        });
        for cell in iter_all_cells() {
            let from = to_grid_cell(cell);
            let collect_leaps = |pattern: &[Offset]| {
                collect_squares(&mut leapers::iter_leap_targets(BOUNDS, from, pattern))
            };
            let knight_leaps = collect_leaps(&KNIGHT_OFFSETS);
            let two_square_offsets = ADJACENT_OFFSETS.map(|(east, north)| (2 * east, 2 * north));
            tables.leaps[cell] = [
                knight_leaps,
                knight_leaps | collect_leaps(&leapers::build_leaper_offsets(1, 3)),
                knight_leaps | collect_leaps(&two_square_offsets),
            ];
            tables.neighbours[cell] = collect_leaps(&ADJACENT_OFFSETS);
            tables.rays[cell] = ADJACENT_OFFSETS
                .map(|direction| collect_squares(&mut leapers::iter_ray(BOUNDS, from, direction)));
        }
        tables
    }

    pub fn leaps(&self, from: Cell, jumper: Jumper) -> Squares {
        self.leaps[from][jumper as usize]
    }

    pub fn neighbours(&self, from: Cell) -> Squares {
        self.neighbours[from]
    }

    /// The adjacent square in each direction of the mask `directions`.
    pub fn compute_steps(&self, from: Cell, directions: u8) -> Squares {
        let lines = iter_directions(directions)
            .fold(0, |lines, direction| lines | self.rays[from][direction]);
        lines & self.neighbours[from]
    }

    /// The squares along each direction of the mask `directions`, up to and including the first of
    /// `blocking_squares`.
    pub fn compute_rides(&self, from: Cell, directions: u8, blocking_squares: Squares) -> Squares {
        let mut reachable_squares = 0;
        for direction in iter_directions(directions) {
            let ray = self.rays[from][direction];
            let first_blocker = match ray & blocking_squares {
                0 => None,
                blockers if ASCENDING_DIRECTIONS >> direction & 1 != 0 => {
                    Some(blockers.trailing_zeros())
                }
                blockers => Some(blockers.ilog2()),
            };
            reachable_squares |= ray
                ^ first_blocker
                    .map_or(0, |first_blocker| self.rays[first_blocker as usize][direction]);
        }
        reachable_squares
    }
}

fn iter_directions(mut directions: u8) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let direction = directions.trailing_zeros() as usize % 8;
        directions &= directions.checked_sub(1)?;
        Some(direction)
    })
}

fn collect_squares(grid_cells: &mut dyn Iterator<Item = Cell>) -> Squares {
    grid_cells.filter_map(from_grid_cell).fold(0, |squares, cell| squares | to_bitboard(cell))
}
