//! The eight kinds of piece and their attack tables.

use super::GRID;
use crate::common::chess::Role;
use crate::common::chess::bits::{bit, compute_piece_attacks};
use crate::common::leapers;
use crate::common::leapers::{
    ADJACENT_OFFSETS, DIAGONAL_OFFSETS, KNIGHT_OFFSETS, ORTHOGONAL_OFFSETS,
};
use crate::game::Seat;
use crate::geometry::{Cell, Offset};

/// A set of squares, one bit each.
pub type Bitboard = u64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Group {
    Organic,
    Radioactive,
    Screen,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Ant,
    Flea,
    Cricket,
    Nightking,
    King,
    Plutonium,
    Uranium,
    Screen,
}

impl Kind {
    pub const ALL: [Self; 8] = [
        Self::Ant,
        Self::Flea,
        Self::Cricket,
        Self::Nightking,
        Self::King,
        Self::Plutonium,
        Self::Uranium,
        Self::Screen,
    ];

    pub fn group(self) -> Group {
        match self {
            Self::Plutonium | Self::Uranium => Group::Radioactive,
            Self::Screen => Group::Screen,
            _ => Group::Organic,
        }
    }

    pub fn letter(self) -> u8 {
        b"AFCNKPUS"[self as usize]
    }

    pub fn from_letter(letter: u8) -> Option<Self> {
        Self::ALL.into_iter().find(|kind| kind.letter() == letter)
    }

    pub fn name(self) -> &'static str {
        ["ant", "flea", "cricket", "nightking", "king", "Plutonium", "Uranium", "screen"]
            [self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Unit {
    pub seat: Seat,
    pub kind: Kind,
}

/// The step and jump targets of each kind from each square. Every pattern is symmetric.
pub struct AttackTables(Vec<[Bitboard; 8]>);

impl AttackTables {
    pub fn new() -> Self {
        let build_square_entry = |from| {
            let compute_leaps = |pattern: &[Offset]| {
                leapers::iter_leap_targets(GRID, from, pattern)
                    .fold(0, |squares, cell| squares | bit(cell))
            };
            let compute_short_leaps = |directions: [Offset; 4]| {
                compute_leaps(&directions)
                    | compute_leaps(&directions.map(|(dx, dy)| (2 * dx, 2 * dy)))
            };
            Kind::ALL.map(|kind| match kind {
                Kind::Ant => compute_leaps(&DIAGONAL_OFFSETS) | compute_leaps(&[(0, 1), (0, -1)]),
                Kind::Flea => compute_short_leaps(ORTHOGONAL_OFFSETS),
                Kind::Cricket => compute_short_leaps(DIAGONAL_OFFSETS),
                Kind::Nightking => {
                    compute_leaps(&KNIGHT_OFFSETS) | compute_leaps(&ADJACENT_OFFSETS)
                }
                Kind::King => compute_leaps(&ADJACENT_OFFSETS),
                Kind::Plutonium | Kind::Screen => compute_leaps(&KNIGHT_OFFSETS),
                // Uranium slides, so it has no leaps.
                Kind::Uranium => 0,
            })
        };
        Self(GRID.cells().map(build_square_entry).collect())
    }

    pub fn leap_targets(&self, kind: Kind, from: Cell) -> Bitboard {
        self.0[from.index()][kind as usize]
    }

    /// The squares that a piece attacks, regardless of their contents. Uranium stops at any of
    /// `blockers`.
    pub fn compute_attacks(&self, kind: Kind, from: Cell, blockers: Bitboard) -> Bitboard {
        match kind {
            Kind::Uranium => compute_piece_attacks(Role::Queen, Seat::FIRST, from, blockers),
            _ => self.leap_targets(kind, from),
        }
    }
}
