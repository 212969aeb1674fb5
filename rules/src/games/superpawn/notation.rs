//! Move notation, position setup and illegal-move reasons for SuperPawn.

use super::army::{PIECE_GROUPS, Unit};
use super::board::{self, CITADELS, NON_CITADEL_SQUARES, to_bitboard};
use super::position::{Action, Phase, PlacementError, Position};
use super::{SuperPawn, get_seat_name};
use crate::error::quote_input;
use crate::game::{MoveError, Notation, Seat, Setup, SetupError, SetupField};
use crate::geometry::Cell;

pub const GRAVE_CODE: &str = "grave";

impl Notation for SuperPawn {
    const SETUP_FIELDS: &'static [SetupField] = &[
        SetupField { key: "phase", description: "setup, while the armies are still being placed" },
        SetupField { key: "quiet", description: "Turns since a piece was last taken" },
    ];

    fn format_action(&self, position: &Position, action: Action) -> String {
        match action {
            Action::Place(kind, cell) => {
                format!(
                    "{}@{}",
                    Unit { seat: position.seat, kind }.name(),
                    board::format_cell(cell)
                )
            }
            Action::Move { from, to } => {
                let separator = if position.unit_at(to).is_some() { 'x' } else { '-' };
                format!("{}{separator}{}", board::format_cell(from), board::format_cell(to))
            }
            Action::Bury(cell) => format!("@{}", board::format_cell(cell)),
        }
    }

    fn first_cell(&self, _: &Position, action: Action) -> Option<Cell> {
        match action {
            Action::Move { from: cell, .. } | Action::Bury(cell) => Some(cell),
            // A unit's name, such as A6, can look like a cell's.
            Action::Place(..) => None,
        }
    }

    /// A placement has no alias, but its error message needs the piece's name as well as the cell.
    fn parse_alias(&self, position: &Position, text: &str) -> Option<Result<String, MoveError>> {
        let (name, cell_name) =
            text.split_once('@').filter(|_| position.phase == Phase::SettingUp)?;
        let Some(unit) = Unit::from_name(position.seat, &name.to_ascii_uppercase()) else {
            return Some(Err(MoveError::InvalidNotation(format!(
                "{} has no piece {}.",
                get_seat_name(position.seat),
                quote_input(name)
            ))));
        };
        let error = position
            .validate_placement(unit, board::parse_cell(&cell_name.to_ascii_lowercase())?)
            .err()?;
        Some(Err(MoveError::RuleViolation(error.to_message(unit.seat))))
    }

    fn parse_cell(&self, name: &str) -> Option<Cell> {
        board::parse_cell(name)
    }

    fn illegal_move_reason(
        &self,
        position: &Position,
        from: Cell,
        to: Option<Cell>,
    ) -> Option<String> {
        let reason = match (position.phase, position.unit_at(from), to) {
            (Phase::SettingUp, ..) => "Nothing moves until both armies have been placed.",
            (Phase::Burying { .. }, _, to) => match to_bitboard(to?) {
                burial_square if burial_square & NON_CITADEL_SQUARES == 0 => {
                    "A grave cannot be put in a citadel."
                }
                burial_square if burial_square & position.occupied_squares() != 0 => {
                    "The grave needs an empty square."
                }
                _ => return None,
            },
            (_, None, _) if position.has_grave(from) => {
                "A grave is nobody's. Only a Sexton or a Mortician can take it away."
            }
            (_, None, _) => {
                return Some(format!("There is no piece on {}.", board::format_cell(from)));
            }
            (_, Some(unit), _) if unit.seat != position.seat => {
                return Some(format!("That piece is {}'s.", get_seat_name(unit.seat)));
            }
            (_, Some(unit), None) if self.compute_targets(position, from, unit) == 0 => {
                "That piece has nowhere to move and nothing to take."
            }
            (_, Some(unit), to) => self.explain_illegal_target(position, unit, from, to?)?,
        };
        Some(reason.into())
    }

    fn to_setup(&self, position: &Position) -> Setup {
        let mut setup = Setup::with_turn(position.seat);
        if position.phase == Phase::SettingUp {
            setup.set_field("phase", "setup");
        }
        setup.set_quiet_turns(position.quiet_turns);
        for cell in board::iter_cells(position.occupied_squares()) {
            let code = position.unit_at(cell).map_or_else(|| GRAVE_CODE.into(), Unit::code);
            setup.board.push((board::format_cell(cell), code));
        }
        setup
    }

    fn position_from_setup(&self, setup: &Setup) -> Result<Position, SetupError> {
        let is_setting_up = match setup.field("phase") {
            None => setup.board.is_empty(),
            Some("setup") => true,
            Some(_) => return Err(setup.create_invalid_value_error("phase")),
        };
        let parse_occupant = |code: &str| {
            if code == GRAVE_CODE { Some(None) } else { Unit::from_code(code).map(Some) }
        };
        let mut position = Position::EMPTY;
        for (cell, unit) in setup.parse_board(board::parse_cell, parse_occupant)? {
            let error = match unit {
                Some(unit) if position.has_unit(unit) => "each piece exists only once",
                Some(unit) if is_setting_up && position.validate_placement(unit, cell).is_err() => {
                    "a piece is set up on its own rank, and only while its group has room"
                }
                Some(unit) if cell == CITADELS[unit.seat] => "no piece enters its own citadel",
                Some(unit) => {
                    position.put_unit(cell, unit);
                    continue;
                }
                None if is_setting_up => "there are no graves during the set-up",
                None if CITADELS.contains(&cell) => "a citadel never holds a grave",
                None => {
                    position.graves |= to_bitboard(cell);
                    continue;
                }
            };
            return Err(SetupError::RuleViolation(format!(
                "{}: {error}",
                board::format_cell(cell)
            )));
        }
        let seat = setup.parse_turn(2)?;
        let max_quiet_turns = if is_setting_up { 0 } else { u16::MAX.into() };
        position.quiet_turns = setup.parse_number("quiet", max_quiet_turns)?.unwrap_or(0) as u16;
        if is_setting_up {
            self.advance_setup(&mut position);
            let has_red_started = position.armies[1] != 0 || seat == Seat::SECOND;
            if has_red_started && !position.has_full_army(Seat::FIRST) {
                return Err(SetupError::RuleViolation(
                    "Blue places all sixteen pieces before Red begins".into(),
                ));
            }
            return Ok(position);
        }
        if position.armies[seat.opponent()] == 0 {
            return Err(SetupError::InvalidSeatState(
                get_seat_name(seat.opponent()),
                "has no piece",
            ));
        }
        if position.armies[seat] & to_bitboard(CITADELS[seat.opponent()]) != 0 {
            return Err(SetupError::InvalidSeatState(
                get_seat_name(seat),
                "is to move, but has already won",
            ));
        }
        position.seat = seat;
        self.begin_turn(&mut position);
        Ok(position)
    }
}

impl SuperPawn {
    /// Why the mover's `unit` on `from` may not go to `to`. `None` if it may.
    fn explain_illegal_target(
        &self,
        position: &Position,
        unit: Unit,
        from: Cell,
        to: Cell,
    ) -> Option<&'static str> {
        let can_reach =
            |pattern| self.compute_reach(unit.seat, from, pattern, 0) & to_bitboard(to) != 0;
        let [is_move_target, is_capture_target] = unit.patterns().map(can_reach);
        let is_gravedigger = unit.kind.is_gravedigger();
        Some(match position.unit_at(to) {
            _ if self.compute_targets(position, from, unit) & to_bitboard(to) != 0 => return None,
            _ if to == CITADELS[unit.seat] => "No piece may enter its own citadel.",
            Some(occupant) if occupant.seat == unit.seat => "One of your own pieces is there.",
            _ if !is_move_target && !is_capture_target => {
                "That piece neither moves nor takes that way."
            }
            Some(_) if is_gravedigger => "The Sexton and the Mortician take only graves.",
            Some(_) if !is_capture_target => "That piece moves that way, but cannot take that way.",
            None if position.has_grave(to) && !is_gravedigger => {
                "Only a Sexton or a Mortician can land on a grave."
            }
            None if !is_move_target => {
                "That piece goes that way only to take, and the square is empty."
            }
            _ => "A ride cannot pass through a piece or a grave.",
        })
    }
}

impl PlacementError {
    pub fn to_message(self, seat: Seat) -> String {
        match self {
            Self::AlreadyPlaced => "That piece has been placed already.".into(),
            Self::GroupFull => "You have chosen all that you may from that piece's group.".into(),
            Self::SquareOccupied => "That square is taken.".into(),
            Self::WrongRank => {
                let [ant_rank, superpawn_rank, gravedigger_rank] =
                    [0, 2, 6].map(|group_index| PIECE_GROUPS[group_index].rank(seat));
                format!(
                    "Ants start on rank {ant_rank}, superpawns on rank {superpawn_rank}, and the Sexton and Mortician on rank {gravedigger_rank}."
                )
            }
        }
    }
}
