//! Move descriptions and threats for Superial.

use super::Superial;
use super::position::{Action, Cube, Position, is_black, is_home};
use crate::common::cubes;
use crate::common::cubes::{Aspect, art, description};
use crate::game::Seat;
use crate::geometry::{Cell, CellSet};
use crate::presentation::Presentation;
use crate::presentation::description::{
    MoveDescription, MoveLabel, PieceLabel, TurnFormatter, TurnSummary, format_count,
};

impl MoveDescription for Superial {
    const PIECES_NOUN: &str = "cubes";

    fn goal_text(&self, position: &Position, _: Option<Seat>) -> String {
        let remaining_round_count =
            usize::from(self.turn_limit - position.turns_played).div_ceil(self.player_count);
        let turns_text = format_count(remaining_round_count.max(1), "turn");
        match (self.capture_target, self.turn_limit) {
            // With more seats, several share each colour.
            (0, 0) => format!(
                "Turn every cube to your {}",
                if self.player_count == 2 { "colour" } else { "side" }
            ),
            (0, _) => format!("Have the most cubes in {turns_text}"),
            (capture_target, 0) => {
                format!("Be first to take {}", format_count(capture_target.into(), "cube"))
            }
            (capture_target, _) => format!("Take {capture_target} first, or lead in {turns_text}"),
        }
    }

    fn piece_at(&self, position: &Position, cell: Cell) -> Option<PieceLabel> {
        let cube = position.cube_at(cell)?;
        PieceLabel::from_piece(cube.aspect.name(), self.piece_from_code(&cube.code()))
    }

    fn annotate_summary(&self, position: &Position, action: Action, summary: &mut TurnSummary) {
        match action {
            Action::Leap { from, leap } if position.aspect(from) == Aspect::Hopper => {
                summary.set_waypoints(vec![leap.crossed_cell]);
            }
            _ => {}
        }
    }

    fn describe_turn(
        &self,
        position: &Position,
        actions: &[Action],
        formatter: &TurnFormatter<'_>,
    ) -> String {
        match *actions {
            [.., Action::Dice(dice)] => {
                let (cell, aspect) = (dice.square(self.grid), dice.aspect().name());
                let (square_name, possessive) =
                    (formatter.cell_name(cell), formatter.possessive(position.seat));
                match position.cube_at(cell) {
                    None => {
                        format!("{possessive} dice put a {} on {square_name}", dice.format_face())
                    }
                    Some(cube) if cube.aspect == dice.aspect() => {
                        format!("{possessive} dice hit {square_name}, which was already a {aspect}")
                    }
                    Some(_) => format!(
                        "{possessive} dice turned the cube on {square_name} into a {aspect}"
                    ),
                }
            }
            [Action::Step { from, .. } | Action::Leap { from, .. }, ..] => {
                let home_colour = if is_black(position.seat) { "dark" } else { "light" };
                description::describe_turn(formatter, position.aspect(from), "cube", home_colour)
            }
            [Action::Throw] => format!("{} threw the dice", formatter.subject()),
            _ => formatter.describe_turn("moved", "turned"),
        }
    }

    fn describe_move(
        &self,
        position: &Position,
        actions: &[Action],
        formatter: &TurnFormatter<'_>,
    ) -> MoveLabel {
        match *actions {
            [Action::Throw] => {
                MoveLabel::with_figure("Threw the dice", Some(art::create_face_sprite(3).into()))
            }
            [Action::Dice(dice)] => {
                let (cell, figure) =
                    (dice.square(self.grid), Some(art::create_face_sprite(dice.face).into()));
                let text = match position.is_occupied(cell) {
                    true => {
                        format!("Dice: {} is a {}", formatter.cell_name(cell), dice.aspect().name())
                    }
                    false => {
                        format!("Dice: {} on {}", dice.format_face(), formatter.cell_name(cell))
                    }
                };
                MoveLabel::with_figure(text, figure)
            }
            _ => description::describe_move(formatter),
        }
    }

    fn threatened_cells(&self, position: &Position, attacker: Seat, defender: Seat) -> CellSet {
        let (grid, mut threatened_cells) = (self.grid, CellSet::EMPTY);
        let is_occupied = |cell| position.is_occupied(cell);
        for (from, Cube { aspect, .. }) in
            position.cubes(grid).filter(|(_, cube)| cube.seat == attacker)
        {
            for jumped_cell in
                description::find_crossable_cells(&self.terrain, from, aspect, &is_occupied).iter()
            {
                if aspect == Aspect::Slasher || is_home(grid, attacker, jumped_cell) {
                    threatened_cells.insert(jumped_cell);
                }
            }
            if aspect == Aspect::Pusher && is_black(attacker) != is_black(defender) {
                cubes::for_each_step(&self.terrain, from, aspect, is_occupied, |to| {
                    for (cell, landing) in cubes::iter_pushed_cells(grid, from, to, is_occupied) {
                        if is_home(grid, attacker, landing) {
                            threatened_cells.insert(cell);
                        }
                    }
                });
            }
        }
        threatened_cells
    }

    fn first_destinations(&self, position: &Position, from: Cell, _: Seat) -> CellSet {
        let is_occupied = |cell| position.is_occupied(cell);
        description::find_first_destinations(
            &self.terrain,
            from,
            position.aspect(from),
            &is_occupied,
        )
    }
}
