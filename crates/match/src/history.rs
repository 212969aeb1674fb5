//! Undo, redo and history navigation.

use xenoboard_rules::Seat;
use xenoboard_rules::presentation::Viewer;

use crate::command::InputError;
use crate::player::Player;
use crate::state::{Match, Mode, UndoTarget};
use crate::visibility::has_revealed_since;

impl Match {
    /// The last decision of a local human, unless a remote player has replied to it or it revealed
    /// a secret.
    pub(crate) fn find_undo_target(&self) -> UndoTarget {
        if self.mode != Mode::Play
            || self.game.is_online
            || self.game.human_seats().next().is_none()
        {
            return UndoTarget::Unavailable;
        }
        let move_indices = (0..self.game.tree.depth()).rev();
        let mut undoable_indices =
            move_indices.take_while(|&index| self.find_move_author(index) != Some(Player::Remote));
        let Some(mut first_index) = undoable_indices.find(|&index| self.is_decision(index)) else {
            return UndoTarget::Unavailable;
        };
        while self.continues_draft(first_index) {
            first_index -= 1;
        }
        if has_revealed_since(&self.game, first_index) {
            UndoTarget::BlockedByReveal
        } else {
            UndoTarget::MoveCount(first_index)
        }
    }

    /// The player who made move `index`. An out-of-turn event is attributed to the seat that was to
    /// move.
    fn find_move_author(&self, index: usize) -> Option<Player> {
        let session = self.session();
        let get_seat_to_move =
            || session.view().snapshot(session.view().step_count_after(index)).turn().seat();
        session.moves()[index].seat().or_else(get_seat_to_move).map(|seat| self.game.player(seat))
    }

    /// Whether a local human chose move `index`.
    fn is_decision(&self, index: usize) -> bool {
        let (session, played_move) = (self.session(), &self.session().moves()[index]);
        match played_move.seat() {
            Some(seat) => {
                self.game.player(seat) == Player::Human && session.view().is_decision(index)
            }
            None if session.view().is_chance(index) => false,
            None => {
                let previous_scene = session
                    .view()
                    .snapshot(session.view().step_count_after(index))
                    .build_scene(Viewer::Public);
                previous_scene.events.iter().any(|event| event.token == played_move.token())
            }
        }
    }

    /// The seat whose secret setup includes move `index`.
    fn find_draft_owner(&self, index: usize) -> Option<Seat> {
        let (session, seat) = (self.session(), self.session().moves().get(index)?.seat());
        let previous_position = session.view().snapshot(session.view().step_count_after(index));
        seat.filter(|_| previous_position.turn().seat() == seat && previous_position.is_drafting())
    }

    /// A secret setup is many moves but one decision.
    fn continues_draft(&self, index: usize) -> bool {
        index > 0
            && self
                .find_draft_owner(index)
                .is_some_and(|seat| self.find_draft_owner(index - 1) == Some(seat))
    }

    pub(crate) fn can_undo(&self) -> bool {
        let has_partial_move = self.active_input().is_some_and(|input| input.is_mid_move());
        has_partial_move
            || self.drafting_seat().is_some_and(|seat| self.drafts.can_undo(seat))
            || self
                .turn
                .as_ref()
                .is_some_and(|turn| matches!(turn.undo_target, UndoTarget::MoveCount(_)))
    }

    pub(crate) fn undo(&mut self) {
        if self.mode != Mode::Play {
            return;
        }
        if !self.session().partial_token().is_empty() {
            return self.rewind_to(self.game.tree.depth());
        }
        if let Some(seat) = self.drafting_seat()
            && let Some(draft) = self.drafts.undo(seat, self.game.draft(seat))
        {
            return self.restore_draft(seat, draft);
        }
        let default_target = self.turn.as_ref().map(|turn| turn.undo_target);
        match self.find_blunder_turn_start().map(UndoTarget::MoveCount).or(default_target) {
            Some(UndoTarget::MoveCount(first_index)) => self.undo_to(first_index),
            Some(UndoTarget::BlockedByReveal) => {
                self.feedback.input_error = Some(InputError::SecretsRevealed)
            }
            _ => {}
        }
    }

    fn undo_to(&mut self, first_index: usize) {
        let (session, end_index) = (self.session(), self.game.tree.depth());
        let is_assisted = (first_index..end_index).any(|index| session.view().is_chance(index));
        if let Some(seat) = self.find_draft_owner(first_index) {
            let draft_indices = (first_index..end_index)
                .take_while(|&index| self.find_draft_owner(index) == Some(seat));
            let draft = draft_indices.map(|index| session.moves()[index].token().into()).collect();
            self.game.set_draft(seat, draft);
        }
        self.game.is_assisted |= is_assisted;
        self.rewind_to(first_index);
        self.playback.show_message("The last move is taken back.".into());
    }

    /// No new handover is needed, since the position has not changed.
    fn restore_draft(&mut self, seat: Seat, draft: Vec<String>) {
        self.game.set_draft(seat, draft);
        self.playback.jump_to_step(self.session().view().step_count());
        (self.turn, self.outbox.is_unsaved) = (None, true);
    }

    pub(crate) fn can_redo(&self) -> bool {
        let has_draft = self.drafting_seat().is_some_and(|seat| self.drafts.can_redo(seat));
        self.mode == Mode::Play && (has_draft || self.game.tree.redo_token().is_some())
    }

    /// Replays undone moves, up to the next human decision.
    pub(crate) fn redo(&mut self) {
        if let Some(seat) = self.drafting_seat()
            && let Some(draft) = self.drafts.redo(seat, self.game.draft(seat))
        {
            return self.restore_draft(seat, draft);
        }
        if !self.can_redo() {
            return;
        }
        let first_index = self.game.tree.depth();
        self.rewind_to(first_index);
        self.playback.clear_announcements();
        while let Some(token) = self.game.tree.redo_token().map(String::from) {
            let index = self.game.tree.depth();
            // The undone moves of a saved game have not been validated. An illegal one is reported
            // by the redo that starts with it.
            if let Err(error) = self.game.tree.play(&token) {
                self.feedback.input_error =
                    (index == first_index).then_some(InputError::IllegalMove(error));
                break;
            }
            if index > first_index && self.is_decision(index) && !self.continues_draft(index) {
                self.game.tree.rewind_to(index);
                break;
            }
        }
        if let Some(seat) = self.find_draft_owner(first_index) {
            self.drafts.push(seat, self.game.set_draft(seat, Vec::new()));
        }
    }

    /// The game itself is unchanged, so a partial move is still there after seeking back to the
    /// end.
    pub(crate) fn seek_to(&mut self, move_count: usize) {
        let (shown_move_count, total_move_count) =
            (self.shown_move_count(), self.game.tree.depth());
        let move_count = move_count.min(total_move_count);
        if move_count != shown_move_count && matches!(self.mode, Mode::Play | Mode::Replay) {
            // A single step forward is animated.
            let start_move_count =
                if move_count == shown_move_count + 1 { shown_move_count } else { move_count };
            self.playback.jump_to_step(self.session().view().step_count_after(start_move_count));
            self.playback.set_seek_target((move_count < total_move_count).then_some(move_count));
            self.playback.clear_announcements();
        }
    }

    /// Announces the last seat's whole turn again, with the chance moves that followed.
    pub(crate) fn repeat_last_move(&mut self) {
        let (session, move_count) = (self.session(), self.shown_move_count());
        let steps = session.view().step_count_after(self.find_last_turn_start(move_count)) + 1
            ..=session.view().step_count_after(move_count);
        let mut sentences: Vec<_> = steps
            .flat_map(|step| session.view().build_transition(step, self.viewer()).announcements)
            .collect();
        // A secret setup is many moves with the same sentence.
        sentences.dedup();
        self.playback.announce(match move_count {
            0 => "Nobody has moved yet.".into(),
            _ => format!("Last move: {}", sentences.join(" ")),
        });
    }
}
