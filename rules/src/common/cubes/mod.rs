//! Superial cube movement, shared by the games that use cubes. Each game defines captures itself.
//! The sprite sheet is `cubes`.

pub mod art;
pub mod description;

use std::iter::successors;

use crate::common::leapers::{DIAGONAL_OFFSETS, ORTHOGONAL_OFFSETS, iter_leap_targets, iter_ray};
use crate::game::MotionKind;
use crate::geometry::{Cell, CellSet, Grid, Offset};

/// Why a cube that has stepped, pushed or glided goes no further.
pub const NO_CHAIN_MESSAGE: &str =
    "Only hops and jumps can be chained. Turn the cube, or leave it as it is.";
/// Why a cube has no move at all.
pub const BLOCKED_MESSAGE: &str =
    "That cube is hemmed in, and a cube on its own colour cannot change.";

/// The symbol on a cube's top face.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Aspect {
    Pusher,
    Hopper,
    Slasher,
}

impl Aspect {
    pub const ALL: [Self; 3] = [Self::Pusher, Self::Hopper, Self::Slasher];

    pub const fn code(self) -> &'static str {
        ["O", "H", "X"][self as usize]
    }

    pub fn from_code(code: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|aspect| aspect.code() == code)
    }

    /// The two aspects that this one can change to.
    pub fn other_aspects(self) -> impl Iterator<Item = Self> {
        Self::ALL.into_iter().filter(move |&aspect| aspect != self)
    }
}

/// The board's adjacency.
pub trait Topology: Copy {
    fn step_orthogonal(self, from: Cell, direction: Offset) -> Option<Cell>;
    /// A diagonal step, as a slasher makes it.
    fn step_diagonal(self, from: Cell, direction: Offset) -> Option<Cell>;
}

/// Every square is open, and the edges wrap for slashers.
impl Topology for Grid {
    #[inline]
    fn step_orthogonal(self, from: Cell, direction: Offset) -> Option<Cell> {
        self.offset_cell(from, direction)
    }

    #[inline]
    fn step_diagonal(self, from: Cell, direction: Offset) -> Option<Cell> {
        Some(self.offset_cell_wrapping(from, direction))
    }
}

/// Calls `visit` with each square that a cube reaches by a step, a push or a glide.
pub fn for_each_step(
    topology: impl Topology,
    from: Cell,
    aspect: Aspect,
    is_occupied: impl Fn(Cell) -> bool,
    mut visit: impl FnMut(Cell),
) {
    for direction in if aspect == Aspect::Slasher { DIAGONAL_OFFSETS } else { ORTHOGONAL_OFFSETS } {
        let step_forward = |&cell: &Cell| topology.step_orthogonal(cell, direction);
        let is_empty = |&cell: &Cell| !is_occupied(cell);
        let target = match aspect {
            Aspect::Pusher => step_forward(&from).filter(|&next_cell| {
                successors(Some(next_cell), step_forward).any(|cell| is_empty(&cell))
            }),
            Aspect::Hopper => step_forward(&from)
                .filter(is_empty)
                .as_ref()
                .and_then(step_forward)
                .filter(is_empty),
            Aspect::Slasher => topology.step_diagonal(from, direction).filter(is_empty),
        };
        target.into_iter().for_each(&mut visit);
    }
}

/// The origin and destination of each piece that a pusher's legal step pushes, nearest first.
pub fn iter_pushed_cells(
    grid: Grid,
    from: Cell,
    to: Cell,
    is_occupied: impl Fn(Cell) -> bool,
) -> impl Iterator<Item = (Cell, Cell)> {
    let direction = grid.offset_between(from, to);
    iter_ray(grid, from, direction)
        .take_while(move |&cell| is_occupied(cell))
        .zip(iter_ray(grid, to, direction))
}

/// A hop or a jump.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Leap {
    pub crossed_cell: Cell,
    pub to: Cell,
}

/// What a hopper or a slasher has done so far in its move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Chain {
    /// The cubes that it has hopped or jumped.
    crossed_cells: CellSet,
    /// For a hopper, the squares that it has left. For a slasher, the cubes jumped twice.
    forbidden_cells: CellSet,
}

impl Chain {
    pub fn has_started(&self) -> bool {
        !self.crossed_cells.is_empty()
    }

    pub fn has_crossed(&self, cell: Cell) -> bool {
        self.crossed_cells.contains(cell)
    }

    /// Calls `visit` with each leap that the cube on `from` may make next.
    pub fn for_each_leap(
        &self,
        topology: impl Topology,
        from: Cell,
        aspect: Aspect,
        is_occupied: impl Fn(Cell) -> bool,
        mut visit: impl FnMut(Leap),
    ) {
        match aspect {
            Aspect::Pusher => {}
            Aspect::Hopper => {
                let iter_neighbours = |cell| {
                    ORTHOGONAL_OFFSETS
                        .iter()
                        .filter_map(move |&direction| topology.step_orthogonal(cell, direction))
                };
                for crossed_cell in iter_neighbours(from).filter(|&crossed_cell| {
                    is_occupied(crossed_cell) && !self.crossed_cells.contains(crossed_cell)
                }) {
                    let is_free = |&to: &Cell| {
                        to != from && !is_occupied(to) && !self.forbidden_cells.contains(to)
                    };
                    iter_neighbours(crossed_cell)
                        .filter(is_free)
                        .for_each(|to| visit(Leap { crossed_cell, to }));
                }
            }
            Aspect::Slasher => {
                for direction in DIAGONAL_OFFSETS {
                    if let Some(crossed_cell) = topology.step_diagonal(from, direction)
                        && is_occupied(crossed_cell)
                        && !self.forbidden_cells.contains(crossed_cell)
                        && let Some(to) = topology.step_diagonal(crossed_cell, direction)
                        && !is_occupied(to)
                    {
                        visit(Leap { crossed_cell, to });
                    }
                }
            }
        }
    }

    pub fn extend(&mut self, from: Cell, aspect: Aspect, leap: Leap) {
        let is_first_crossing = self.crossed_cells.insert(leap.crossed_cell);
        if aspect == Aspect::Hopper {
            self.forbidden_cells.insert(from);
        } else if !is_first_crossing {
            self.forbidden_cells.insert(leap.crossed_cell);
        }
    }

    /// Drops the forbidden squares that a hopper can no longer reach, so that equivalent chains
    /// have the same hash.
    pub fn canonicalise(
        &self,
        grid: Grid,
        aspect: Aspect,
        is_occupied: impl Fn(Cell) -> bool,
    ) -> Self {
        let is_reachable = |&cell: &Cell| {
            iter_leap_targets(grid, cell, &ORTHOGONAL_OFFSETS).any(|crossed_cell| {
                is_occupied(crossed_cell) && !self.crossed_cells.contains(crossed_cell)
            })
        };
        match aspect {
            Aspect::Hopper => Self {
                forbidden_cells: self.forbidden_cells.iter().filter(is_reachable).collect(),
                ..*self
            },
            _ => *self,
        }
    }
}

/// The offset of a slasher's step or jump from `from` to `to`, allowing for wrapping.
pub fn compute_slash_offset(grid: Grid, from: Cell, to: Cell) -> Offset {
    let wrap_delta = |delta: i8, size: u8| {
        if delta.abs() > 2 { delta - delta.signum() * size as i8 } else { delta }
    };
    let (dx, dy) = grid.offset_between(from, to);
    (wrap_delta(dx, grid.file_count), wrap_delta(dy, grid.rank_count))
}

/// The animation of a cube's move: `default_kind`, unless it wraps around an edge.
pub fn get_motion_kind(grid: Grid, from: Cell, to: Cell, default_kind: MotionKind) -> MotionKind {
    match compute_slash_offset(grid, from, to) {
        offset if offset == grid.offset_between(from, to) => default_kind,
        (dx, dy) => MotionKind::Wrap(dx, dy),
    }
}

/// A leap's part of a token, without the square that it starts from.
pub fn format_leap(grid: Grid, aspect: Aspect, leap: Leap, is_capture: bool) -> String {
    let crossed_text = if aspect == Aspect::Hopper {
        format!("^{}", grid.format_cell(leap.crossed_cell))
    } else {
        String::new()
    };
    format!("{crossed_text}{}{}", if is_capture { 'x' } else { '-' }, grid.format_cell(leap.to))
}

/// Why a cube cannot move to `to`, which none of its steps or leaps reaches.
pub fn explain_illegal_move(
    grid: Grid,
    from: Cell,
    to: Cell,
    aspect: Aspect,
    chain: &Chain,
    is_occupied: impl Fn(Cell) -> bool,
) -> &'static str {
    let (dx, dy) = if aspect == Aspect::Slasher {
        compute_slash_offset(grid, from, to)
    } else {
        grid.offset_between(from, to)
    };
    let (length, is_diagonal) = (dx.abs() + dy.abs(), dx.abs() == dy.abs());
    let is_between = |&crossed_cell: &Cell| {
        is_occupied(crossed_cell)
            && iter_leap_targets(grid, crossed_cell, &ORTHOGONAL_OFFSETS).any(|cell| cell == to)
    };
    match aspect {
        Aspect::Pusher if length == 1 => {
            "A push needs an empty square behind the line, and cannot shove anything off the board."
        }
        Aspect::Pusher => "A pusher steps one square up, down, left or right.",
        _ if is_occupied(to) => "Only a pusher may move onto an occupied square.",
        Aspect::Hopper if chain.forbidden_cells.contains(to) => {
            "A hopper never lands where it has already stood this turn."
        }
        Aspect::Hopper
            if iter_leap_targets(grid, from, &ORTHOGONAL_OFFSETS)
                .any(|crossed_cell| is_between(&crossed_cell)) =>
        {
            "Nothing is hopped twice in one turn."
        }
        Aspect::Hopper if chain.has_started() => {
            "After a hop, a hopper can only hop again, or stop."
        }
        Aspect::Hopper => {
            "A hopper glides two squares in a straight line, or hops a neighbour and lands beside it."
        }
        Aspect::Slasher if is_diagonal && length == 4 => {
            match grid.offset_cell_wrapping(from, (dx / 2, dy / 2)) {
                crossed_cell if !is_occupied(crossed_cell) => {
                    "A slasher needs something to jump over to go two squares."
                }
                crossed_cell if chain.forbidden_cells.contains(crossed_cell) => {
                    "A slasher may jump the same thing twice, but not three times."
                }
                _ => "That jump would leave the board as it was, and a turn must change it.",
            }
        }
        Aspect::Slasher if chain.has_started() => {
            "After a jump, a slasher can only jump again, or stop."
        }
        Aspect::Slasher => "A slasher steps one square diagonally, or jumps a diagonal neighbour.",
    }
}
