//! Human input: board selections, typed moves and out-of-turn events.

use xenoboard_rules::presentation::{CANCEL_CHOICE, Cell, InputTarget, SelectionResult, Viewer};
use xenoboard_rules::view::Intent;
use xenoboard_rules::{Move, Seat, Session};

use crate::command::InputError;
use crate::event::CONFIRM_CHOICE;
use crate::player::Player;
use crate::state::{Match, Mode, TurnState};

impl Match {
    /// The turn state, while its move input is usable.
    fn active_turn_mut(&mut self) -> Option<&mut TurnState> {
        self.active_input()?;
        self.turn.as_mut()
    }

    pub(crate) fn handle_tap(
        &mut self,
        target: InputTarget,
        pending_confirmation: Option<(Intent, String)>,
    ) {
        match pending_confirmation {
            Some((intent, _)) if target == InputTarget::choice(CONFIRM_CHOICE) => {
                self.apply_intent(&intent)
            }
            _ if target == InputTarget::choice(CANCEL_CHOICE) => self.cancel_move(),
            _ => {
                target.cell().into_iter().for_each(|cell| self.preview_piece_moves(cell));
                if self.reachable_cells().is_empty() {
                    self.select_target(target, false);
                }
            }
        }
    }

    pub(crate) fn start_drag(&mut self, target: InputTarget) -> Option<()> {
        let turn = self.active_turn_mut()?;
        let input = turn.input.as_mut()?;
        turn.selected_blocked_cell = target.cell().filter(|cell| turn.blocked_cells.contains(cell));
        if input.selector.selection() != std::slice::from_ref(&target) {
            input.selector.clear();
            if input.selector.starts_sequence(&target)
                && (target.cell().is_none() || input.selected_cell() != target.cell())
            {
                input.select(target);
            }
        }
        let blocked_cell = turn.selected_blocked_cell?;
        self.report_blocked_piece(blocked_cell, None)
    }

    /// Reports why the piece on `from` has no legal move.
    fn report_blocked_piece(&mut self, from: Cell, to: Option<Cell>) -> Option<()> {
        let input = self.input()?;
        let reason =
            input.explain_illegal_move(from, to).or_else(|| input.explain_illegal_move(from, None));
        self.feedback.input_error =
            Some(reason.map_or(InputError::PieceBlocked, InputError::RuleViolation));
        Some(())
    }

    pub(crate) fn select_target(&mut self, target: InputTarget, is_drop: bool) -> Option<()> {
        let turn = self.active_turn_mut()?;
        let (input, blocked_cell) = (turn.input.as_mut()?, turn.selected_blocked_cell.take());
        let (selected_cell, is_valid_target) =
            (input.selected_cell(), input.selector.is_next(&target));
        let is_blocked = target.cell().is_some_and(|cell| turn.blocked_cells.contains(&cell));
        match (blocked_cell, target.cell()) {
            (Some(from), to) if to == Some(from) => return None,
            (Some(from), to @ Some(_)) if is_drop || !is_valid_target && !is_blocked => {
                return self.report_blocked_piece(from, to);
            }
            _ if is_blocked && !is_valid_target && !is_drop => return self.start_drag(target),
            _ => {}
        }
        // Dropping a piece on another piece does not select that one.
        let selection_result = if is_drop && !is_valid_target {
            SelectionResult::Rejected
        } else {
            input.select(target.clone())
        };
        match selection_result {
            SelectionResult::Pending => {}
            SelectionResult::Rejected
                if target.cell().is_some() && target.cell() == selected_cell => {}
            SelectionResult::Rejected => {
                self.feedback.input_error =
                    input.explain_rejection(&target).map(InputError::RuleViolation)
            }
            SelectionResult::Complete(Intent::EditDraft(_)) => {
                let (draft, seat) = (input.draft_tokens(), self.session().turn().seat()?);
                self.drafts.push(seat, self.game.set_draft(seat, draft));
                self.playback.jump_to_step(self.session().view().step_count());
                self.outbox.is_unsaved = true;
            }
            SelectionResult::Complete(intent) => match input.preview_intent(&intent).warning {
                Some(warning) => self.feedback.pending_confirmation = Some((intent, warning)),
                None => {
                    self.apply_intent(&intent);
                    self.playback.set_dropped_cell(selected_cell.filter(|_| is_drop));
                }
            },
        }
        Some(())
    }

    fn apply_intent(&mut self, intent: &Intent) {
        let (step, drafting_seat) = (self.session().view().step_count(), self.drafting_seat());
        let is_new_move = self.session().partial_token().is_empty();
        self.game.tree.apply_intent(intent);
        self.needs_blunder_check = drafting_seat.is_none();
        // The owner of a setup has already seen it on the board, so it is not animated.
        self.commit_input(
            if drafting_seat.is_some() { self.session().view().step_count() } else { step },
            is_new_move,
        );
        if let Some(seat) = drafting_seat {
            self.game.set_draft(seat, Vec::new());
        }
    }

    /// Input never waits for an animation: it interrupts playback.
    fn commit_input(&mut self, from_step: usize, is_new_move: bool) {
        self.playback.jump_to_step(from_step);
        if is_new_move {
            self.playback.clear_announcements();
        }
        self.handle_position_change();
    }

    pub(crate) fn clear_selection(&mut self) -> Option<()> {
        let turn = self.active_turn_mut()?;
        turn.selected_blocked_cell = None;
        turn.input.as_mut().map(|input| input.selector.clear())
    }

    /// Clears the selection and reverts any partial move.
    pub(crate) fn cancel_move(&mut self) {
        if self.clear_selection().is_some() && !self.session().partial_token().is_empty() {
            self.rewind_to(self.game.tree.depth());
        }
    }

    /// Plays `token` for a local human. On error, nothing changes.
    pub(crate) fn play_typed_move(&mut self, token: &str) -> Result<(), InputError> {
        if self.is_input_disabled() {
            return Err(InputError::ReadOnly(token.into()));
        }
        if self.pause_reason.is_some() {
            return Err(InputError::NotYourMove(token.into()));
        }
        let is_local_turn = self.game.mover().is_none_or(|player| player == Player::Human);
        let can_trigger_event = self.game.mover() != Some(Player::Remote);
        let human_seats: Vec<_> =
            self.game.human_seats().filter(|_| !self.visibility.is_unclaimed()).collect();
        let are_all_local = human_seats.len() == self.session().seats();
        let is_allowed = |_: &Session, played_move: &Move| match played_move.seat() {
            Some(seat) => human_seats.contains(&seat),
            // An agreed draw needs every seat's consent.
            None if played_move.is_termination() => are_all_local,
            None => can_trigger_event,
        };
        let step = self.session().view().step_count_after(self.game.tree.depth());
        match self.game.tree.play_if(token, &is_allowed) {
            Ok(true) => {
                self.needs_blunder_check = false;
                self.commit_input(step, true);
                Ok(())
            }
            Err(error) if is_local_turn => Err(InputError::IllegalMove(error)),
            _ => Err(InputError::NotYourMove(token.into())),
        }
    }

    pub(crate) fn trigger_scene_event(&mut self, token: &str) -> Result<(), InputError> {
        let scene = self
            .session()
            .view()
            .snapshot(self.session().view().step_count())
            .build_scene(Viewer::Public);
        let is_available = scene.events.iter().any(|event| event.token == token);
        if is_available && self.has_local_control() { self.play_typed_move(token) } else { Ok(()) }
    }

    /// The only local human still in the game, or else the local human who is to move.
    pub(crate) fn find_resigning_seat(&self) -> Option<Seat> {
        let can_resign = self.mode == Mode::Play && !self.visibility.is_unclaimed();
        let turn =
            Some(self.session().turn()).filter(|turn| can_resign && turn.outcome().is_none())?;
        let active_seats: Vec<_> =
            self.game.human_seats().filter(|&seat| !self.session().is_eliminated(seat)).collect();
        match active_seats[..] {
            [seat] => Some(seat),
            _ => turn.seat().filter(|mover| active_seats.contains(mover)),
        }
    }
}
