//! The `MoveDescription` trait, which each game implements.

use super::formatter::{MoveLabel, TurnFormatter};
use super::turn_summary::{PieceLabel, TurnSummary};
use crate::game::Seat;
use crate::geometry::{Cell, CellSet};
use crate::presentation::Presentation;

/// A game's descriptions of goals, moves and threats. No method may reveal a secret.
pub(crate) trait MoveDescription: Presentation {
    /// The plural noun for lost pieces.
    const PIECES_NOUN: &str = "pieces";
    /// What the move list shows for a move that is hidden from the viewer.
    const SECRET_MOVE_TEXT: &str = "Secret move";

    /// How this side wins with these options, in at most 46 characters.
    fn goal_text(&self, position: &Self::Position, seat: Option<Seat>) -> String;

    /// The label of the piece on `cell`.
    fn piece_at(&self, position: &Self::Position, cell: Cell) -> Option<PieceLabel>;

    /// Adds the marks that an action's effects omit, such as the bend in a hop.
    fn annotate_summary(
        &self,
        _position: &Self::Position,
        _action: Self::Action,
        _summary: &mut TurnSummary,
    ) {
    }

    /// Describes a turn, or a partial turn, in one line that names the rule. `position` is where it
    /// began.
    fn describe_turn(
        &self,
        position: &Self::Position,
        actions: &[Self::Action],
        formatter: &TurnFormatter<'_>,
    ) -> String;

    /// One move, as the move list shows it.
    fn describe_move(
        &self,
        position: &Self::Position,
        actions: &[Self::Action],
        formatter: &TurnFormatter<'_>,
    ) -> MoveLabel;

    /// The cells of the pieces that `attacker` could capture from `defender`, if its turn began
    /// now. Other seats' pieces may be included. It runs on the main thread, so its work must be
    /// bounded.
    fn threatened_cells(
        &self,
        position: &Self::Position,
        attacker: Seat,
        defender: Seat,
    ) -> CellSet;

    /// The destinations of the first segment of a piece's move, if its owner's turn began now.
    fn first_destinations(&self, position: &Self::Position, from: Cell, owner: Seat) -> CellSet;

    /// The position without what is hidden from the seat, so that playing on from it reveals
    /// nothing.
    fn redact_for(&self, position: &Self::Position, _seat: Seat) -> Self::Position {
        position.clone()
    }

    /// For a tip's condition `fact NAME`: a cell of which that is true, for the seat to move.
    fn find_fact(&self, _position: &Self::Position, _name: &str) -> Option<Cell> {
        None
    }
}
