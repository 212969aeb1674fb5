use std::fmt;
use std::ops::{Index, IndexMut};

/// The maximum number of seats in any game.
pub const MAX_SEATS: usize = 12;

/// A player's position in the turn order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Seat(pub(crate) u8);

impl Seat {
    pub(crate) const FIRST: Self = Self(0);
    pub(crate) const SECOND: Self = Self(1);

    /// The seat with this number, counted from 1 as in the rules.
    pub fn numbered(number: usize) -> Option<Self> {
        (1..=MAX_SEATS).contains(&number).then(|| Self(number as u8 - 1))
    }

    /// The first `seat_count` seats, in order.
    pub fn all(seat_count: usize) -> impl Iterator<Item = Self> + Clone {
        (0..seat_count.min(MAX_SEATS) as u8).map(Self)
    }

    /// Counted from 1, as in the rules.
    pub const fn number(self) -> usize {
        self.0 as usize + 1
    }

    /// Counted from 0.
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// Parses a seat number from 1 to `seat_count`.
    pub(crate) fn parse(text: &str, seat_count: usize) -> Option<Self> {
        text.parse().ok().filter(|&number| number <= seat_count).and_then(Self::numbered)
    }

    /// The other seat of two.
    pub(crate) const fn opponent(self) -> Self {
        Self(self.0 ^ 1)
    }

    /// All `seat_count` seats in turn order, starting with this one.
    pub(crate) fn iter_turn_order(self, seat_count: usize) -> impl Iterator<Item = Self> + Clone {
        (0..seat_count).map(move |offset| Self(((self.index() + offset) % seat_count) as u8))
    }

    /// Flips the ranks of an 8×8 `bitboard` if needed, so that this seat's side is at the bottom.
    pub(crate) const fn orient_bitboard(self, bitboard: u64) -> u64 {
        if self.0 == 0 { bitboard } else { bitboard.swap_bytes() }
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.number().fmt(f)
    }
}

impl<T> Index<Seat> for [T] {
    type Output = T;

    fn index(&self, seat: Seat) -> &T {
        &self[seat.index()]
    }
}

impl<T> IndexMut<Seat> for [T] {
    fn index_mut(&mut self, seat: Seat) -> &mut T {
        &mut self[seat.index()]
    }
}
