//! Move descriptions and threat detection for NeutronChess.

use super::Neutron;
use super::pieces::{Bitboard, Kind};
use super::position::{Action, Position};
use super::rules::move_piece;
use crate::common::chess::bits;
use crate::common::chess::bits::{bit, cells};
use crate::game::{EffectSink, Seat};
use crate::geometry::{Cell, CellSet};
use crate::presentation::Presentation;
use crate::presentation::description::{
    MoveDescription, MoveLabel, PieceLabel, TurnFormatter, choose_fitting_text,
};

impl MoveDescription for Neutron {
    fn goal_text(&self, _: &Position, _: Option<Seat>) -> String {
        "Mate their king, or walk yours to the far rank".into()
    }

    fn piece_at(&self, position: &Position, cell: Cell) -> Option<PieceLabel> {
        let unit = position.unit_on(cell)?;
        PieceLabel::from_piece(unit.kind.name(), self.piece_from_code(&unit.to_code()))
    }

    fn describe_turn(
        &self,
        position: &Position,
        actions: &[Action],
        formatter: &TurnFormatter<'_>,
    ) -> String {
        let (seat, piece_phrase, mut next_position) =
            (position.seat, formatter.piece_phrase(), position.clone());
        let dying_pieces = move_piece(&mut next_position, actions[0], &mut EffectSink::disabled());
        next_position.clear_squares(dying_pieces);
        let dead_pieces: Vec<_> = formatter.summary.losses_of(seat).collect();
        let exposed_pieces = next_position.find_pieces_in_contact(seat.opponent());
        let has_fled = position.find_pieces_in_contact(seat) & bit(actions[0].from) != 0;
        let description = formatter.describe_turn(if has_fled { "fled" } else { "moved" }, "took");
        let loss_text = match dead_pieces[..] {
            [] => None,
            [dead_piece] => Some(formatter.format_loss(dead_piece)),
            _ => Some(format!("{} of {}", dead_pieces.len(), formatter.possessive_pronoun(seat))),
        };
        match (loss_text, next_position.units_on(exposed_pieces).next()) {
            (Some(loss_text), _) if formatter.captures().is_empty() => {
                format!("{loss_text} stayed in contact, and died")
            }
            (Some(loss_text), _) => {
                choose_fitting_text(format!("{description}; {loss_text} died"), description)
            }
            (None, Some((_, unit))) if formatter.captures().is_empty() => {
                let exposed_text = match exposed_pieces.count_ones() {
                    1 => format!("{} {}", formatter.possessive(unit.seat), unit.kind.name()),
                    exposed_piece_count => {
                        format!(
                            "{exposed_piece_count} of {}",
                            formatter.possessive_pronoun(unit.seat)
                        )
                    }
                };
                let description = format!("{piece_phrase} exposed {exposed_text}");
                choose_fitting_text(format!("{description}: flee or die"), description)
            }
            _ => description,
        }
    }

    fn describe_move(
        &self,
        position: &Position,
        _: &[Action],
        formatter: &TurnFormatter<'_>,
    ) -> MoveLabel {
        match formatter.summary.losses_of(position.seat).count() {
            0 => formatter.describe_move("takes"),
            dead_piece_count => formatter
                .describe_move("takes")
                .with_clause(&format!("{dead_piece_count} left to die")),
        }
    }

    fn threatened_cells(&self, position: &Position, attacker: Seat, defender: Seat) -> CellSet {
        let targets = self.compute_turn_start_targets(position, attacker, position.sides[attacker]);
        cells(targets & position.sides[defender]).collect()
    }

    fn first_destinations(&self, position: &Position, from: Cell, owner: Seat) -> CellSet {
        cells(self.compute_turn_start_targets(position, owner, bit(from))).collect()
    }

    fn find_fact(&self, position: &Position, name: &str) -> Option<Cell> {
        let (constraints, king_mask) = (
            self.compute_constraints(position, position.seat),
            bit(position.king_cell(position.seat)),
        );
        bits::first_cell(match name {
            "exposed" => constraints.exposed_pieces & !king_mask,
            "exposed-king" => constraints.exposed_pieces & king_mask,
            "exposed-plutonium" => {
                constraints.exposed_pieces & position.kinds[Kind::Plutonium as usize]
            }
            "contaminated" => position.contaminated_squares[position.seat.opponent()],
            _ => 0,
        })
    }
}

impl Neutron {
    /// The destinations of `pieces`, as if the turn of `seat` began in `position`.
    fn compute_turn_start_targets(
        &self,
        position: &Position,
        seat: Seat,
        pieces: Bitboard,
    ) -> Bitboard {
        let mut constraints = self.compute_constraints(position, seat);
        // Contact never outlasts the other seat's move, so it would not force `seat` to flee.
        if seat != position.seat {
            constraints.exposed_pieces = 0;
        }
        let movable_units = position.units_on(pieces & constraints.find_movable_pieces());
        movable_units.fold(0, |union, (from, unit)| {
            union | constraints.compute_legal_targets(from, unit.kind)
        })
    }
}
