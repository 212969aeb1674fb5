//! The ships, actions and position of Cornerport.

use super::squares::{
    Bitboard, DEEP_WATER, PORTS, bit, cells, compute_battleship_range, king_neighbours,
};
use crate::game::Seat;
use crate::geometry::Cell;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Class {
    Freighter,
    Patrol,
    Battleship,
}

impl Class {
    pub const ALL: [Self; 3] = [Self::Freighter, Self::Patrol, Self::Battleship];

    /// The maximum number of this class per seat.
    pub const fn max_count(self) -> u32 {
        [2, 8, 2][self as usize]
    }

    pub const fn code(self) -> &'static str {
        ["F", "P", "B"][self as usize]
    }

    pub const fn name(self) -> &'static str {
        ["freighter", "patrol boat", "battleship"][self as usize]
    }

    pub fn from_code(code: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|class| class.code() == code)
    }

    /// The squares that ships of this class on `from` can reach in one move.
    pub const fn compute_destinations(
        self,
        from: Bitboard,
        empty_squares: Bitboard,
        enemy_ships: Bitboard,
    ) -> Bitboard {
        match self {
            Self::Freighter => king_neighbours(from) & empty_squares,
            Self::Patrol => king_neighbours(from) & (empty_squares & !DEEP_WATER | enemy_ships),
            Self::Battleship => {
                compute_battleship_range(from, empty_squares) & (empty_squares | enemy_ships)
            }
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ship {
    pub seat: Seat,
    pub class: Class,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    Sail { from: Cell, to: Cell, launch: Option<Class> },
    Pass,
}

#[derive(Clone, Default)]
pub struct Position {
    pub fleets: [Bitboard; 2],
    pub classes: [Bitboard; 3],
    /// The freighters whose last port is their southern one.
    pub northbound_freighters: Bitboard,
    pub seat: Seat,
    /// Turns in a row with nothing sunk or launched.
    pub quiet_turn_count: u16,
}

impl Position {
    pub fn empty_squares(&self) -> Bitboard {
        !(self.fleets[0] | self.fleets[1])
    }

    pub fn ships_of_class(&self, seat: Seat, class: Class) -> Bitboard {
        self.fleets[seat] & self.classes[class as usize]
    }

    pub fn count_reserve(&self, seat: Seat, class: Class) -> u32 {
        class.max_count().saturating_sub(self.ships_of_class(seat, class).count_ones())
    }

    pub fn ship_on(&self, cell: Cell) -> Option<Ship> {
        let class =
            *Class::ALL.get(self.classes.iter().position(|bitboard| bitboard & bit(cell) != 0)?)?;
        Some(Ship { seat: Seat(u8::from(self.fleets[1] & bit(cell) != 0)), class })
    }

    pub fn ships(&self) -> impl Iterator<Item = (Cell, Ship)> {
        cells(!self.empty_squares()).filter_map(|cell| Some((cell, self.ship_on(cell)?)))
    }

    /// The last port and the destination port of the freighter of `seat` on `freighter`.
    pub fn voyage_ports(&self, seat: Seat, freighter_cell: Cell) -> (Cell, Cell) {
        let [south_port, north_port] = PORTS[seat];
        if self.northbound_freighters & bit(freighter_cell) != 0 {
            (south_port, north_port)
        } else {
            (north_port, south_port)
        }
    }

    /// Places `ship` on the empty `cell`. `last_port` is stored only for a freighter.
    pub fn place_ship(&mut self, cell: Cell, ship: Ship, last_port: Cell) {
        self.fleets[ship.seat] |= bit(cell);
        self.classes[ship.class as usize] |= bit(cell);
        if ship.class == Class::Freighter && last_port == PORTS[ship.seat][0] {
            self.northbound_freighters |= bit(cell);
        }
    }

    pub fn clear_cell(&mut self, cell: Cell) {
        for bitboard in self.fleets.iter_mut().chain(&mut self.classes) {
            *bitboard &= !bit(cell);
        }
        self.northbound_freighters &= !bit(cell);
    }

    /// The squares on which `seat` could sink a ship.
    pub fn compute_attacks(&self, seat: Seat) -> Bitboard {
        king_neighbours(self.ships_of_class(seat, Class::Patrol))
            | compute_battleship_range(
                self.ships_of_class(seat, Class::Battleship),
                self.empty_squares(),
            )
    }
}
