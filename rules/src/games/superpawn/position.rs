//! Positions and actions for SuperPawn.

use super::army::{ARMY_SIZE, PieceGroup, PieceKind, Unit};
use super::board::{self, CELL_COUNT, Squares, iter_cells, to_bitboard};
use crate::game::{Outcome, Seat};
use crate::geometry::Cell;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    Place(PieceKind, Cell),
    Move {
        from: Cell,
        to: Cell,
    },
    /// Puts down the grave that the Mortician has just taken.
    Bury(Cell),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    SettingUp,
    Playing,
    /// The Mortician has moved from `origin` to `cell`, where it captured a grave.
    Burying {
        origin: Cell,
        cell: Cell,
    },
    Over(Outcome),
}

/// Why a piece cannot be placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlacementError {
    AlreadyPlaced,
    GroupFull,
    WrongRank,
    SquareOccupied,
}

#[derive(Clone)]
pub struct Position {
    /// Each piece's [`PieceKind`], and 0 where there is no piece: bytes hash and copy fast.
    pub kinds: [u8; CELL_COUNT],
    pub armies: [Squares; 2],
    pub graves: Squares,
    pub seat: Seat,
    pub phase: Phase,
    /// Turns since a piece was captured.
    pub quiet_turns: u16,
}

impl Position {
    pub const EMPTY: Self = Self {
        kinds: [0; CELL_COUNT],
        armies: [0; 2],
        graves: 0,
        seat: Seat::FIRST,
        phase: Phase::SettingUp,
        quiet_turns: 0,
    };

    pub fn occupied_squares(&self) -> Squares {
        self.armies[0] | self.armies[1] | self.graves
    }

    pub fn has_grave(&self, cell: Cell) -> bool {
        self.graves & to_bitboard(cell) != 0
    }

    pub fn unit_at(&self, cell: Cell) -> Option<Unit> {
        let seat = Seat::all(2).find(|&seat| self.armies[seat] & to_bitboard(cell) != 0)?;
        Some(Unit { seat, kind: PieceKind(self.kinds[cell]) })
    }

    pub fn units(&self, seat: Seat) -> impl Iterator<Item = (Cell, Unit)> + Clone {
        iter_cells(self.armies[seat])
            .map(move |cell| (cell, Unit { seat, kind: PieceKind(self.kinds[cell]) }))
    }

    pub fn put_unit(&mut self, cell: Cell, unit: Unit) {
        self.kinds[cell] = unit.kind.0;
        self.armies[unit.seat] |= to_bitboard(cell);
    }

    pub fn clear_cell(&mut self, cell: Cell) {
        self.kinds[cell] = 0;
        self.armies = self.armies.map(|army| army & !to_bitboard(cell));
        self.graves &= !to_bitboard(cell);
    }

    pub fn has_unit(&self, unit: Unit) -> bool {
        self.units(unit.seat).any(|(_, placed_unit)| placed_unit == unit)
    }

    pub fn has_full_army(&self, seat: Seat) -> bool {
        self.armies[seat].count_ones() == ARMY_SIZE
    }

    /// How many more pieces of `group` the seat must place.
    pub fn count_open_slots(&self, seat: Seat, group: &PieceGroup) -> usize {
        let placed_kinds = group.kinds().filter(|&kind| self.has_unit(Unit { seat, kind }));
        group.quota.saturating_sub(placed_kinds.count())
    }

    pub fn validate_placement(&self, unit: Unit, cell: Cell) -> Result<(), PlacementError> {
        let group = unit.kind.group();
        if board::get_rank(cell) != group.rank(unit.seat) {
            Err(PlacementError::WrongRank)
        } else if self.occupied_squares() & to_bitboard(cell) != 0 {
            Err(PlacementError::SquareOccupied)
        } else if self.has_unit(unit) {
            Err(PlacementError::AlreadyPlaced)
        } else if self.count_open_slots(unit.seat, group) == 0 {
            Err(PlacementError::GroupFull)
        } else {
            Ok(())
        }
    }
}
