use super::Session;
use crate::game::EffectSink;

#[doc(hidden)]
impl Session {
    /// The token of the partial move so far.
    pub fn partial_token(&self) -> &str {
        &self.partial_token
    }

    /// Replays a partial move from `text`, a value of [`Session::partial_token`]. Best effort:
    /// it stops at the first action that does not match, since a partial move is uncommitted input
    /// that the player can enter again, and must not make a saved game unreadable.
    pub fn resume_partial_move(&mut self, mut text: &str) {
        while !text.is_empty() && self.outcome().is_none() {
            let position = self.current_position().clone();
            let is_partial = |&action: &usize| {
                position.apply_action(action, &mut EffectSink::disabled()).is_mid_move()
            };
            let matches =
                (0..position.legal_action_count()).filter(is_partial).filter_map(|action| {
                    Some((text.strip_prefix(&position.format_action(action))?, action))
                });
            // Longest match, so that a10 is not parsed as a1.
            let Some((remainder, action)) = matches.min_by_key(|(remainder, _)| remainder.len())
            else {
                return;
            };
            self.apply_action(action);
            text = remainder;
        }
    }
}
