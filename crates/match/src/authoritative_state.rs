//! Applies authoritative state from the clock controller or an online room.

use crate::command::InputError;
use crate::event::AuthoritativeState;
use crate::state::{Match, Mode};
use crate::time_control::Clocks;

impl Match {
    /// The seat to move loses if it has no time left.
    pub(crate) fn set_clocks(&mut self, clocks: Clocks) {
        let mover = self.session().turn().seat().filter(|_| self.mode == Mode::Play);
        if mover.is_some_and(|seat| clocks.remaining_ms(seat) == 0) {
            // Removes any partial move from the board.
            self.rewind_to(self.game.tree.depth());
            self.feedback.input_error =
                self.game.tree.play("timeout").err().map(InputError::IllegalMove);
        }
        (self.game.clocks, self.outbox.is_unsaved) = (Some(clocks), true);
    }

    /// New moves are animated, and a partial move is preserved if the position is unchanged.
    pub(crate) fn apply_authoritative_state(
        &mut self,
        AuthoritativeState { mut game, pause_reason }: AuthoritativeState,
    ) {
        let (common_length, depth) =
            (self.game.tree.compute_common_prefix_length(&game.tree), self.game.tree.depth());
        if game.id != self.game.id {
            self.replace_game(game);
            self.playback.jump_to_step(self.session().view().step_count());
            let seat_name =
                self.game.sole_human().map(|seat| self.game.seat_names().swap_remove(seat.index()));
            let seat_sentence =
                seat_name.map(|name| format!(" You are {name}.")).unwrap_or_default();
            self.playback.show_message(format!("A new game has begun.{seat_sentence}"));
        } else {
            let is_unchanged = (common_length, &game.players)
                == (depth.max(game.tree.depth()), &self.game.players);
            if common_length < depth || !is_unchanged && !self.session().partial_token().is_empty()
            {
                self.rewind_to(common_length);
            }
            if common_length < depth
                && common_length == game.tree.depth()
                && !self.session().has_secrets()
            {
                self.playback.show_message("The move was taken back.".into());
            }
            std::mem::swap(&mut self.game, &mut game);
            if self.game.drafts.iter().all(Vec::is_empty) {
                self.game.drafts = game.drafts;
            }
            if !is_unchanged {
                self.handle_position_change();
            } else if !game.tree.session().partial_token().is_empty() {
                self.game.tree = game.tree;
            }
        }
        self.pause_reason = pause_reason;
    }
}
