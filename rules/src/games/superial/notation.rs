//! Move notation, position setup and illegal-move reasons for Superial.

use super::Superial;
use super::position::{Action, Cube, Dice, Phase, Position};
use crate::common::cubes;
use crate::common::cubes::{Aspect, Chain};
use crate::game::{Notation, Rules, Seat, Setup, SetupError, SetupField};
use crate::geometry::Cell;

impl Notation for Superial {
    const SETUP_FIELDS: &'static [SetupField] = &[
        SetupField { key: "throws", description: "Throws left for each seat, as in 1,0" },
        SetupField { key: "quiet", description: "Turns since the last capture or throw" },
        SetupField { key: "dice", description: "rolling, if a throw has yet to land" },
        SetupField {
            key: "taken",
            description: "Captures by each seat towards the target, as in 2,0",
        },
        SetupField { key: "played", description: "Turns played in all, where they are limited" },
    ];

    fn format_action(&self, position: &Position, action: Action) -> String {
        let (grid, is_capture) = (self.grid, self.count_captures(position, action) > 0);
        match (action, position.phase) {
            (Action::Step { from, to }, _) => grid.format_move(from, to, is_capture),
            (Action::Leap { from, leap }, phase) => {
                let origin_name =
                    if phase == Phase::Choosing { grid.format_cell(from) } else { String::new() };
                origin_name + &cubes::format_leap(grid, position.aspect(from), leap, is_capture)
            }
            (Action::Stop(aspect), Phase::Moving(moving_cube))
                if position.aspect(moving_cube.cell) == aspect =>
            {
                String::new()
            }
            (Action::Stop(aspect), _) => format!("={}", aspect.code()),
            (Action::TurnInPlace(cell, aspect), _) => {
                format!("{}={}", grid.format_cell(cell), aspect.code())
            }
            (Action::Throw, _) => "throw".into(),
            (Action::Dice(Dice { file, rank, face }), _) => format!("dice:{file},{rank},{face}"),
        }
    }

    fn first_cell(&self, position: &Position, action: Action) -> Option<Cell> {
        match action {
            Action::Leap { from, .. } => (position.phase == Phase::Choosing).then_some(from),
            Action::Step { from: cell, .. } | Action::TurnInPlace(cell, _) => Some(cell),
            _ => None,
        }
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
        let cell_name = self.grid.format_cell(from);
        let Some(cube) = position.cube_at(from) else {
            return Some(format!("There is no cube on {cell_name}."));
        };
        if cube.seat != position.seat {
            return Some(format!("The cube on {cell_name} is {}'s.", self.seat_name(cube.seat)));
        }
        let mut actions = Vec::new();
        self.generate_actions(position, &mut actions);
        let matches_request = |action: &Action| match *action {
            Action::Step { from: origin, to: destination }
            | Action::Leap { from: origin, leap: cubes::Leap { to: destination, .. } } => {
                origin == from && to.is_none_or(|to| to == destination)
            }
            Action::TurnInPlace(cell, _) => cell == from && to.is_none(),
            _ => false,
        };
        let reason = match (to, position.phase) {
            _ if actions.iter().any(matches_request) => return None,
            (None, _) => cubes::BLOCKED_MESSAGE,
            (Some(to), _) if !self.terrain.is_open(to) => "That square is blocked.",
            (Some(to), _)
                if !self.terrain.wraps
                    && cube.aspect == Aspect::Slasher
                    && cubes::compute_slash_offset(self.grid, from, to)
                        != self.grid.offset_between(from, to) =>
            {
                "A slasher steps or jumps diagonally, and in this game the edges do not join."
            }
            (Some(_), Phase::Moving(moving_cube)) if !moving_cube.chain.has_started() => {
                cubes::NO_CHAIN_MESSAGE
            }
            (Some(to), phase) => {
                let chain = if let Phase::Moving(moving_cube) = phase {
                    moving_cube.chain
                } else {
                    Chain::default()
                };
                cubes::explain_illegal_move(self.grid, from, to, cube.aspect, &chain, |cell| {
                    position.is_occupied(cell)
                })
            }
        };
        Some(reason.into())
    }

    fn to_setup(&self, position: &Position) -> Setup {
        let mut setup = Setup::with_turn(position.seat);
        if self.throws_per_seat > 0 {
            setup.set_list_field("throws", &position.throws_left[..self.player_count]);
        }
        setup.set_quiet_turns(position.quiet_turns);
        if position.capture_counts.iter().any(|&capture_count| capture_count > 0) {
            setup.set_list_field("taken", &position.capture_counts[..self.player_count]);
        }
        if position.turns_played > 0 {
            setup.set_field("played", position.turns_played);
        }
        if position.phase == Phase::Throwing {
            setup.set_field("dice", "rolling");
        }
        setup.board = position
            .cubes(self.grid)
            .map(|(cell, cube)| (self.grid.format_cell(cell), cube.code()))
            .collect();
        setup
    }

    fn position_from_setup(&self, setup: &Setup) -> Result<Position, SetupError> {
        let mut position = Position::empty(self.throws_per_seat);
        for (cell, cube) in
            setup.parse_board(|name| self.parse_cell(name), |code| self.parse_cube_code(code))?
        {
            if !self.terrain.is_open(cell) {
                return Err(SetupError::RuleViolation(format!(
                    "{} is blocked",
                    self.grid.format_cell(cell)
                )));
            }
            position.replace_cube(cell, Some(cube));
        }
        for (key, max_count, counts) in [
            ("throws", self.throws_per_seat, &mut position.throws_left),
            ("taken", self.capture_target, &mut position.capture_counts),
        ] {
            let parsed_counts =
                setup.parse_numbers(key, self.player_count, max_count.into())?.unwrap_or_default();
            counts
                .iter_mut()
                .zip(parsed_counts)
                .for_each(|(count, parsed_count)| *count = parsed_count as u8);
        }
        position.turns_played =
            setup.parse_number("played", self.turn_limit.into())?.unwrap_or(0) as u16;
        position.quiet_turns = setup.parse_quiet_turns()?;
        position.seat = setup.parse_turn(self.player_count)?;
        if position.cube_counts().iter().all(|&count| count == 0) {
            return Err(SetupError::MissingPiece("cube"));
        }
        match setup.field("dice") {
            Some("rolling") if position.cube_counts()[position.seat] > 0 => {
                position.phase = Phase::Throwing
            }
            Some(_) => return Err(setup.create_invalid_value_error("dice")),
            None => self.begin_turn(&mut position),
        }
        Ok(position)
    }
}

impl Superial {
    pub(super) fn parse_cube_code(&self, code: &str) -> Option<Cube> {
        let (seat_code, aspect_code) = code.split_at_checked(1)?;
        let aspect =
            Aspect::from_code(aspect_code).filter(|aspect| self.aspects.contains(aspect))?;
        Some(Cube { seat: Seat::parse(seat_code, self.player_count)?, aspect })
    }
}

impl Cube {
    pub fn code(self) -> String {
        format!("{}{}", self.seat, self.aspect.code())
    }
}
