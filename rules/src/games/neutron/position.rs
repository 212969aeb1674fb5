//! The actions and position of NeutronChess.

use super::pieces::{Bitboard, Kind, Unit};
use crate::common::chess::bits::{bit, cells, dilate};
use crate::game::{Outcome, Seat};
use crate::geometry::Cell;

/// The rank that each seat's king wins by reaching.
pub const FAR_RANKS: [Bitboard; 2] = [0xff << 56, 0xff];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Action {
    pub from: Cell,
    pub to: Cell,
}

/// Each seat always has exactly one king.
#[derive(Clone, Default)]
pub struct Position {
    pub sides: [Bitboard; 2],
    /// Indexed by [`Kind`].
    pub kinds: [Bitboard; 8],
    /// The squares that each seat has contaminated, which restrict its opponent.
    pub contaminated_squares: [Bitboard; 2],
    pub seat: Seat,
    /// Turns since anything was captured or died.
    pub quiet_turn_count: u16,
    pub outcome: Option<Outcome>,
}

impl Position {
    pub fn occupancy(&self) -> Bitboard {
        self.sides[0] | self.sides[1]
    }

    pub fn pieces(&self, seat: Seat, kind: Kind) -> Bitboard {
        self.sides[seat] & self.kinds[kind as usize]
    }

    pub fn radioactive_pieces(&self, seat: Seat) -> Bitboard {
        self.pieces(seat, Kind::Plutonium) | self.pieces(seat, Kind::Uranium)
    }

    pub fn organic_pieces(&self, seat: Seat) -> Bitboard {
        self.sides[seat] & !self.radioactive_pieces(seat) & !self.kinds[Kind::Screen as usize]
    }

    pub fn king_cell(&self, seat: Seat) -> Cell {
        Cell(self.pieces(seat, Kind::King).trailing_zeros() as u8)
    }

    /// The pieces of `seat` that are in contact with the opponent's.
    pub fn find_pieces_in_contact(&self, seat: Seat) -> Bitboard {
        self.organic_pieces(seat) & dilate(self.radioactive_pieces(seat.opponent()))
            | self.radioactive_pieces(seat) & dilate(self.organic_pieces(seat.opponent()))
    }

    pub fn kind_on(&self, cell: Cell) -> Option<Kind> {
        Kind::ALL.into_iter().find(|&kind| self.kinds[kind as usize] & bit(cell) != 0)
    }

    pub fn unit_on(&self, cell: Cell) -> Option<Unit> {
        let seat = Seat(u8::from(self.sides[1] & bit(cell) != 0));
        Some(Unit { seat, kind: self.kind_on(cell)? })
    }

    /// The pieces on `squares`.
    pub fn units_on(&self, squares: Bitboard) -> impl Iterator<Item = (Cell, Unit)> {
        cells(squares).filter_map(|cell| Some((cell, self.unit_on(cell)?)))
    }

    pub fn place_unit(&mut self, cell: Cell, unit: Unit) {
        self.sides[unit.seat] |= bit(cell);
        self.kinds[unit.kind as usize] |= bit(cell);
    }

    pub fn clear_squares(&mut self, squares: Bitboard) {
        for bitboard in self.sides.iter_mut().chain(&mut self.kinds) {
            *bitboard &= !squares;
        }
    }
}
