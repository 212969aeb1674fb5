//! Move notation, position text and illegal-move messages for Colonization.

use super::Colonization;
use super::piece::{Kind, OwnedPiece, SlotMask};
use super::position::{Action, Position};
use crate::common::seats;
use crate::game::{MAX_SEATS, MoveError, Notation, Rules, Seat, Setup, SetupError, SetupField};
use crate::geometry::Cell;

/// More rounds than any record can hold.
const MAX_ROUNDS: u32 = 1_000_000;

impl Notation for Colonization {
    const SETUP_FIELDS: &'static [SetupField] = &[
        SetupField { key: "round", description: "The round under way, from 1" },
        SetupField {
            key: "seats",
            description: "How many seats there are, with any late arrivals",
        },
        SetupField { key: "probation", description: "Seats on probation or wiped out, as in 2,4" },
        SetupField { key: "time", description: "up, if this is the last round" },
        seats::RESIGNED_FIELD,
    ];

    fn format_action(&self, position: &Position, action: Action) -> String {
        match action {
            Action::Move { from, to } => self.grid.format_move(from, to, !position.is_empty(to)),
            Action::Place(kind, cell) => format!("{}@{}", kind.code(), self.grid.format_cell(cell)),
            Action::Fire(cell) => format!("fire@{}", self.grid.format_cell(cell)),
            Action::Pass => "pass".into(),
            Action::Join => "join".into(),
            Action::CallTime => "time".into(),
        }
    }

    fn first_cell(&self, _: &Position, action: Action) -> Option<Cell> {
        match action {
            Action::Move { from: cell, .. } | Action::Place(_, cell) | Action::Fire(cell) => {
                Some(cell)
            }
            _ => None,
        }
    }

    /// Moves have no aliases, so this only explains illegal moves that are not a pair of squares.
    fn parse_alias(&self, position: &Position, text: &str) -> Option<Result<String, MoveError>> {
        let text = text.to_ascii_lowercase();
        let reason = match text.split_once('@') {
            Some((name, cell)) => {
                let cell = self.grid.parse_cell(cell)?;
                match Kind::from_code(&name.to_ascii_uppercase()) {
                    Some(kind) => self.explain_illegal_production(position, kind, Some(cell))?,
                    None if name == "fire" => explain_illegal_shot(position, cell)?.into(),
                    None => return None,
                }
            }
            None if text == "pass" && position.mover_society().is_awaiting_first_planet() => {
                PLACE_FIRST_MESSAGE.into()
            }
            None if text == "join" => "The table is full: twelve seats is the most.".into(),
            None if text == "time" => "Time is already up.".into(),
            None => return None,
        };
        Some(Err(MoveError::RuleViolation(reason)))
    }

    fn parse_cell(&self, name: &str) -> Option<Cell> {
        self.grid.parse_cell(name)
    }

    fn illegal_move_reason(
        &self,
        position: &Position,
        from: Cell,
        to: Option<Cell>,
    ) -> Option<String> {
        let name = self.grid.format_cell(from);
        let Some(OwnedPiece { seat, kind }) = position.piece_on(from) else {
            return Some(format!("There is no piece on {name}."));
        };
        if seat != position.seat {
            return Some(format!(
                "The {} on {name} is {}'s.",
                kind.name(),
                seats::get_seat_name(seat)
            ));
        }
        let explain_destination = |to| match position.piece_on(to) {
            _ if self.grid.distance(from, to) != 1 => Some("A piece moves one square at a time."),
            Some(occupant) if occupant.seat == seat => Some("Your own piece is there."),
            Some(_) if kind != Kind::Planet => Some("Only a home planet can capture."),
            _ => None,
        };
        let reason = match to {
            Some(to) => explain_destination(to),
            None => self
                .neighbours(from)
                .all(|to| explain_destination(to).is_some())
                .then_some("It is hemmed in."),
        };
        reason.map(String::from)
    }

    fn to_setup(&self, position: &Position) -> Setup {
        let mut setup = Setup::with_turn(position.seat);
        setup.set_field("round", position.round);
        if position.seat_count != self.initial_seat_count {
            setup.set_field("seats", position.seat_count);
        }
        let probation_seats =
            Seat::all(position.seat_count).filter(|&seat| position.societies[seat].is_on_probation);
        if probation_seats.clone().next().is_some() {
            setup.set_list_field("probation", probation_seats);
        }
        seats::write_resigned_seats(&mut setup, position.seat_count, &|seat| {
            position.societies[seat].has_resigned
        });
        if position.is_time_up {
            setup.set_field("time", "up");
        }
        let format_entry =
            |(cell, piece): (Cell, OwnedPiece)| (self.grid.format_cell(cell), piece.to_code());
        setup.board = position.pieces(self.grid).map(format_entry).collect();
        setup
    }

    fn position_from_setup(&self, setup: &Setup) -> Result<Position, SetupError> {
        let mut position = self.initial_position();
        for (cell, piece) in
            setup.parse_board(|name| self.parse_cell(name), OwnedPiece::from_code)?
        {
            let OwnedPiece { seat, kind } = piece;
            if !position.societies[seat].has_free_slot(kind) {
                let limit_text = kind.format_count(kind.max_count());
                return Err(SetupError::TooManyPieces {
                    seat: seats::get_seat_name(seat),
                    limit: limit_text,
                });
            }
            position.place_piece(cell, piece);
            position.seat_count = position.seat_count.max(seat.number());
        }
        match setup.parse_number("seats", MAX_SEATS as u32)? {
            Some(seat_count) if (seat_count as usize) < position.seat_count => {
                return Err(setup.create_invalid_value_error("seats"));
            }
            Some(seat_count) => position.seat_count = seat_count as usize,
            None => {}
        }
        position.seat = setup.parse_turn(position.seat_count)?;
        position.round =
            setup.parse_number("round", self.last_round.unwrap_or(MAX_ROUNDS))?.unwrap_or(1);
        if position.round == 0 {
            return Err(setup.create_invalid_value_error("round"));
        }
        position.is_time_up = match setup.field("time") {
            Some("up") => true,
            Some(_) => return Err(setup.create_invalid_value_error("time")),
            None => self.last_round == Some(position.round),
        };
        for seat_number in setup.field("probation").into_iter().flat_map(|list| list.split(',')) {
            let seat = Seat::parse(seat_number, position.seat_count);
            position.societies
                [seat.ok_or_else(|| setup.create_invalid_value_error("probation"))?]
            .is_on_probation = true;
        }
        let resigned_seats = seats::parse_resigned_seats(setup, position.seat_count, position.seat);
        for seat in resigned_seats
            .ok_or_else(|| setup.create_invalid_value_error(seats::RESIGNED_FIELD.key))?
        {
            position.societies[seat].resign();
        }
        Seat::all(position.seat_count)
            .try_for_each(|seat| self.validate_society(&position, seat))?;
        Ok(position)
    }
}

const PLACE_FIRST_MESSAGE: &str = "Place your home planet first.";

impl Colonization {
    fn validate_society(&self, position: &Position, seat: Seat) -> Result<(), SetupError> {
        let society = &position.societies[seat];
        if let Some(cell) =
            society.cells_in_slots(society.find_disconnected_slots(self.grid)).next()
        {
            let name = self.grid.format_cell(cell);
            return Err(SetupError::RuleViolation(format!(
                "the piece on {name} is not joined to a home planet of its own"
            )));
        }
        let message = if society.is_on_probation && !society.has_free_slot(Kind::Planet) {
            "has two home planets, so it is not on probation"
        } else if self.is_eliminated(position, seat)
            && (society.occupied_slots != 0 || seat == position.seat)
        {
            "is out of the game, so it has neither pieces nor a turn"
        } else {
            return Ok(());
        };
        Err(SetupError::InvalidSeatState(seats::get_seat_name(seat), message))
    }

    /// The reason the mover cannot place a piece of `kind` on `cell`, or anywhere if `cell` is
    /// `None`.
    pub(super) fn explain_illegal_production(
        &self,
        position: &Position,
        kind: Kind,
        cell: Option<Cell>,
    ) -> Option<String> {
        let society = position.mover_society();
        let mut legal_actions = Vec::new();
        self.generate_actions(position, &mut legal_actions);
        let matches_input = |action: &Action| match *action {
            Action::Place(placed_kind, placed_cell) => {
                placed_kind == kind && cell.is_none_or(|cell| cell == placed_cell)
            }
            _ => false,
        };
        let missing_slots = kind.material_slots() & !society.occupied_slots;
        Some(match cell {
            _ if legal_actions.iter().any(matches_input) => return None,
            _ if society.occupied_slots == 0 && kind != Kind::Planet => PLACE_FIRST_MESSAGE.into(),
            _ if society.occupied_slots == 0 => "A home planet needs an empty square.".into(),
            _ if !society.has_free_slot(kind) => {
                format!("A society may have only {}.", kind.format_count(kind.max_count()))
            }
            _ if missing_slots != 0 => {
                format!("That needs another {}.", format_piece_list(missing_slots))
            }
            Some(cell) if society.has_adjacent_planet(self.grid, cell) => {
                "That square is taken.".into()
            }
            _ => "A new piece needs an empty square next to one of your home planets.".into(),
        })
    }
}

pub fn explain_illegal_shot(position: &Position, cell: Cell) -> Option<&'static str> {
    if position.piece_on(cell) != Some(OwnedPiece { seat: position.seat, kind: Kind::Weapon }) {
        return Some("You have no Weapon on that square.");
    }
    position.is_time_up.then_some("No Weapon can be fired once time is up.")
}

/// Formats `slots` as in "3 colonies, 2 farms and 1 factory".
pub fn format_piece_list(mut slots: SlotMask) -> String {
    let mut text = String::new();
    for kind in Kind::ALL {
        let piece_count = (slots & kind.slots()).count_ones();
        slots &= !kind.slots();
        if piece_count > 0 {
            let separator = if slots == 0 { " and " } else { ", " };
            text += if text.is_empty() { "" } else { separator };
            text += &kind.format_count(piece_count);
        }
    }
    text
}
