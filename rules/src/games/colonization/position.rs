//! The actions, societies and position of Colonization.

use super::piece::{Kind, OwnedPiece, SlotMask, iterate_slots};
use crate::game::{MAX_SEATS, Outcome, Seat};
use crate::geometry::{Cell, CellSet, Grid};
use crate::hash::hash_value;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    Pass,
    Move {
        from: Cell,
        to: Cell,
    },
    /// Produces a piece, or places the planet of a society that has none.
    Place(Kind, Cell),
    Fire(Cell),
    Join,
    CallTime,
}

#[derive(Clone, Copy, Default)]
pub struct Society {
    /// The cell of each piece, indexed by slot.
    cells: [Cell; 16],
    pub occupied_slots: SlotMask,
    /// Whether it has lost all its pieces, and has not had two home planets since.
    pub is_on_probation: bool,
    pub has_resigned: bool,
}

impl Society {
    /// Its opponents treat it as wiped out from here on, even if it never placed a planet.
    pub fn resign(&mut self) {
        (self.has_resigned, self.is_on_probation) = (true, true);
    }

    pub fn size(&self) -> u32 {
        self.occupied_slots.count_ones()
    }

    pub fn count_kind(&self, kind: Kind) -> u32 {
        (self.occupied_slots & kind.slots()).count_ones()
    }

    /// The cells of the pieces in `slots` that are on the board.
    pub fn cells_in_slots(&self, slots: SlotMask) -> impl Iterator<Item = Cell> + Clone {
        iterate_slots(self.occupied_slots & slots).map(|slot| self.cells[usize::from(slot)])
    }

    /// The same in board order, so that move order does not depend on the order of placement.
    pub fn sorted_cells_in_slots(&self, slots: SlotMask) -> impl Iterator<Item = Cell> {
        CellSet::from_iter(self.cells_in_slots(slots)).iter()
    }

    pub fn planets(&self) -> impl Iterator<Item = Cell> + Clone {
        self.cells_in_slots(Kind::Planet.slots())
    }

    pub fn is_awaiting_first_planet(&self) -> bool {
        self.occupied_slots == 0 && !self.is_on_probation
    }

    pub fn has_free_slot(&self, kind: Kind) -> bool {
        !self.occupied_slots & kind.slots() != 0
    }

    pub fn can_produce(&self, kind: Kind) -> bool {
        self.has_free_slot(kind) && !self.occupied_slots & kind.material_slots() == 0
    }

    pub fn has_adjacent_planet(&self, grid: Grid, cell: Cell) -> bool {
        self.planets().any(|planet| grid.distance(planet, cell) == 1)
    }

    /// The slots of the pieces that are not connected to a home planet.
    pub fn find_disconnected_slots(&self, grid: Grid) -> SlotMask {
        let mut frontier = self.occupied_slots & Kind::Planet.slots();
        let mut disconnected_slots = self.occupied_slots & !frontier;
        while disconnected_slots != 0 && frontier != 0 {
            let frontier_cell = self.cells[frontier.trailing_zeros() as usize];
            frontier &= frontier - 1;
            for slot in iterate_slots(disconnected_slots) {
                if grid.distance(frontier_cell, self.cells[usize::from(slot)]) == 1 {
                    disconnected_slots ^= 1 << slot;
                    frontier |= 1 << slot;
                }
            }
        }
        disconnected_slots
    }
}

#[derive(Clone)]
pub struct Position {
    /// 0 for an empty square, else 16 × seat index + slot + 1.
    squares: [u8; 256],
    /// A hash of the board alone, updated incrementally.
    pub board_hash: u64,
    pub societies: [Society; MAX_SEATS],
    pub seat_count: usize,
    pub seat: Seat,
    /// Counted from 1.
    pub round: u32,
    pub is_time_up: bool,
    pub outcome: Option<Outcome>,
}

impl Position {
    pub fn empty(seat_count: usize) -> Self {
        Self {
            squares: [0; 256],
            board_hash: 0,
            societies: [Society::default(); MAX_SEATS],
            seat_count,
            seat: Seat::FIRST,
            round: 1,
            is_time_up: false,
            outcome: None,
        }
    }

    pub fn mover_society(&self) -> &Society {
        &self.societies[self.seat]
    }

    /// Every seat except `seat`, with its society.
    pub fn opponents(&self, seat: Seat) -> impl Iterator<Item = (Seat, &Society)> + Clone {
        Seat::all(self.seat_count)
            .zip(&self.societies)
            .filter(move |(other_seat, _)| *other_seat != seat)
    }

    pub fn is_empty(&self, cell: Cell) -> bool {
        self.squares[cell] == 0
    }

    pub fn piece_on(&self, cell: Cell) -> Option<OwnedPiece> {
        let code = self.squares[cell].checked_sub(1)?;
        Some(OwnedPiece { seat: Seat(code / 16), kind: Kind::from_slot(code % 16) })
    }

    pub fn pieces(&self, grid: Grid) -> impl Iterator<Item = (Cell, OwnedPiece)> {
        grid.cells().filter_map(|cell| Some((cell, self.piece_on(cell)?)))
    }

    /// `cell` must be empty, and the society must have a free slot for the piece.
    pub fn place_piece(&mut self, cell: Cell, OwnedPiece { seat, kind }: OwnedPiece) {
        let society = &mut self.societies[seat];
        let slot = (!society.occupied_slots & kind.slots()).trailing_zeros() as u8;
        society.occupied_slots |= 1 << slot;
        society.cells[usize::from(slot)] = cell;
        self.squares[cell] = seat.0 * 16 + slot + 1;
        self.toggle_hash(cell, OwnedPiece { seat, kind });
    }

    pub fn remove_piece(&mut self, cell: Cell) -> Option<OwnedPiece> {
        let piece = self.piece_on(cell)?;
        let slot = (std::mem::take(&mut self.squares[cell]) - 1) % 16;
        self.societies[piece.seat].occupied_slots &= !(1 << slot);
        self.toggle_hash(cell, piece);
        Some(piece)
    }

    fn toggle_hash(&mut self, cell: Cell, OwnedPiece { seat, kind }: OwnedPiece) {
        self.board_hash ^= hash_value(&u32::from_le_bytes([cell.0, seat.0, kind as u8, 0]));
    }
}
