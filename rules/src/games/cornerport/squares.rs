//! The board's regions as bitboards, with a1 as bit 0.

use crate::game::Seat;
pub use crate::geometry::bits::{bit, cells, king_neighbours};
use crate::geometry::bits::{shift_east, shift_west};
use crate::geometry::{Cell, Grid};

pub type Bitboard = u64;

pub const GRID: Grid = Grid::CHESSBOARD;
/// The block c3–f6.
pub const DEEP_WATER: Bitboard = 0x0000_3c3c_3c3c_0000;
/// Each seat's southern port, then its northern one.
pub const PORTS: [[Cell; 2]; 2] = [[Cell(7), Cell(56)], [Cell(0), Cell(63)]];

pub fn get_port_squares(seat: Seat) -> Bitboard {
    bit(PORTS[seat][0]) | bit(PORTS[seat][1])
}

/// Every square one orthogonal step from `squares`, or two steps through an empty square.
pub const fn compute_battleship_range(squares: Bitboard, empty_squares: Bitboard) -> Bitboard {
    shift_east(squares | shift_east(squares) & empty_squares)
        | shift_west(squares | shift_west(squares) & empty_squares)
        | (squares | squares << 8 & empty_squares) << 8
        | (squares | squares >> 8 & empty_squares) >> 8
}
