//! The board that a game's options describe.

use crate::common::cubes::Topology;
use crate::game::{OptionError, Options};
use crate::geometry::{Cell, CellSet, Grid, Offset};

/// On a narrower board, a slasher's left and right jumps would land on the same square.
const SIDE_LENGTH_RANGE: std::ops::RangeInclusive<u8> = 5..=12;

pub struct Terrain {
    pub grid: Grid,
    pub blocked_cells: CellSet,
    /// The edges wrap around, for slashers.
    pub wraps: bool,
}

impl Terrain {
    pub fn new(options: &Options, player_count: usize) -> Result<Self, OptionError> {
        let default_side_length = [6, 10, 12][(player_count - 1) / 2];
        let dimensions = options
            .explicit_value("size")
            .map_or(Some((default_side_length, default_side_length)), parse_dimensions);
        let (file_count, rank_count) = dimensions
            .filter(|&dimensions| {
                player_count == 2 || dimensions == (default_side_length, default_side_length)
            })
            .ok_or_else(|| options.create_invalid_value_error("size"))?;
        let grid = Grid::new(file_count, rank_count);
        let cell_names =
            options.explicit_value("blocked").filter(|&cell_names| cell_names != "none");
        let blocked_names = cell_names.into_iter().flat_map(|cell_names| cell_names.split('-'));
        let parsed_cells: Option<CellSet> =
            blocked_names.map(|name| grid.parse_cell(name)).collect();
        let blocked_cells =
            parsed_cells.ok_or_else(|| options.create_invalid_value_error("blocked"))?;
        Ok(Self { grid, blocked_cells, wraps: options.is_on("wrap") })
    }

    pub fn is_open(&self, cell: Cell) -> bool {
        !self.blocked_cells.contains(cell)
    }

    pub fn open_cells(&self) -> impl Iterator<Item = Cell> {
        self.grid.cells().filter(|&cell| self.is_open(cell))
    }
}

/// Files and ranks, from `7` or `7x9`.
fn parse_dimensions(size: &str) -> Option<(u8, u8)> {
    let (file_count_text, rank_count_text) = size.split_once(['x', '×']).unwrap_or((size, size));
    let parse_side = |text: &str| text.parse().ok().filter(|side| SIDE_LENGTH_RANGE.contains(side));
    parse_side(file_count_text).zip(parse_side(rank_count_text))
}

impl Topology for &Terrain {
    #[inline]
    fn step_orthogonal(self, from: Cell, direction: Offset) -> Option<Cell> {
        self.grid.offset_cell(from, direction).filter(|&cell| self.is_open(cell))
    }

    #[inline]
    fn step_diagonal(self, from: Cell, direction: Offset) -> Option<Cell> {
        match self.wraps {
            true => self.grid.step_diagonal(from, direction).filter(|&cell| self.is_open(cell)),
            false => self.step_orthogonal(from, direction),
        }
    }
}
