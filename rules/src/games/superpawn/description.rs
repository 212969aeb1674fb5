//! Move descriptions and threats for SuperPawn.

use super::board::{self, CITADELS, iter_cells};
use super::position::{Action, Phase, Position};
use super::{SuperPawn, figures};
use crate::game::Seat;
use crate::geometry::{Cell, CellSet};
use crate::presentation::description::{
    MoveDescription, MoveLabel, PieceLabel, TurnFormatter, choose_fitting_text,
};

impl MoveDescription for SuperPawn {
    const SECRET_MOVE_TEXT: &str = "Secret placement";

    fn goal_text(&self, _: &Position, seat: Option<Seat>) -> String {
        match seat {
            Some(seat) => {
                format!(
                    "Get any piece into their citadel, on {}",
                    board::format_cell(CITADELS[seat.opponent()])
                )
            }
            None => "Get any piece into the other side's citadel".into(),
        }
    }

    fn piece_at(&self, position: &Position, cell: Cell) -> Option<PieceLabel> {
        match position.unit_at(cell) {
            Some(unit) => PieceLabel::from_piece(
                &figures::format_title(unit),
                Some(figures::create_board_piece(unit)),
            ),
            None => PieceLabel::from_piece(
                "grave",
                position.has_grave(cell).then(figures::create_grave_piece),
            ),
        }
    }

    fn describe_turn(
        &self,
        position: &Position,
        actions: &[Action],
        formatter: &TurnFormatter<'_>,
    ) -> String {
        let piece_text = formatter.piece_phrase();
        match *actions {
            [Action::Move { .. }, Action::Bury(cell)] => {
                format!("{piece_text} moved a grave to {}", formatter.cell_name(cell))
            }
            [Action::Move { to, .. }] if position.has_grave(to) => {
                format!("{piece_text} dug up the grave on {}", formatter.cell_name(to))
            }
            [Action::Move { to, .. }] if CITADELS.contains(&to) => {
                format!("{piece_text} entered the citadel")
            }
            [Action::Move { to, .. }] if position.unit_at(to).is_some() => {
                let capture_text = formatter.describe_turn("moved", "took");
                let capture_text = choose_fitting_text(
                    capture_text,
                    format!("{piece_text} took on {}", formatter.cell_name(to)),
                );
                choose_fitting_text(format!("{capture_text}, leaving a grave"), capture_text)
            }
            [Action::Move { .. }] => formatter.describe_turn("moved", "took"),
            _ => format!("{} set up an army in secret", formatter.subject()),
        }
    }

    fn describe_move(
        &self,
        position: &Position,
        actions: &[Action],
        formatter: &TurnFormatter<'_>,
    ) -> MoveLabel {
        match *actions {
            [_, Action::Bury(cell)] => formatter
                .describe_path()
                .with_clause(&format!("grave to {}", formatter.cell_name(cell))),
            [Action::Move { to, .. }] if position.has_grave(to) => {
                formatter.describe_path().with_clause("digs up a grave")
            }
            _ => formatter.describe_move("takes"),
        }
    }

    fn threatened_cells(&self, position: &Position, attacker: Seat, _: Seat) -> CellSet {
        let units = position.units(attacker).filter(|_| position.phase != Phase::SettingUp);
        iter_cells(units.fold(0, |threatened_squares, (from, unit)| {
            threatened_squares | self.compute_targets(position, from, unit)
        }))
        .collect()
    }

    fn first_destinations(&self, position: &Position, from: Cell, _: Seat) -> CellSet {
        let unit = position.unit_at(from).filter(|_| position.phase != Phase::SettingUp);
        iter_cells(unit.map_or(0, |unit| self.compute_targets(position, from, unit))).collect()
    }
}
