//! The type-erased form of `MoveDescription`, in which an action is its index.

use std::rc::Rc;

use super::formatter::{MoveLabel, TurnFormatter};
use super::traits::MoveDescription;
use super::turn_summary::{PieceLabel, PieceLookup, TurnSummary};
use crate::game::{CachedPosition, EffectSink, Seat};
use crate::geometry::{Cell, CellSet};

/// [`MoveDescription`] with the game's types erased. A `sequence` is consecutive actions from this
/// position.
pub(crate) trait DynDescription {
    fn pieces_noun(&self) -> &'static str;
    fn secret_move_text(&self) -> &'static str;
    fn goal_text(&self, seat: Option<Seat>) -> String;
    /// A turn's summary, with its marks, and its description. The formatter's own summary is
    /// ignored.
    fn describe_turn(
        &self,
        sequence: &[usize],
        formatter: &TurnFormatter<'_>,
    ) -> (TurnSummary, String);
    fn describe_move(&self, sequence: &[usize], formatter: &TurnFormatter<'_>) -> MoveLabel;
    fn threatened_cells(&self, attacker: Seat, defender: Seat) -> CellSet;
    fn first_destinations(&self, from: Cell, owner: Seat) -> CellSet;
    fn find_fact(&self, name: &str) -> Option<Cell>;
}

impl<G: MoveDescription> PieceLookup for CachedPosition<G> {
    fn label_at(&self, cell: Cell) -> Option<PieceLabel> {
        self.game.piece_at(&self.position, cell)
    }

    fn seat_at(&self, cell: Cell) -> Option<Seat> {
        self.game.owner_at(&self.position, cell)
    }
}

impl<G: MoveDescription> CachedPosition<G> {
    /// Marks are public, so they omit secret actions.
    fn summarise_sequence(
        &self,
        sequence: &[usize],
        with_marks: bool,
    ) -> (TurnSummary, Vec<G::Action>) {
        let (mut summary, mut actions, mut current_position) =
            (TurnSummary::default(), Vec::new(), None);
        for &action_index in sequence {
            let (game, previous_position) =
                (&*self.game, current_position.as_ref().unwrap_or(self));
            let (action, mut effects) =
                (previous_position.action_at(action_index), EffectSink::recording());
            let mut next_position =
                Self::new(Rc::clone(&self.game), previous_position.position.clone());
            game.apply_action(&mut next_position.position, action, &mut effects);
            if !with_marks || game.secret_owner(&previous_position.position, action).is_none() {
                let mover = game.turn(&previous_position.position).seat();
                summary.add_action(&effects.into_vec(), mover, [previous_position, &next_position]);
            }
            if with_marks {
                game.annotate_summary(&previous_position.position, action, &mut summary);
            }
            actions.push(action);
            current_position = Some(next_position);
        }
        (summary, actions)
    }
}

impl<G: MoveDescription> DynDescription for CachedPosition<G> {
    fn pieces_noun(&self) -> &'static str {
        G::PIECES_NOUN
    }

    fn secret_move_text(&self) -> &'static str {
        G::SECRET_MOVE_TEXT
    }

    fn goal_text(&self, seat: Option<Seat>) -> String {
        self.game.goal_text(&self.position, seat)
    }

    fn describe_turn(
        &self,
        sequence: &[usize],
        formatter: &TurnFormatter<'_>,
    ) -> (TurnSummary, String) {
        let (summary, actions) = self.summarise_sequence(sequence, true);
        let description = self.game.describe_turn(
            &self.position,
            &actions,
            &TurnFormatter { summary: &summary, ..*formatter },
        );
        (summary, description)
    }

    fn describe_move(&self, sequence: &[usize], formatter: &TurnFormatter<'_>) -> MoveLabel {
        let (summary, actions) = self.summarise_sequence(sequence, false);
        self.game.describe_move(
            &self.position,
            &actions,
            &TurnFormatter { summary: &summary, ..*formatter },
        )
    }

    fn threatened_cells(&self, attacker: Seat, defender: Seat) -> CellSet {
        self.game.threatened_cells(&self.position, attacker, defender)
    }

    fn first_destinations(&self, from: Cell, owner: Seat) -> CellSet {
        self.game.first_destinations(&self.position, from, owner)
    }

    fn find_fact(&self, name: &str) -> Option<Cell> {
        self.game.find_fact(&self.position, name)
    }
}
