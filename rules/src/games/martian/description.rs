//! Move descriptions and threat detection for Martian Chess.

use super::Martian;
use super::position::{Action, Bitboard, Position, for_each_cell, get_zone_mask, get_zone_owner};
use crate::game::Seat;
use crate::geometry::{Cell, CellSet};
use crate::presentation::Presentation;
use crate::presentation::description::{
    MoveDescription, MoveLabel, PieceLabel, TurnFormatter, TurnSummary, choose_fitting_text,
    with_article,
};

impl MoveDescription for Martian {
    fn goal_text(&self, _: &Position, _: Option<Seat>) -> String {
        "Have the most points when a zone runs empty".into()
    }

    fn piece_at(&self, position: &Position, cell: Cell) -> Option<PieceLabel> {
        let piece = self.piece_from_code(position.kind_on(cell)?.code())?;
        Some(PieceLabel { noun: piece.name.to_ascii_lowercase(), figure: piece.figure })
    }

    fn annotate_summary(
        &self,
        position: &Position,
        Action { from, to }: Action,
        summary: &mut TurnSummary,
    ) {
        if from != to && !self.board.is_rectangle() {
            summary.set_waypoints(self.board.find_path(from, to, position.occupancy()));
        }
    }

    fn describe_turn(
        &self,
        position: &Position,
        actions: &[Action],
        formatter: &TurnFormatter<'_>,
    ) -> String {
        let Some(&action) = actions.iter().find(|&&action| action != Action::CALL_CLOCK) else {
            return format!("{} called the clock", formatter.subject());
        };
        let (piece_phrase, new_owner_text) =
            (formatter.piece_phrase(), formatter.possessive_pronoun(get_zone_owner(action.to)));
        let description = match (
            position.captured_kind(action),
            &formatter.captures()[..],
            &formatter.summary.new_noun,
        ) {
            (Some(captured_kind), [captured_piece], _) => {
                let description = format!(
                    "{piece_phrase} took {} for {}",
                    with_article(&captured_piece.piece.noun),
                    captured_kind.points()
                );
                choose_fitting_text(
                    format!("{description}, and is now {new_owner_text}"),
                    description,
                )
            }
            (.., Some(merged_noun)) => {
                format!("{} merged two pyramids into a {merged_noun}", formatter.subject())
            }
            _ if get_zone_owner(action.to) != formatter.mover => {
                format!("{piece_phrase} crossed a canal: it is {new_owner_text}")
            }
            _ => formatter.describe_turn("moved", "took"),
        };
        match actions.len() {
            1 => description,
            _ if formatter.summary.losses.is_empty() => {
                format!("{} called the clock, and moved", formatter.subject())
            }
            _ => description,
        }
    }

    fn describe_move(
        &self,
        position: &Position,
        actions: &[Action],
        formatter: &TurnFormatter<'_>,
    ) -> MoveLabel {
        match actions[0] {
            Action::CALL_CLOCK => MoveLabel::from_text("Called the clock"),
            action
                if position.captured_kind(action).is_none()
                    && get_zone_owner(action.to) != position.seat =>
            {
                formatter.describe_path().with_clause("changes hands")
            }
            _ => formatter.describe_move("takes"),
        }
    }

    fn threatened_cells(&self, position: &Position, attacker: Seat, defender: Seat) -> CellSet {
        let mut destinations = 0;
        self.visit_destinations(&create_turn_start_position(position, attacker), |_, cells| {
            destinations |= cells
        });
        to_cell_set(destinations & position.occupancy() & get_zone_mask(defender))
    }

    fn first_destinations(&self, position: &Position, from: Cell, owner: Seat) -> CellSet {
        let mut destinations = 0;
        self.visit_destinations(&create_turn_start_position(position, owner), |cell, cells| {
            destinations |= if cell == from { cells } else { 0 };
        });
        to_cell_set(destinations)
    }

    fn find_fact(&self, position: &Position, name: &str) -> Option<Cell> {
        match name {
            "no-way-back" => position.crossing.map(|crossing| crossing.to),
            "last-few" => {
                let mut pieces = position.pieces().map(|(cell, _)| cell);
                pieces.find(|&cell| position.count_pieces_in_zone(get_zone_owner(cell)) <= 3)
            }
            _ => None,
        }
    }
}

fn create_turn_start_position(position: &Position, seat: Seat) -> Position {
    let crossing = position.crossing.filter(|_| seat == position.seat);
    let mut turn_position = position.clone();
    (turn_position.seat, turn_position.crossing) = (seat, crossing);
    turn_position
}

fn to_cell_set(cells: Bitboard) -> CellSet {
    let mut cell_set = CellSet::EMPTY;
    for_each_cell(cells, |cell| _ = cell_set.insert(cell));
    cell_set
}
