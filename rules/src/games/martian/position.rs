//! The pyramids, actions and position of Martian Chess.

use std::hash::{Hash, Hasher};

use crate::game::Seat;
use crate::geometry::{Cell, WedgeBoard};

pub const MAX_PLAYERS: usize = 6;
const MAX_CELLS: usize = MAX_PLAYERS * WedgeBoard::CELLS_PER_ZONE;

/// One bit per cell, with sixteen consecutive bits per zone.
pub type Bitboard = u128;

pub const fn to_bit(cell: Cell) -> Bitboard {
    1 << cell.0
}

/// Calls `visit` for each of `cells`, one `u64` at a time. Up to four zones fit in the first.
#[inline(always)]
pub fn for_each_cell(cells: Bitboard, mut visit: impl FnMut(Cell)) {
    for (base_index, mut word) in [(0, cells as u64), (64, (cells >> 64) as u64)] {
        while word != 0 {
            visit(Cell(base_index + word.trailing_zeros() as u8));
            word &= word - 1;
        }
    }
}

pub const fn get_zone_mask(seat: Seat) -> Bitboard {
    0xffff << (seat.index() * WedgeBoard::CELLS_PER_ZONE)
}

pub const fn get_zone_owner(cell: Cell) -> Seat {
    Seat(WedgeBoard::coordinates(cell).0)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Pawn,
    Drone,
    Queen,
}

impl Kind {
    pub const ALL: [Self; 3] = [Self::Pawn, Self::Drone, Self::Queen];

    pub const fn points(self) -> u16 {
        self as u16 + 1
    }

    pub const fn code(self) -> &'static str {
        ["P", "D", "Q"][self as usize]
    }

    pub fn from_code(code: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|kind| kind.code() == code)
    }

    /// The result of a field promotion of two pieces: their pips are added.
    pub const fn merge_with(self, other_kind: Self) -> Option<Self> {
        match self.points() + other_kind.points() {
            2 => Some(Self::Drone),
            3 => Some(Self::Queen),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Action {
    pub from: Cell,
    pub to: Cell,
}

// The search hashes every action that it generates, and one `u64` hashes faster than two bytes.
impl Hash for Action {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(u64::from(self.from.0) << 8 | u64::from(self.to.0));
    }
}

impl Action {
    /// Calls the clock. A sentinel value: no move has `from == to`.
    pub const CALL_CLOCK: Self = Self { from: Cell(0), to: Cell(0) };
}

#[derive(Clone)]
pub struct Position {
    /// The two bit planes of each cell's pip count: a pawn sets the first, a drone the second, and
    /// a queen both.
    pub pips: [Bitboard; 2],
    /// The same as a mailbox array, each cell as pips + 4 × colour. No rule depends on the colour.
    pyramids: [u8; MAX_CELLS],
    /// How many of each kind each seat has captured.
    pub capture_counts: [[u8; 3]; MAX_PLAYERS],
    pub seat: Seat,
    /// The last move, if it crossed the canal of a two-seat board.
    pub crossing: Option<Action>,
    /// Turns since the last capture.
    pub quiet_turn_count: u16,
    /// Moves left on the clock, once it has been called.
    pub clock: Option<u8>,
    pub has_empty_zone: bool,
    /// One bit for each seat that has resigned.
    pub resigned_mask: u8,
}

impl Position {
    pub fn empty() -> Self {
        Self {
            pips: [0; 2],
            pyramids: [0; MAX_CELLS],
            capture_counts: [[0; 3]; MAX_PLAYERS],
            seat: Seat::FIRST,
            crossing: None,
            quiet_turn_count: 0,
            clock: None,
            has_empty_zone: false,
            resigned_mask: 0,
        }
    }

    pub fn has_resigned(&self, seat: Seat) -> bool {
        self.resigned_mask >> seat.0 & 1 != 0
    }

    pub fn resign(&mut self, seat: Seat) {
        self.resigned_mask |= 1 << seat.0;
    }

    pub fn occupancy(&self) -> Bitboard {
        self.pips[0] | self.pips[1]
    }

    pub fn cells_of_kind(&self, kind: Kind) -> Bitboard {
        let [low_bits, high_bits] = self.pips;
        match kind {
            Kind::Pawn => low_bits & !high_bits,
            Kind::Drone => high_bits & !low_bits,
            Kind::Queen => low_bits & high_bits,
        }
    }

    pub fn kind_on(&self, cell: Cell) -> Option<Kind> {
        let pips = usize::from(self.pyramids[cell] % 4);
        [None, Some(Kind::Pawn), Some(Kind::Drone), Some(Kind::Queen)][pips]
    }

    pub fn colour_on(&self, cell: Cell) -> u8 {
        self.pyramids[cell] / 4
    }

    /// Places a pyramid on the empty `cell`, in a colour that differs from its neighbours'.
    pub fn place_pyramid(&mut self, cell: Cell, kind: Kind) {
        let colour = (cell.0 % 4 + cell.0 / 4 * 3 + cell.0 / 8) % 6;
        self.set_pyramid(cell, 4 * colour + kind.points() as u8);
    }

    /// Moves a pyramid, which merges with the one on `to` if `is_merge`, or else replaces it.
    #[inline]
    pub fn move_pyramid(&mut self, Action { from, to }: Action, is_merge: bool) {
        let pyramid = self.pyramids[from] + if is_merge { self.pyramids[to] % 4 } else { 0 };
        self.set_pyramid(from, 0);
        self.set_pyramid(to, pyramid);
    }

    #[inline]
    fn set_pyramid(&mut self, cell: Cell, pyramid: u8) {
        let previous_pyramid = std::mem::replace(&mut self.pyramids[cell], pyramid);
        for (bit_index, bit_plane) in self.pips.iter_mut().enumerate() {
            *bit_plane ^= Bitboard::from((previous_pyramid ^ pyramid) >> bit_index & 1) << cell.0;
        }
    }

    pub fn pieces(&self) -> impl Iterator<Item = (Cell, Kind)> {
        (0..MAX_CELLS as u8).map(Cell).filter_map(|cell| Some((cell, self.kind_on(cell)?)))
    }

    pub fn count_pieces_in_zone(&self, seat: Seat) -> u32 {
        ((self.occupancy() >> (seat.index() * WedgeBoard::CELLS_PER_ZONE)) as u16).count_ones()
    }

    pub fn points(&self, seat: Seat) -> u16 {
        let [pawn_count, drone_count, queen_count] = self.capture_counts[seat].map(u16::from);
        pawn_count + 2 * drone_count + 3 * queen_count
    }

    /// The kind that `action` captures, if any.
    pub fn captured_kind(&self, action: Action) -> Option<Kind> {
        self.kind_on(action.to).filter(|_| get_zone_owner(action.to) != get_zone_owner(action.from))
    }

    /// The resulting kind, if the action is a field promotion.
    pub fn promoted_kind(&self, Action { from, to }: Action) -> Option<Kind> {
        let merged_kind = self.kind_on(from)?.merge_with(self.kind_on(to)?);
        merged_kind.filter(|_| get_zone_owner(from) == get_zone_owner(to) && from != to)
    }
}
