//! The reducer: the only entry point that mutates a match.

use crate::clock::Millis;
use crate::command::{Command, Notice, Request, RequestKind, RoomAction};
use crate::event::{Event, InputMode, ScriptAction};
use crate::game::Game;
use crate::hint::Hint;
use crate::state::{InputFeedback, Match, Mode};

impl Match {
    pub fn apply(&mut self, event: Event, now: Millis) -> Vec<Command> {
        let is_redo = matches!(event, Event::Redo);
        self.advance_timer(now);
        self.ensure_turn();
        self.handle_event(event);
        self.ensure_turn();
        let viewer = self.viewer();
        self.playback.advance(&self.game, viewer, now, &mut self.outbox.commands);
        self.update_commentary();
        self.sync_timer(now);
        self.publish_moves(!is_redo);
        self.update_request();
        if !self.visibility.is_unclaimed() && std::mem::take(&mut self.outbox.is_unsaved) {
            self.outbox.commands.push(Command::Save);
        }
        std::mem::take(&mut self.outbox.commands)
    }

    fn ensure_turn(&mut self) {
        if self.turn.is_none() {
            self.begin_turn();
        }
    }

    fn handle_event(&mut self, event: Event) {
        match event {
            Event::Tick => {}
            Event::Peek(seat) => self.visibility.set_peeking_seat(&self.game, seat),
            Event::Response { request_id, moves } => self.handle_response(request_id, moves),
            Event::RequestFailed(request_id) => self.handle_response(request_id, Vec::new()),
            Event::DecisiveTurn { request_id, moves } => {
                if self
                    .outbox
                    .pending_request
                    .take_if(|request| {
                        *request == Request { id: request_id, kind: RequestKind::DecisiveTurn }
                    })
                    .is_some()
                {
                    self.handle_decisive_turn(moves);
                }
            }
            Event::ShowThreats(is_enabled) => self.should_show_threats = is_enabled,
            Event::MergeCopy(incoming_game, source) => self.merge_copy(*incoming_game, source),
            Event::Script(action) => self.run_script_action(action),
            Event::SetClocks(clocks) => self.set_clocks(clocks),
            Event::SyncState(authoritative_state) if self.game.is_online => {
                self.apply_authoritative_state(*authoritative_state)
            }
            input_event => {
                let feedback = std::mem::take(&mut self.feedback);
                self.handle_input(input_event, feedback);
            }
        }
    }

    /// `previous_feedback` is the state that the previous input event left pending.
    fn handle_input(&mut self, event: Event, previous_feedback: InputFeedback) {
        match event {
            Event::Select(target) => {
                self.handle_tap(target, previous_feedback.pending_confirmation)
            }
            Event::DragStart(target) => _ = self.start_drag(target),
            Event::Drop(target) => _ = self.select_target(target, true),
            Event::ClearSelection => _ = self.clear_selection(),
            Event::TypedMove(token) => {
                self.feedback.input_error = self.play_typed_move(&token).err()
            }
            Event::SceneEvent(token) => {
                self.feedback.input_error = self.trigger_scene_event(&token).err()
            }
            Event::Undo => self.undo(),
            Event::Redo => self.redo(),
            Event::SeekTo(move_count) => self.seek_to(move_count),
            Event::SeekBy(move_offset) => {
                self.seek_to(self.shown_move_count().saturating_add_signed(move_offset))
            }
            Event::RequestHint if self.can_hint() => {
                self.clear_selection();
                self.turn.iter_mut().for_each(|turn| turn.is_hint_requested = true);
                self.playback.show_message("Looking for a good move…".into());
            }
            Event::ShowBetterMove { from, tokens } => {
                self.seek_to(from);
                self.hint = Some(Hint { start_move_count: from, tokens, is_stepwise: false });
            }
            Event::ShowMessage(sentence) => self.playback.show_message(sentence),
            Event::RepeatLastMove => self.repeat_last_move(),
            Event::PromptResignation => self.feedback.resigning_seat = self.find_resigning_seat(),
            Event::Resign if self.game.is_online => {
                self.outbox.commands.extend(
                    previous_feedback
                        .resigning_seat
                        .map(|_| Command::RoomAction(RoomAction::Resign)),
                );
            }
            Event::NextGame { .. } if self.game.is_online => {
                self.outbox.commands.push(Command::RoomAction(RoomAction::Rematch));
            }
            Event::Resign => {
                let result = previous_feedback
                    .resigning_seat
                    .map(|seat| self.play_typed_move(&format!("resign:{seat}")));
                self.feedback.input_error = result.and_then(Result::err);
            }
            Event::DismissPrompt if previous_feedback.resigning_seat.is_none() => {
                self.dismiss_blunder_warning()
            }
            Event::SetGuided(is_enabled) if self.mode == Mode::Play && !self.game.is_online => {
                (self.game.is_guided, self.outbox.is_unsaved) = (is_enabled, true);
                self.dismiss_blunder_warning();
            }
            Event::NextGame { id, seed } => {
                self.start_next_game(self.game.create_next_game(id, seed))
            }
            Event::ChallengeBot { id, seed, level } => {
                self.start_next_game(self.game.create_bot_rematch(level, id, seed))
            }
            Event::ConfirmHandover if self.awaited_seat().is_some() => {
                self.visibility.confirm_handover(self.awaited_seat());
                self.turn = None;
            }
            Event::Retry => self.turn.iter_mut().for_each(|turn| turn.is_stalled = false),
            _ => {}
        }
    }

    fn start_next_game(&mut self, next_game: Option<Game>) {
        if let Some(next_game) =
            next_game.filter(|_| self.mode == Mode::Play && self.game.winners().is_some())
        {
            self.replace_game(next_game);
        }
    }

    fn run_script_action(&mut self, action: ScriptAction) {
        match action {
            _ if matches!(self.mode, Mode::Play | Mode::Replay) => {}
            ScriptAction::LoadGame(game) => self.replace_game(*game),
            ScriptAction::SetInputMode(input_mode) => {
                // The move input, with its selection, is preserved if only the marks change.
                if self.is_input_disabled() == matches!(input_mode, InputMode::Enabled(_)) {
                    self.turn = None;
                }
                self.input_mode = input_mode;
            }
            ScriptAction::Play(tokens) => {
                let error = tokens.iter().try_for_each(|token| self.game.tree.play(token)).err();
                self.outbox.commands.extend(error.map(Notice::ScriptFailed).map(Command::Notify));
                self.handle_position_change();
            }
            ScriptAction::RewindTo(move_count) => {
                self.rewind_to(move_count.min(self.game.tree.depth()));
                self.playback.clear_announcements();
            }
            ScriptAction::ShowHint(tokens) => self.show_hint(tokens),
        }
    }
}
