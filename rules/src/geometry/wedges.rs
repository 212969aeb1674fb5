use super::Cell;

/// A direction, in the column and row axes of the current zone.
pub(crate) type Heading = (i8, i8);

/// Zones of 4×4 cells arranged clockwise around a centre. Each numbers its columns and rows from
/// its own outer corner, so a ray changes heading when it enters another zone.
///
/// A zone's last column borders the next zone's last row. With only two zones, their last rows
/// border each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct WedgeBoard {
    pub zone_count: u8,
}

impl WedgeBoard {
    pub const CELLS_PER_ZONE: usize = 16;

    pub const fn cell_count(self) -> usize {
        self.zone_count as usize * Self::CELLS_PER_ZONE
    }

    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        (0..self.cell_count() as u8).map(Cell)
    }

    /// The cell at the zero-based `zone`, `column` and `row`.
    pub const fn cell_at(zone: u8, column: u8, row: u8) -> Cell {
        Cell(zone * 16 + row * 4 + column)
    }

    /// A cell's zone, column and row.
    pub const fn coordinates(cell: Cell) -> (u8, u8, u8) {
        (cell.0 / 16, cell.0 % 4, cell.0 / 4 % 4)
    }

    /// The cells one step from `from`, each with the heading to continue in. Only a step through
    /// the centre has several: one in each zone that shares no edge with this one.
    pub fn step_targets(
        self,
        from: Cell,
        heading: Heading,
    ) -> impl Iterator<Item = (Cell, Heading)> {
        let ((zone, column, row), (dx, dy)) = (Self::coordinates(from), heading);
        let (column, row) = (column as i8 + dx, row as i8 + dy);
        let (zone_offsets, column, row, heading) = match (self.zone_count, column, row) {
            (_, ..0, _) | (_, _, ..0) | (2, 4, _) => (0..0, 0, 0, heading),
            (2, _, 4) => (1..2, 3 - column, 3, (-dx, -dy)),
            (zone_count, 4, 4) => (2..zone_count - 1, 3, 3, (-1, -1)),
            (_, 4, _) => (1..2, row, 3, (dy, -dx)),
            (zone_count, _, 4) => (zone_count - 1..zone_count, 3, column, (-dy, dx)),
            _ => (0..1, column, row, heading),
        };
        zone_offsets.map(move |zone_offset| {
            (
                Self::cell_at((zone + zone_offset) % self.zone_count, column as u8, row as u8),
                heading,
            )
        })
    }

    /// Every ray from `from` along `heading`, up to the board's edge.
    pub fn cast_rays(self, from: Cell, heading: Heading) -> Vec<Vec<Cell>> {
        let mut rays = Vec::new();
        for (next_cell, heading) in self.step_targets(from, heading) {
            let continuations = self.cast_rays(next_cell, heading);
            if continuations.is_empty() {
                rays.push(vec![next_cell]);
            }
            for mut ray in continuations {
                ray.insert(0, next_cell);
                rays.push(ray);
            }
        }
        rays
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_step_is_reversible() {
        let headings = [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)];
        for board in (2..=6).map(|zone_count| WedgeBoard { zone_count }) {
            for (from, heading) in
                board.cells().flat_map(|cell| headings.map(|heading| (cell, heading)))
            {
                for (to, (dx, dy)) in board.step_targets(from, heading) {
                    let reverse_step = (from, (-heading.0, -heading.1));
                    assert!(board.step_targets(to, (-dx, -dy)).any(|step| step == reverse_step));
                }
            }
        }
    }

    #[test]
    fn the_long_diagonal_forks_at_the_centre() {
        let compute_ray_lengths = |zone_count| -> Vec<_> {
            WedgeBoard { zone_count }
                .cast_rays(WedgeBoard::cell_at(0, 0, 0), (1, 1))
                .iter()
                .map(Vec::len)
                .collect()
        };
        assert_eq!(
            [3, 4, 5, 6].map(compute_ray_lengths),
            [vec![3], vec![7], vec![7; 2], vec![7; 3]]
        );
    }
}
