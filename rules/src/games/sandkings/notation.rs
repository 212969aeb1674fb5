//! Move notation, position setup and illegal-move reasons for Sandkings.

use super::Sandkings;
use super::position::{Action, GRID, Part, Position};
use super::squares::{bit, cells, flood_fill};
use crate::common::seats;
use crate::game::{MoveError, Notation, Seat, Setup, SetupError, SetupField};
use crate::geometry::Cell;

pub const END_TOKEN: &str = "end";
const MAX_VERTEBRAE: u32 = 4;

impl Notation for Sandkings {
    const SETUP_FIELDS: &'static [SetupField] = &[
        SetupField { key: "steps", description: "Steps left, if the turn has begun" },
        SetupField { key: "quiet", description: "Turns since a part was removed" },
        SetupField { key: "out", description: "The first seat to have been removed" },
    ];

    fn format_action(&self, position: &Position, action: Action) -> String {
        match action {
            Action::Step { from, to } => GRID.format_move(from, to, position.owner(to).is_some()),
            Action::End => END_TOKEN.into(),
        }
    }

    fn first_cell(&self, _: &Position, action: Action) -> Option<Cell> {
        let Action::Step { from, .. } = action else { return None };
        Some(from)
    }

    fn parse_alias(&self, position: &Position, text: &str) -> Option<Result<String, MoveError>> {
        (text.eq_ignore_ascii_case(END_TOKEN) && !position.has_stepped && self.can_step(position))
            .then(|| {
                Err(MoveError::RuleViolation(
                    "You must take at least one step before you end your turn.".into(),
                ))
            })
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
        let (seat, part) = (position.seat, position.part_at(from));
        match position.owner(from) {
            None => return Some(format!("There is nothing on {}.", GRID.format_cell(from))),
            Some(owner) if owner != seat => {
                return Some(format!("That {} is {}'s.", part.name(), seats::get_seat_name(owner)));
            }
            Some(_) if self.compute_destinations(position, from) & to.map_or(!0, bit) != 0 => {
                return None;
            }
            Some(_) => {}
        }
        let Some(to) = to else {
            let reason = "is hemmed in, or is holding your creature together";
            return Some(format!("That {} {reason}.", part.name()));
        };
        let is_guarded = self.find_all_guarded_squares(position) & bit(to) != 0;
        let reason = match position.owner(to) {
            _ if GRID.distance(from, to) != 1 => "A step takes one part just one square.",
            Some(owner) if owner == seat => "One of your own parts is in the way.",
            Some(_) if part != Part::Stinger => "Only your stinger can sting.",
            Some(_) if is_guarded && !self.has_power_sting => {
                "That vertebra is guarded by its body."
            }
            Some(_) if is_guarded && !self.is_powered(position, seat) => {
                "That vertebra is guarded. To break a guard, sting from next to your own body."
            }
            _ => return Some(explain_disconnection(position, from, to)),
        };
        Some(reason.into())
    }

    fn to_setup(&self, position: &Position) -> Setup {
        let mut setup = Setup::with_turn(position.seat);
        if position.has_stepped {
            setup.set_field("steps", position.remaining_step_count);
        }
        setup.set_quiet_turns(position.quiet_turn_count);
        if let Some(seat) = position.first_eliminated_seat {
            setup.set_field("out", seat);
        }
        let encode_part =
            |(cell, seat, part): (Cell, Seat, Part)| (GRID.format_cell(cell), part.code(seat));
        setup.board = position.parts().map(encode_part).collect();
        setup
    }

    fn position_from_setup(&self, setup: &Setup) -> Result<Position, SetupError> {
        let mut position = Position::default();
        for (cell, (seat, part)) in
            setup.parse_board(|name| self.parse_cell(name), |code| self.parse_part_code(code))?
        {
            position.put_part(cell, seat, part);
        }
        if position.occupancy() == 0 {
            return Err(SetupError::MissingPiece("creature"));
        }
        for seat in position.active_seats() {
            if let Some(error) = find_creature_error(&position, seat) {
                return Err(SetupError::RuleViolation(format!(
                    "{}'s creature {error}",
                    seats::get_seat_name(seat)
                )));
            }
        }
        let seat = if setup.field("turn").is_some() {
            setup.parse_turn(self.player_count)?
        } else {
            self.first_seat
        };
        self.begin_turn(&mut position, seat);
        position.quiet_turn_count = setup.parse_quiet_turns()?;
        match setup.parse_number("steps", u32::from(position.remaining_step_count) - 1)? {
            Some(0) => return Err(setup.create_invalid_value_error("steps")),
            Some(remaining_step_count) => {
                (position.remaining_step_count, position.has_stepped) =
                    (remaining_step_count as u8, true)
            }
            None => {}
        }
        if let Some(text) = setup.field("out") {
            let eliminated_seat =
                Seat::parse(text, self.player_count).filter(|&seat| position.creatures[seat] == 0);
            position.first_eliminated_seat =
                Some(eliminated_seat.ok_or_else(|| setup.create_invalid_value_error("out"))?);
        }
        Ok(position)
    }
}

impl Sandkings {
    pub(super) fn parse_part_code(&self, code: &str) -> Option<(Seat, Part)> {
        let seat = Seat::parse(code.get(..1)?, self.player_count)?;
        Some((seat, Part::ALL.into_iter().find(|part| part.code(seat) == code)?))
    }

    pub(super) fn can_step(&self, position: &Position) -> bool {
        cells(position.creatures[position.seat])
            .any(|from| self.compute_destinations(position, from) != 0)
    }
}

/// Describes the parts that the step would disconnect from the body.
fn explain_disconnection(position: &Position, from: Cell, to: Cell) -> String {
    let apply_step =
        |squares| if squares & bit(from) == 0 { squares } else { squares ^ bit(from) ^ bit(to) };
    let parts = apply_step(position.creatures[position.seat]);
    let disconnected_parts =
        parts & !flood_fill(apply_step(position.body(position.seat)), parts, true);
    let parts_text = match disconnected_parts.count_ones() {
        _ if disconnected_parts & apply_step(position.stinger(position.seat)) != 0 => {
            "your stinger"
        }
        1 => "a vertebra",
        _ => "some vertebrae",
    };
    format!("That would cut off {parts_text}. Every part must stay joined to your body.")
}

fn find_creature_error(position: &Position, seat: Seat) -> Option<&'static str> {
    let (parts, body, stinger) =
        (position.creatures[seat], position.body(seat), position.stinger(seat));
    if body.count_ones() != 1 {
        Some("must have exactly one body")
    } else if stinger.count_ones() > 1 {
        Some("has more than one stinger")
    } else if (parts ^ body ^ stinger).count_ones() > MAX_VERTEBRAE {
        Some("has more than four vertebrae")
    } else {
        (flood_fill(body, parts, true) != parts)
            .then_some("has a part that is not joined to its body")
    }
}
