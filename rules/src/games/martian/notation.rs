//! Move notation, position text and illegal-move messages for Martian Chess.

use super::Martian;
use super::position::{Action, Kind, Position, get_zone_mask, get_zone_owner, to_bit};
use crate::common::seats;
use crate::game::{MoveError, Notation, Seat, Setup, SetupError, SetupField};
use crate::geometry::Cell;

pub const CLOCK_TOKEN: &str = "clock";
/// The limit on pyramids on the board plus captured: more than any game has, and small enough for a
/// `u8`.
const MAX_PYRAMIDS: usize = 200;

impl Notation for Martian {
    const SETUP_FIELDS: &'static [SetupField] = &[
        SetupField { key: "captured", description: "What each seat has captured, as in QP,DD" },
        SetupField {
            key: "crossed",
            description: "The last move, if it may not be undone, as in d3-d5",
        },
        SetupField {
            key: CLOCK_TOKEN,
            description: "Moves left on the clock, once it has been called",
        },
        SetupField { key: "quiet", description: "Turns since the last capture" },
        seats::RESIGNED_FIELD,
    ];

    fn format_action(&self, position: &Position, action: Action) -> String {
        if action == Action::CALL_CLOCK {
            return CLOCK_TOKEN.into();
        }
        self.format_cell_pair(
            action,
            if position.captured_kind(action).is_some() { 'x' } else { '-' },
        )
    }

    fn first_cell(&self, _: &Position, action: Action) -> Option<Cell> {
        (action != Action::CALL_CLOCK).then_some(action.from)
    }

    fn parse_alias(&self, position: &Position, text: &str) -> Option<Result<String, MoveError>> {
        let reason = match position.clock {
            Some(_) => "The clock has been called already.",
            None => "There is no clock in a game without limits.",
        };
        let is_illegal = text.eq_ignore_ascii_case(CLOCK_TOKEN) && !self.can_call_clock(position);
        is_illegal.then(|| Err(MoveError::RuleViolation(reason.into())))
    }

    fn parse_cell(&self, name: &str) -> Option<Cell> {
        self.board.wedges.cells().find(|&cell| self.board.format_cell_name(cell) == name)
    }

    fn illegal_move_reason(
        &self,
        position: &Position,
        from: Cell,
        to: Option<Cell>,
    ) -> Option<String> {
        let Some(kind) = position.kind_on(from) else {
            return Some(format!("There is no pyramid on {}.", self.board.format_cell_name(from)));
        };
        if get_zone_owner(from) != position.seat {
            let owner_name = self.seat_name(get_zone_owner(from));
            return Some(format!(
                "That pyramid is in {owner_name}'s zone, so only {owner_name} moves it."
            ));
        }
        let mut moves = Vec::new();
        self.generate_piece_moves(position, &mut moves);
        if moves.iter().any(|action| action.from == from && to.is_none_or(|to| action.to == to)) {
            return None;
        }
        let Some(to) = to else { return Some("That pyramid has nowhere to go.".into()) };
        let can_reach =
            |occupancy| self.board.compute_attacks(kind, from, occupancy) & to_bit(to) != 0;
        let reason = match position.promoted_kind(Action { from, to }) {
            _ if !can_reach(0) => match kind {
                Kind::Pawn => "A pawn moves one square diagonally.",
                Kind::Drone => "A drone moves one or two squares along a row or column.",
                Kind::Queen => "A queen moves along a row, a column or a diagonal.",
            },
            _ if !can_reach(position.occupancy()) => "A pyramid cannot jump over another.",
            _ if get_zone_owner(to) != position.seat => {
                "No undo: it has just crossed the canal from there, so it cannot go straight back."
            }
            Some(Kind::Queen) => "You may merge into a queen only when your zone has none.",
            Some(_) => "You may merge into a drone only when your zone has none.",
            None => "You can capture only outside your own zone.",
        };
        Some(reason.into())
    }

    fn to_setup(&self, position: &Position) -> Setup {
        let mut setup = Setup::with_turn(position.seat);
        let capture_counts = &position.capture_counts[..self.seat_count];
        if capture_counts.iter().any(|counts| *counts != [0; 3]) {
            let format_captures = |counts: &[u8; 3]| {
                let kinds = Kind::ALL.into_iter().rev();
                kinds.map(|kind| kind.code().repeat(counts[kind as usize].into())).collect()
            };
            setup.set_list_field::<String>("captured", capture_counts.iter().map(format_captures));
        }
        if let Some(crossing) = position.crossing {
            setup.set_field("crossed", self.format_cell_pair(crossing, '-'));
        }
        if let Some(remaining_move_count) = position.clock {
            setup.set_field(CLOCK_TOKEN, remaining_move_count);
        }
        setup.set_quiet_turns(position.quiet_turn_count);
        seats::write_resigned_seats(&mut setup, self.seat_count, &|seat| {
            position.has_resigned(seat)
        });
        let format_entry =
            |(cell, kind): (Cell, Kind)| (self.board.format_cell_name(cell), kind.code().into());
        setup.board = position.pieces().map(format_entry).collect();
        setup
    }

    fn position_from_setup(&self, setup: &Setup) -> Result<Position, SetupError> {
        let mut position = Position::empty();
        for (cell, kind) in setup.parse_board(|name| self.parse_cell(name), Kind::from_code)? {
            position.place_pyramid(cell, kind);
        }
        if position.occupancy() == 0 {
            return Err(SetupError::MissingPiece("pyramid"));
        }
        position.seat = setup.parse_turn(self.seat_count)?;
        let resigned_seats = seats::parse_resigned_seats(setup, self.seat_count, position.seat);
        for seat in resigned_seats
            .ok_or_else(|| setup.create_invalid_value_error(seats::RESIGNED_FIELD.key))?
        {
            position.resign(seat);
        }
        position.has_empty_zone =
            Seat::all(self.seat_count).any(|seat| position.occupancy() & get_zone_mask(seat) == 0);
        position.quiet_turn_count = setup.parse_quiet_turns()?;
        position.clock = setup
            .parse_number(CLOCK_TOKEN, self.initial_clock_moves().into())?
            .map(|remaining_move_count| remaining_move_count as u8);
        if position.clock.is_some() && !self.has_limits {
            return Err(SetupError::RuleViolation(
                "there is no clock in a game without limits".into(),
            ));
        }
        if let Some(text) = setup.field("captured") {
            self.parse_captures(text, &mut position)
                .ok_or_else(|| setup.create_invalid_value_error("captured"))?;
        }
        if let Some(text) = setup.field("crossed") {
            let crossing = self.parse_crossing(text, &position);
            position.crossing =
                Some(crossing.ok_or_else(|| setup.create_invalid_value_error("crossed"))?);
        }
        Ok(position)
    }
}

impl Martian {
    fn format_cell_pair(&self, Action { from, to }: Action, separator: char) -> String {
        format!(
            "{}{separator}{}",
            self.board.format_cell_name(from),
            self.board.format_cell_name(to)
        )
    }

    fn parse_captures(&self, text: &str, position: &mut Position) -> Option<()> {
        let list_count = text.split(',').count();
        let pyramid_count =
            text.len() + 1 - list_count + position.occupancy().count_ones() as usize;
        if list_count != self.seat_count || pyramid_count > MAX_PYRAMIDS {
            return None;
        }
        for (counts, letters) in position.capture_counts.iter_mut().zip(text.split(',')) {
            for index in 0..letters.len() {
                counts[Kind::from_code(letters.get(index..=index)?)? as usize] += 1;
            }
        }
        Some(())
    }

    /// Parses `text` as a canal crossing that the opponent in a two-seat game could just have made.
    fn parse_crossing(&self, text: &str, position: &Position) -> Option<Action> {
        let (from, to) = text.split_once(['-', 'x'])?;
        let (from, to) = (self.parse_cell(from)?, self.parse_cell(to)?);
        let occupancy = position.occupancy();
        let reverse_destinations =
            self.board.compute_attacks(position.kind_on(to)?, to, occupancy) & !occupancy;
        let has_crossed =
            get_zone_owner(to) == position.seat && get_zone_owner(from) != position.seat;
        (self.seat_count == 2 && has_crossed && reverse_destinations & to_bit(from) != 0)
            .then_some(Action { from, to })
    }
}
