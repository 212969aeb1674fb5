use super::Cell;

/// Files east and ranks north.
pub(crate) type Offset = (i8, i8);

/// A rectangle of squares, up to 16 by 16, numbered rank by rank from a1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Grid {
    pub file_count: u8,
    pub rank_count: u8,
    /// 2¹⁶ / `file_count`, rounded up, so that `rank` can multiply instead of dividing.
    reciprocal: u32,
}

impl Grid {
    pub const CHESSBOARD: Self = Self::new(8, 8);

    pub const fn new(file_count: u8, rank_count: u8) -> Self {
        Self { file_count, rank_count, reciprocal: 65_536_u32.div_ceil(file_count as u32) }
    }

    pub const fn cell_count(self) -> usize {
        self.file_count as usize * self.rank_count as usize
    }

    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        (0..self.cell_count()).map(|index| Cell(index as u8))
    }

    /// The cell at the zero-based `file` and `rank`, which must be on the board.
    pub const fn cell_at(self, file: u8, rank: u8) -> Cell {
        Cell(rank * self.file_count + file)
    }

    pub const fn file(self, cell: Cell) -> u8 {
        cell.0 - self.rank(cell) * self.file_count
    }

    pub const fn rank(self, cell: Cell) -> u8 {
        ((cell.0 as u32 * self.reciprocal) >> 16) as u8
    }

    /// a1 is dark.
    pub const fn is_dark(self, cell: Cell) -> bool {
        (self.file(cell) + self.rank(cell)).is_multiple_of(2)
    }

    #[inline]
    pub const fn offset_cell(self, cell: Cell, (file_delta, rank_delta): Offset) -> Option<Cell> {
        let file = self.file(cell).wrapping_add_signed(file_delta);
        let rank = self.rank(cell).wrapping_add_signed(rank_delta);
        if file < self.file_count && rank < self.rank_count {
            Some(self.cell_at(file, rank))
        } else {
            None
        }
    }

    /// As `offset_cell`, but on a torus: opposite edges are joined.
    pub fn offset_cell_wrapping(self, cell: Cell, (file_delta, rank_delta): Offset) -> Cell {
        let wrap_coordinate = |coordinate: u8, delta: i8, size: u8| match coordinate as i8 + delta {
            ..0 => (coordinate + size).wrapping_add_signed(delta),
            shifted_coordinate if shifted_coordinate as u8 >= size => {
                shifted_coordinate as u8 - size
            }
            shifted_coordinate => shifted_coordinate as u8,
        };
        self.cell_at(
            wrap_coordinate(self.file(cell), file_delta, self.file_count),
            wrap_coordinate(self.rank(cell), rank_delta, self.rank_count),
        )
    }

    pub const fn offset_between(self, from: Cell, to: Cell) -> Offset {
        (self.file(to) as i8 - self.file(from) as i8, self.rank(to) as i8 - self.rank(from) as i8)
    }

    /// The Chebyshev distance: the number of king moves between two squares.
    pub fn distance(self, from: Cell, to: Cell) -> u8 {
        let (file_delta, rank_delta) = self.offset_between(from, to);
        file_delta.unsigned_abs().max(rank_delta.unsigned_abs())
    }

    pub fn format_cell(self, cell: Cell) -> String {
        format_cell_name(self.file(cell), self.rank(cell) + 1)
    }

    pub fn parse_cell(self, name: &str) -> Option<Cell> {
        let [letter, b'1'..=b'9', ..] = *name.as_bytes() else { return None };
        let file = letter.wrapping_sub(b'a');
        let rank = name[1..].parse::<u8>().ok()? - 1;
        (file < self.file_count && rank < self.rank_count).then(|| self.cell_at(file, rank))
    }

    /// The token `a1-b2`, or `a1xb2` for a capture.
    pub fn format_move(self, from: Cell, to: Cell, is_capture: bool) -> String {
        self.format_cell(from) + if is_capture { "x" } else { "-" } + &self.format_cell(to)
    }
}

/// The letter at the zero-based `letter_index`, followed by `number`, which is below 100. Parsing a
/// record formats many cells, and `format!` would dominate its time.
pub(crate) fn format_cell_name(letter_index: u8, number: u8) -> String {
    let mut name = String::with_capacity(8);
    name.push((b'a' + letter_index).into());
    if number >= 10 {
        name.push((b'0' + number / 10).into());
    }
    name.push((b'0' + number % 10).into());
    name
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cell_names_round_trip_for_every_grid_size() {
        for (file_count, rank_count) in
            (4..=16).flat_map(|file_count| [(file_count, 4), (file_count, 16)])
        {
            let grid = Grid::new(file_count, rank_count);
            for cell in grid.cells() {
                assert_eq!(grid.rank(cell), cell.0 / file_count);
                assert_eq!(grid.parse_cell(&grid.format_cell(cell)), Some(cell));
            }
        }
    }

    #[test]
    fn parse_cell_rejects_malformed_and_out_of_range_names() {
        for name in ["", "a", "a0", "a9", "i1", "a01", "a+1", "é1", "a1b"] {
            assert_eq!(Grid::CHESSBOARD.parse_cell(name), None, "{name}");
        }
    }
}
