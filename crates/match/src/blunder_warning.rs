//! In a guided game, the bot pauses after a serious blunder so that the player can undo it.

use xenoboard_rules::view::TurnRecap;

use crate::command::RequestKind;
use crate::state::Match;
use crate::visibility::has_revealed_since;

impl Match {
    /// The index of the first move of the last turn, if the guided human played it.
    fn find_guided_turn_start(&self) -> Option<usize> {
        let human_seat = self.game.sole_human().filter(|_| self.game.is_guided)?;
        let (moves, depth) = (self.session().moves(), self.game.tree.depth());
        let turn_start_index = (self.find_last_turn_start(depth)..depth)
            .find(|&index| moves[index].seat().is_some())?;
        let can_undo = !self.game.has_remote() && !has_revealed_since(&self.game, turn_start_index);
        (can_undo && moves[turn_start_index].seat() == Some(human_seat)).then_some(turn_start_index)
    }

    /// The request that must precede a bot's move. A typed move is never checked, since it may come
    /// from a script, which could not respond to the warning.
    pub(crate) fn pending_blunder_check(&self) -> Option<RequestKind> {
        self.needs_blunder_check
            .then(|| self.find_guided_turn_start())?
            .map(|from| RequestKind::BlunderCheck { from })
    }

    /// `refutation` is the opponent's best reply, and is empty if the turn was not a blunder.
    pub(crate) fn handle_blunder_check(&mut self, refutation: &[String]) {
        self.needs_blunder_check = false;
        let human_seat = self.game.sole_human().filter(|_| !refutation.is_empty());
        let blunder_warning =
            human_seat.and_then(|seat| self.session().view().describe_blunder(refutation, seat));
        if let Some(turn) = &mut self.turn {
            turn.blunder_warning = blunder_warning;
        }
    }

    pub(crate) fn has_blunder_warning(&self) -> bool {
        self.turn.as_ref().is_some_and(|turn| turn.blunder_warning.is_some())
    }

    /// The warning, while the board displays its position.
    pub(crate) fn blunder_warning(&self) -> Option<&TurnRecap> {
        self.turn.as_ref()?.blunder_warning.as_ref().filter(|_| self.is_settled())
    }

    /// The undo target while a warning is active: the start of the whole turn.
    pub(crate) fn find_blunder_turn_start(&self) -> Option<usize> {
        self.has_blunder_warning().then(|| self.find_guided_turn_start())?
    }

    pub(crate) fn dismiss_blunder_warning(&mut self) {
        self.turn.iter_mut().for_each(|turn| turn.blunder_warning = None);
    }
}
