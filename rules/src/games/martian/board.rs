//! Precomputed ray tables, so that generating a piece's moves takes a few bit operations.

use super::position::{Bitboard, Kind, for_each_cell, to_bit};
use crate::geometry::{Cell, Grid, Heading, WedgeBoard, format_cell_name};

const ORTHOGONAL_DIRECTIONS: [Heading; 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];
const DIAGONAL_DIRECTIONS: [Heading; 4] = [(1, 1), (-1, 1), (-1, -1), (1, -1)];

/// Four directions, and the maximum distance along them in cells.
type MovePattern = ([Heading; 4], usize);

const PAWN_PATTERN: MovePattern = (DIAGONAL_DIRECTIONS, 1);
const DRONE_PATTERN: MovePattern = (ORTHOGONAL_DIRECTIONS, 2);
/// With three zones an orthogonal ray and a diagonal one can meet again, so each has its own table.
const QUEEN_PATTERNS: [MovePattern; 2] =
    [(ORTHOGONAL_DIRECTIONS, usize::MAX), (DIAGONAL_DIRECTIONS, usize::MAX)];

pub struct Board {
    pub wedges: WedgeBoard,
    pawn_rays: Vec<RaySet>,
    drone_rays: Vec<RaySet>,
    queen_rays: [Vec<RaySet>; 2],
}

/// The rays of one move pattern from one cell.
struct RaySet {
    cells: Bitboard,
    /// The cells that are not the last of their ray.
    blocker_mask: Bitboard,
    /// For each cell of `blocker_mask`, the cells that a piece on it blocks.
    blocked_by_cell: Vec<Bitboard>,
}

impl RaySet {
    fn build_table(wedges: WedgeBoard, pattern: MovePattern) -> Vec<Self> {
        let build_ray_set = |from| {
            let blocked_by_cell = vec![0; if pattern.1 > 1 { wedges.cell_count() } else { 0 }];
            let mut ray_set = Self { cells: 0, blocker_mask: 0, blocked_by_cell };
            for ray in trace_rays(wedges, from, pattern) {
                let mut cells_beyond = 0;
                for &cell in ray.iter().rev() {
                    if cells_beyond != 0 {
                        ray_set.blocker_mask |= to_bit(cell);
                        ray_set.blocked_by_cell[cell.index()] |= cells_beyond;
                    }
                    cells_beyond |= to_bit(cell);
                }
                ray_set.cells |= cells_beyond;
            }
            ray_set
        };
        wedges.cells().map(build_ray_set).collect()
    }

    #[inline]
    fn compute_attacks(&self, occupancy: Bitboard) -> Bitboard {
        let mut blocked_cells = 0;
        for_each_cell(self.blocker_mask & occupancy, |cell| {
            blocked_cells |= self.blocked_by_cell[cell.index()]
        });
        self.cells & !blocked_cells
    }
}

fn trace_rays(
    wedges: WedgeBoard,
    from: Cell,
    (directions, max_distance): MovePattern,
) -> Vec<Vec<Cell>> {
    let mut rays = Vec::new();
    for direction in directions {
        for mut ray in wedges.cast_rays(from, direction) {
            ray.truncate(max_distance);
            rays.push(ray);
        }
    }
    rays
}

impl Board {
    pub fn new(zone_count: u8) -> Self {
        let wedges = WedgeBoard { zone_count };
        let build_table = |pattern| RaySet::build_table(wedges, pattern);
        Self {
            wedges,
            pawn_rays: build_table(PAWN_PATTERN),
            drone_rays: build_table(DRONE_PATTERN),
            queen_rays: QUEEN_PATTERNS.map(build_table),
        }
    }

    /// The cells that a piece of `kind` on `from` attacks, up to and including the first piece of
    /// any owner on each ray.
    #[inline(always)]
    pub fn compute_attacks(&self, kind: Kind, from: Cell, occupancy: Bitboard) -> Bitboard {
        let from = from.index();
        match kind {
            Kind::Pawn => self.pawn_rays[from].cells,
            Kind::Drone => self.drone_rays[from].compute_attacks(occupancy),
            Kind::Queen => {
                self.queen_rays[0][from].compute_attacks(occupancy)
                    | self.queen_rays[1][from].compute_attacks(occupancy)
            }
        }
    }

    /// The cells between `from` and `to` on the shortest unblocked ray.
    pub fn find_path(&self, from: Cell, to: Cell, occupancy: Bitboard) -> Vec<Cell> {
        let mut paths = Vec::new();
        for pattern in QUEEN_PATTERNS {
            for mut ray in trace_rays(self.wedges, from, pattern) {
                let Some(length) = ray.iter().position(|&cell| cell == to) else { continue };
                ray.truncate(length);
                if ray.iter().all(|&cell| occupancy & to_bit(cell) == 0) {
                    paths.push(ray);
                }
            }
        }
        paths.into_iter().min_by_key(Vec::len).unwrap_or_default()
    }

    /// Two or four zones make a rectangle, whose squares are named as on a chessboard.
    pub fn is_rectangle(&self) -> bool {
        matches!(self.wedges.zone_count, 2 | 4)
    }

    pub fn format_cell_name(&self, cell: Cell) -> String {
        let (zone, column, row) = WedgeBoard::coordinates(cell);
        let (file, rank) = match (self.wedges.zone_count, zone) {
            (2, 0) => (3 - column, row),
            (4, 0) => (7 - column, row),
            (4, 1) => (row, column),
            (2, _) | (4, 2) => (column, 7 - row),
            (4, _) => (7 - row, 7 - column),
            _ => return format_cell_name(zone, (column + 1) * 10 + row + 1),
        };
        Grid::CHESSBOARD.format_cell(Grid::CHESSBOARD.cell_at(file, rank))
    }
}
