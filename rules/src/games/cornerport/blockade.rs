//! The blockade draw: patrol boats confine a fleet to deep water, which they cannot enter.

use super::position::{Class, Position};
use super::squares::{Bitboard, DEEP_WATER, bit, cells, compute_battleship_range, king_neighbours};
use crate::geometry::Cell;

impl Position {
    /// Whether all of the mover's ships are in deep water, and the opponent has only patrol boats.
    pub fn is_blockade_possible(&self) -> bool {
        let opponent = self.seat.opponent();
        self.fleets[self.seat] & !DEEP_WATER == 0
            && self.fleets[opponent] == self.ships_of_class(opponent, Class::Patrol)
    }

    pub fn is_blockaded(&self) -> bool {
        self.is_blockade_possible() && self.find_open_exits() == 0
    }

    /// The destination squares of the exits that are not covered. Requires `is_blockade_possible`.
    pub fn find_open_exits(&self) -> Bitboard {
        let mut open_exits = 0;
        for class in Class::ALL {
            for ship_cell in cells(self.ships_of_class(self.seat, class)) {
                for exit_cell in cells(self.find_exits(ship_cell, class)) {
                    if !self.is_covered(ship_cell, exit_cell) {
                        open_exits |= bit(exit_cell);
                    }
                }
            }
        }
        open_exits
    }

    fn find_exits(&self, ship_cell: Cell, class: Class) -> Bitboard {
        let (empty_squares, boats) =
            (self.empty_squares() | bit(ship_cell), self.fleets[self.seat.opponent()]);
        let mut visited_squares = bit(ship_cell);
        loop {
            let destinations = class.compute_destinations(visited_squares, empty_squares, boats);
            let expanded_squares = visited_squares | destinations & empty_squares & DEEP_WATER;
            if expanded_squares == visited_squares {
                return destinations & (!DEEP_WATER | boats);
            }
            visited_squares = expanded_squares;
        }
    }

    /// Whether a patrol boat could sink the ship on `exit_cell` without being sunk in reply.
    fn is_covered(&self, ship_cell: Cell, exit_cell: Cell) -> bool {
        let get_other_ships = |class| self.ships_of_class(self.seat, class) & !bit(ship_cell);
        cells(self.fleets[self.seat.opponent()] & king_neighbours(bit(exit_cell))).any(
            |boat_cell| {
                let empty_squares = self.empty_squares() | bit(ship_cell) | bit(boat_cell);
                let recapture_squares = king_neighbours(get_other_ships(Class::Patrol))
                    | compute_battleship_range(get_other_ships(Class::Battleship), empty_squares);
                recapture_squares & bit(exit_cell) == 0
            },
        )
    }
}
