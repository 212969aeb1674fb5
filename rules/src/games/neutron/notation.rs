//! Move notation and position text for NeutronChess.

use super::pieces::{Kind, Unit};
use super::position::{Action, FAR_RANKS, Position};
use super::{GRID, Neutron, get_seat_name};
use crate::common::chess::bits::{bit, cells};
use crate::game::{Notation, Seat, Setup, SetupError, SetupField};
use crate::geometry::Cell;

/// The parsed board code of one square.
pub struct CellContent {
    pub unit: Option<Unit>,
    /// Whether each seat has contaminated it.
    pub contamination_flags: [bool; 2],
}

impl CellContent {
    pub fn from_code(code: &str) -> Option<Self> {
        let (piece_code, suffix) = code.split_at(code.find('*').unwrap_or(code.len()));
        let unit = match *piece_code.as_bytes() {
            [] if !suffix.is_empty() => None,
            [seat @ (b'1' | b'2'), letter] => {
                Some(Unit { seat: Seat(seat - b'1'), kind: Kind::from_letter(letter)? })
            }
            _ => return None,
        };
        let seat_mask =
            ["", "*1", "*2", "*1*2"].iter().position(|&candidate| candidate == suffix)?;
        Some(Self { unit, contamination_flags: [seat_mask & 1 != 0, seat_mask & 2 != 0] })
    }
}

impl Unit {
    pub fn to_code(self) -> String {
        format!("{}{}", self.seat, char::from(self.kind.letter()))
    }
}

impl Notation for Neutron {
    const SETUP_FIELDS: &'static [SetupField] =
        &[SetupField { key: "quiet", description: "Turns since the last capture or death" }];

    fn format_action(&self, position: &Position, Action { from, to }: Action) -> String {
        GRID.format_move(from, to, position.kind_on(to).is_some())
    }

    fn first_cell(&self, _: &Position, action: Action) -> Option<Cell> {
        Some(action.from)
    }

    fn parse_cell(&self, name: &str) -> Option<Cell> {
        GRID.parse_cell(name)
    }

    fn illegal_move_reason(
        &self,
        position: &Position,
        from: Cell,
        to: Option<Cell>,
    ) -> Option<String> {
        self.explain_illegal_move(position, from, to)
    }

    fn to_setup(&self, position: &Position) -> Setup {
        let mut setup = Setup::with_turn(position.seat);
        setup.set_quiet_turns(position.quiet_turn_count);
        let [blue_contamination, red_contamination] = position.contaminated_squares;
        for cell in cells(position.occupancy() | blue_contamination | red_contamination) {
            let mut code = position.unit_on(cell).map(Unit::to_code).unwrap_or_default();
            for (squares, suffix) in [(blue_contamination, "*1"), (red_contamination, "*2")] {
                code += if squares & bit(cell) != 0 { suffix } else { "" };
            }
            setup.board.push((GRID.format_cell(cell), code));
        }
        setup
    }

    fn position_from_setup(&self, setup: &Setup) -> Result<Position, SetupError> {
        let mut position = Position {
            seat: setup.parse_turn(2)?,
            quiet_turn_count: setup.parse_quiet_turns()?,
            ..Position::default()
        };
        for (cell, content) in
            setup.parse_board(|name| GRID.parse_cell(name), CellContent::from_code)?
        {
            if let Some(unit) = content.unit {
                position.place_unit(cell, unit);
            }
            for seat in Seat::all(2).filter(|&seat| content.contamination_flags[seat]) {
                position.contaminated_squares[seat] |= bit(cell);
            }
        }
        for seat in Seat::all(2) {
            if position.pieces(seat, Kind::King).count_ones() != 1 {
                return Err(SetupError::WrongKingCount(get_seat_name(seat)));
            }
        }
        let (seat, opponent) = (position.seat, position.seat.opponent());
        if self.compute_constraints(&position, opponent).checkers != 0 {
            return Err(SetupError::CheckOutOfTurn(get_seat_name(opponent)));
        }
        if position.pieces(seat, Kind::King) & FAR_RANKS[seat] != 0 {
            return Err(SetupError::InvalidSeatState(
                get_seat_name(seat),
                "is to move, but its king has already escaped",
            ));
        }
        position.outcome = self.detect_outcome(&position);
        Ok(position)
    }
}
