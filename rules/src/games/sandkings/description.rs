//! Move descriptions, threats and tip facts for Sandkings.

use super::Sandkings;
use super::position::{Action, Part, Position};
use super::squares::{cells, lowest_cell};
use super::threat_search::find_threatened_parts;
use crate::game::Seat;
use crate::geometry::{Cell, CellSet};
use crate::presentation::Presentation;
use crate::presentation::description::{
    LossKind, MoveDescription, MoveLabel, PieceLabel, TurnFormatter, TurnSummary, format_count,
    with_article,
};

impl MoveDescription for Sandkings {
    const PIECES_NOUN: &str = "parts";

    fn goal_text(&self, _: &Position, _: Option<Seat>) -> String {
        match self.player_count {
            2 => "Sting their body, or wall it into a corner",
            _ => "Be the last creature: sting each rival's body",
        }
        .into()
    }

    fn piece_at(&self, position: &Position, cell: Cell) -> Option<PieceLabel> {
        let (seat, part) = (position.owner(cell)?, position.part_at(cell));
        PieceLabel::from_piece(part.name(), self.piece_from_code(&part.code(seat)))
    }

    /// The only squares that flash are those behind a suffocating wall.
    fn annotate_summary(&self, _: &Position, _: Action, summary: &mut TurnSummary) {
        summary.affected_cells.append(&mut summary.changed_cells);
    }

    fn describe_turn(
        &self,
        _: &Position,
        actions: &[Action],
        formatter: &TurnFormatter<'_>,
    ) -> String {
        let (mover_name, captures) = (formatter.subject(), formatter.captures());
        let severed_part_count =
            captures.iter().filter(|capture| capture.loss_kind == LossKind::Destroyed).count();
        let stung_text = match captures
            .iter()
            .rfind(|capture| capture.piece.noun == Part::Body.name())
        {
            Some(body) if !formatter.summary.affected_cells.is_empty() => {
                return format!(
                    "{mover_name} walled in {}, and it suffocated",
                    formatter.format_loss(body)
                );
            }
            Some(body) => {
                return format!(
                    "{mover_name} stung {}, killing the creature",
                    formatter.format_loss(body)
                );
            }
            None if captures.len() - severed_part_count == 1 => formatter.format_loss(captures[0]),
            None => format_count(captures.len() - severed_part_count, "part"),
        };
        match actions.iter().filter(|&&action| action != Action::End).count() {
            0 => format!("{mover_name} could not step"),
            step_count if captures.is_empty() => {
                format!("{mover_name} crept {}", format_count(step_count, "step"))
            }
            _ if severed_part_count == 0 => format!("{mover_name} stung {stung_text}"),
            _ => format!("{mover_name} stung {stung_text}, cutting off {severed_part_count} more"),
        }
    }

    fn describe_move(
        &self,
        _: &Position,
        actions: &[Action],
        formatter: &TurnFormatter<'_>,
    ) -> MoveLabel {
        match formatter.captures()[..] {
            _ if actions == [Action::End] => MoveLabel::from_text("Ended the turn"),
            [] => formatter.describe_path(),
            _ if !formatter.summary.changed_cells.is_empty() => {
                formatter.describe_path().with_clause("suffocates")
            }
            [capture] => formatter
                .describe_path()
                .with_clause(&format!("stings {}", with_article(&capture.piece.noun))),
            ref captures => {
                formatter.describe_path().with_clause(&format!("stings off {}", captures.len()))
            }
        }
    }

    fn threatened_cells(&self, position: &Position, attacker: Seat, defender: Seat) -> CellSet {
        cells(find_threatened_parts(self, &self.with_seat_to_move(position, attacker), defender))
            .collect()
    }

    fn first_destinations(&self, position: &Position, from: Cell, owner: Seat) -> CellSet {
        cells(self.compute_destinations(&self.with_seat_to_move(position, owner), from)).collect()
    }

    fn find_fact(&self, position: &Position, name: &str) -> Option<Cell> {
        let squares = match name {
            "guarded" => {
                self.find_all_guarded_squares(position) & !position.creatures[position.seat]
            }
            "powered" if self.is_powered(position, position.seat) => {
                position.stinger(position.seat)
            }
            _ => 0,
        };
        (squares != 0).then(|| lowest_cell(squares))
    }
}

impl Sandkings {
    fn with_seat_to_move(&self, position: &Position, seat: Seat) -> Position {
        let mut start_position = position.clone();
        self.begin_turn(&mut start_position, seat);
        start_position
    }
}
