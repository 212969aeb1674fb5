//! Positions and actions for Sandkings.

use super::squares::{Squares, bit, cells};
use crate::game::Seat;
use crate::geometry::{Cell, Grid};

pub const GRID: Grid = Grid::CHESSBOARD;
pub const MAX_PLAYERS: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Body,
    Stinger,
    Vertebra,
}

impl Part {
    pub const ALL: [Self; 3] = [Self::Body, Self::Stinger, Self::Vertebra];

    pub const fn name(self) -> &'static str {
        ["body", "stinger", "vertebra"][self as usize]
    }

    pub fn code(self, seat: Seat) -> String {
        format!("{seat}{}", ["B", "S", "V"][self as usize])
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    Step { from: Cell, to: Cell },
    End,
}

#[derive(Clone, Default)]
pub struct Position {
    /// Each seat's parts, which are always connected to its body.
    pub creatures: [Squares; MAX_PLAYERS],
    pub bodies: Squares,
    pub stingers: Squares,
    pub seat: Seat,
    pub remaining_step_count: u8,
    pub has_stepped: bool,
    /// Consecutive quiet turns, including the current one until it removes a part.
    pub quiet_turn_count: u16,
    /// The first creature to have been removed, which starts the next game of a match.
    pub first_eliminated_seat: Option<Seat>,
    /// The last creature to have been removed was suffocated.
    pub has_suffocated: bool,
}

impl Position {
    pub fn occupancy(&self) -> Squares {
        self.creatures.iter().fold(0, |occupancy, parts| occupancy | parts)
    }

    pub fn body(&self, seat: Seat) -> Squares {
        self.bodies & self.creatures[seat]
    }

    pub fn stinger(&self, seat: Seat) -> Squares {
        self.stingers & self.creatures[seat]
    }

    pub fn part_count(&self, seat: Seat) -> u8 {
        self.creatures[seat].count_ones() as u8
    }

    pub fn active_seats(&self) -> impl Iterator<Item = Seat> {
        Seat::all(MAX_PLAYERS).filter(|&seat| self.creatures[seat] != 0)
    }

    pub fn owner(&self, cell: Cell) -> Option<Seat> {
        Seat::all(MAX_PLAYERS).find(|&seat| self.creatures[seat] & bit(cell) != 0)
    }

    /// The part on `cell`, which must be occupied.
    pub fn part_at(&self, cell: Cell) -> Part {
        match bit(cell) {
            square if self.bodies & square != 0 => Part::Body,
            square if self.stingers & square != 0 => Part::Stinger,
            _ => Part::Vertebra,
        }
    }

    pub fn parts(&self) -> impl Iterator<Item = (Cell, Seat, Part)> {
        cells(self.occupancy())
            .filter_map(|cell| Some((cell, self.owner(cell)?, self.part_at(cell))))
    }

    pub fn put_part(&mut self, cell: Cell, seat: Seat, part: Part) {
        self.creatures[seat] |= bit(cell);
        match part {
            Part::Body => self.bodies |= bit(cell),
            Part::Stinger => self.stingers |= bit(cell),
            Part::Vertebra => {}
        }
    }

    /// Removes `parts`, which belong to `seat`.
    pub fn remove_parts(&mut self, seat: Seat, parts: Squares) {
        self.creatures[seat] &= !parts;
        self.bodies &= !parts;
        self.stingers &= !parts;
        if self.creatures[seat] == 0 {
            self.first_eliminated_seat.get_or_insert(seat);
        }
    }
}
