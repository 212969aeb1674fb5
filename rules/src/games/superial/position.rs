//! Positions and actions for Superial.

use crate::common::cubes::{Aspect, Chain, Leap};
use crate::game::{Outcome, Seat};
use crate::geometry::{Cell, Grid};

pub const MAX_PLAYERS: usize = 6;
const MAX_SQUARES: usize = 144;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cube {
    pub seat: Seat,
    pub aspect: Aspect,
}

/// Even seats have black cores, and are at home on the dark squares.
pub fn is_black(seat: Seat) -> bool {
    seat.number().is_multiple_of(2)
}

pub fn is_home(grid: Grid, seat: Seat, cell: Cell) -> bool {
    grid.is_dark(cell) == is_black(seat)
}

/// One throw, each die counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Dice {
    pub file: u8,
    pub rank: u8,
    pub face: u8,
}

impl Dice {
    pub fn square(self, grid: Grid) -> Cell {
        grid.cell_at(self.file - 1, self.rank - 1)
    }

    pub fn is_black(self) -> bool {
        self.face > 3
    }

    /// The colour and aspect of the rolled face, as in "black hopper".
    pub fn format_face(self) -> String {
        format!("{} {}", if self.is_black() { "black" } else { "white" }, self.aspect().name())
    }

    pub fn aspect(self) -> Aspect {
        Aspect::ALL[usize::from(if self.is_black() { 6 - self.face } else { self.face - 1 })]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    /// A step, a push or a glide.
    Step {
        from: Cell,
        to: Cell,
    },
    Leap {
        from: Cell,
        leap: Leap,
    },
    /// Ends a move with the cube showing this aspect.
    Stop(Aspect),
    TurnInPlace(Cell, Aspect),
    Throw,
    Dice(Dice),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Choosing,
    Moving(MovingCube),
    Throwing,
    Over(Outcome),
}

/// A cube that has moved, and may still leap or be turned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MovingCube {
    pub cell: Cell,
    /// The start square, as long as returning there would leave the board unchanged.
    pub no_op_cell: Option<Cell>,
    pub chain: Chain,
}

#[derive(Clone)]
pub struct Position {
    /// 0 for an empty square, else 4 × seat index + aspect + 1: bytes hash and copy fast.
    squares: [u8; MAX_SQUARES],
    cube_counts: [u8; MAX_PLAYERS],
    pub throws_left: [u8; MAX_PLAYERS],
    pub seat: Seat,
    pub phase: Phase,
    /// Consecutive quiet turns, including the current one until it captures or throws.
    pub quiet_turns: u16,
    pub last_throw: Option<Dice>,
    /// `capture_counts` and `turns_played` are updated only in variants where they decide the game.
    pub capture_counts: [u8; MAX_PLAYERS],
    pub turns_played: u16,
}

impl Position {
    pub fn empty(throws_per_seat: u8) -> Self {
        Self {
            squares: [0; MAX_SQUARES],
            cube_counts: [0; MAX_PLAYERS],
            throws_left: [throws_per_seat; MAX_PLAYERS],
            seat: Seat::FIRST,
            phase: Phase::Choosing,
            quiet_turns: 0,
            last_throw: None,
            capture_counts: [0; MAX_PLAYERS],
            turns_played: 0,
        }
    }

    pub fn is_occupied(&self, cell: Cell) -> bool {
        self.squares[cell] != 0
    }

    pub fn cube_at(&self, cell: Cell) -> Option<Cube> {
        let code = self.squares[cell].checked_sub(1)?;
        Some(Cube { seat: Seat(code / 4), aspect: Aspect::ALL[usize::from(code % 4)] })
    }

    /// The aspect of the cube on `cell`, which must hold one.
    pub fn aspect(&self, cell: Cell) -> Aspect {
        self.cube_at(cell).map_or(Aspect::Pusher, |cube| cube.aspect)
    }

    /// Returns the previous occupant of `cell`.
    pub fn replace_cube(&mut self, cell: Cell, cube: Option<Cube>) -> Option<Cube> {
        let previous_cube = self.cube_at(cell);
        if let Some(previous_cube) = previous_cube {
            self.cube_counts[previous_cube.seat] -= 1;
        }
        if let Some(cube) = cube {
            self.cube_counts[cube.seat] += 1;
        }
        self.squares[cell] = cube.map_or(0, |cube| cube.seat.0 * 4 + cube.aspect as u8 + 1);
        previous_cube
    }

    pub fn move_cube(&mut self, from: Cell, to: Cell) {
        self.squares[to] = std::mem::take(&mut self.squares[from]);
    }

    pub fn cubes(&self, grid: Grid) -> impl Iterator<Item = (Cell, Cube)> {
        grid.cells().filter_map(|cell| Some((cell, self.cube_at(cell)?)))
    }

    pub fn cube_counts(&self) -> &[u8; MAX_PLAYERS] {
        &self.cube_counts
    }

    pub fn squares(&self, grid: Grid) -> &[u8] {
        &self.squares[..grid.cell_count()]
    }
}
