//! Moves highlighted on the board: a hint, or the better move in a review.

use xenoboard_rules::Session;
use xenoboard_rules::view::MovePreview;

use crate::tree::count_matching_moves;

pub struct Hint {
    /// The move count of the position that the hint applies to.
    pub start_move_count: usize,
    pub tokens: Vec<String>,
    /// A turn of several moves is shown one move at a time, as long as the player follows it.
    pub is_stepwise: bool,
}

impl Hint {
    /// The preview to display after `shown_move_count` moves.
    pub fn build_preview(&self, session: &Session, shown_move_count: usize) -> Option<MovePreview> {
        let played_moves = session.moves().get(self.start_move_count..shown_move_count)?;
        let matches_hint = count_matching_moves(played_moves, &self.tokens) == played_moves.len();
        let next_tokens = match self.is_stepwise {
            true => {
                self.tokens.get(played_moves.len()..=played_moves.len()).filter(|_| matches_hint)?
            }
            false => played_moves.is_empty().then_some(&self.tokens[..])?,
        };
        let mut preview = session.view().preview_moves(shown_move_count, next_tokens)?;
        let label = if self.is_stepwise { "Hint" } else { "Better" };
        preview.description = format!("{label}: {}.", preview.description);
        Some(preview)
    }
}
