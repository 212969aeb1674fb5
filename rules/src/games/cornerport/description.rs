//! Move descriptions and threat detection for Cornerport.

use super::Cornerport;
use super::position::{Action, Class, Position};
use super::squares::{bit, cells};
use crate::game::Seat;
use crate::geometry::{Cell, CellSet};
use crate::presentation::Presentation;
use crate::presentation::description::{MoveDescription, MoveLabel, PieceLabel, TurnFormatter};

impl MoveDescription for Cornerport {
    const PIECES_NOUN: &str = "ships";

    fn goal_text(&self, _: &Position, _: Option<Seat>) -> String {
        "Build a navy, and sink every enemy ship".into()
    }

    fn piece_at(&self, position: &Position, cell: Cell) -> Option<PieceLabel> {
        let ship = position.ship_on(cell)?;
        PieceLabel::from_piece(ship.class.name(), self.piece_from_code(&ship.to_code()))
    }

    fn describe_turn(
        &self,
        _: &Position,
        actions: &[Action],
        formatter: &TurnFormatter<'_>,
    ) -> String {
        match actions[0] {
            Action::Pass => format!("{} had no move, and passed", formatter.subject()),
            Action::Sail { launch: Some(class), .. } => {
                format!("{} reached port and earned a {}", formatter.piece_phrase(), class.name())
            }
            Action::Sail { .. } => formatter.describe_turn("sailed", "sank"),
        }
    }

    fn describe_move(
        &self,
        _: &Position,
        actions: &[Action],
        formatter: &TurnFormatter<'_>,
    ) -> MoveLabel {
        match actions[0] {
            Action::Sail { launch: Some(class), .. } => {
                formatter.describe_path().with_clause(&format!("launches a {}", class.name()))
            }
            _ => formatter.describe_move("sinks"),
        }
    }

    fn threatened_cells(&self, position: &Position, attacker: Seat, defender: Seat) -> CellSet {
        cells(position.compute_attacks(attacker) & position.fleets[defender]).collect()
    }

    fn first_destinations(&self, position: &Position, from: Cell, owner: Seat) -> CellSet {
        let (empty_squares, opponent_ships) =
            (position.empty_squares(), position.fleets[owner.opponent()]);
        let destinations = position
            .ship_on(from)
            .map(|ship| ship.class.compute_destinations(bit(from), empty_squares, opponent_ships));
        cells(destinations.unwrap_or(0)).collect()
    }

    fn find_fact(&self, position: &Position, name: &str) -> Option<Cell> {
        let freighter = cells(position.ships_of_class(position.seat, Class::Freighter)).next()?;
        (name == "port-ahead").then(|| position.voyage_ports(position.seat, freighter).1)
    }
}
