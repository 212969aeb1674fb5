//! Turn handling: forced moves, requests to handlers, and validation of their responses.

use xenoboard_rules::presentation::Viewer;
use xenoboard_rules::view::MoveInput;
use xenoboard_rules::{Move, Session, Turn};

use crate::clock::Millis;
use crate::command::{Command, InputError, Request, RequestId, RequestKind};
use crate::hint::Hint;
use crate::player::Player;
use crate::state::{Match, Mode, TurnState};

/// Bounds a sequence of forced passes in a game without a move limit.
const MAX_FORCED_MOVES: usize = 200;

impl Match {
    /// Plays all forced moves, and then creates the state of the new turn.
    pub(crate) fn begin_turn(&mut self) {
        let mut input = self.create_move_input();
        for _ in 0..MAX_FORCED_MOVES {
            let can_auto_play = |input: &&MoveInput| {
                !matches!(self.mode, Mode::Lesson | Mode::Analysis) || input.is_mid_move()
            };
            let forced_intent =
                input.as_ref().filter(can_auto_play).and_then(MoveInput::automatic_intent);
            let Some(forced_intent) = forced_intent else { break };
            self.game.tree.apply_intent(forced_intent);
            self.handle_position_change();
            input = self.create_move_input();
        }
        let session = self.session();
        self.turn = Some(TurnState {
            blocked_cells: input.as_ref().map(MoveInput::find_blocked_cells).unwrap_or_default(),
            undo_target: self.find_undo_target(),
            timer: session
                .view()
                .snapshot(session.view().step_count())
                .build_scene(Viewer::Public)
                .timer,
            input,
            ..TurnState::default()
        });
    }

    fn create_move_input(&self) -> Option<MoveInput> {
        let is_active = !self.is_input_disabled() && !self.visibility.is_unclaimed();
        let seat = self.session().turn().seat().filter(|_| is_active)?;
        let mut input = (self.game.player(seat) == Player::Human)
            .then(|| self.session().view().move_input())??;
        input.resume_draft(self.game.draft(seat));
        Some(input)
    }

    /// A bot's move is requested when the last move starts to animate, which paces a game between
    /// bots.
    fn select_request_kind(&self) -> Option<RequestKind> {
        let is_active = self.mode == Mode::Play && self.pause_reason.is_none();
        let turn = self.turn.as_ref().filter(|turn| is_active && !turn.is_stalled)?;
        match self.session().turn() {
            Turn::Over(outcome) => (turn.decisive_turn.is_none()
                && outcome.winners().next().is_some())
            .then_some(RequestKind::DecisiveTurn),
            Turn::Chance => Some(RequestKind::Chance),
            Turn::Seat(seat) => match self.game.player(seat) {
                Player::Human => turn.is_hint_requested.then_some(RequestKind::Hint),
                Player::Bot(_)
                    if self.has_blunder_warning() || !self.playback.is_at_latest(&self.game) =>
                {
                    None
                }
                Player::Bot(_) => self.pending_blunder_check().or(Some(RequestKind::Move(seat))),
                Player::Remote => Some(RequestKind::Move(seat)),
            },
        }
    }

    pub(crate) fn update_request(&mut self) {
        let (kind, outbox) = (self.select_request_kind(), &mut self.outbox);
        if outbox.pending_request.map(|request| request.kind) != kind {
            outbox.cancel_request();
            outbox.last_request_id.0 += 1;
            outbox.pending_request = kind.map(|kind| Request { id: outbox.last_request_id, kind });
            outbox.commands.extend(outbox.pending_request.map(Command::SendRequest));
        }
    }

    /// Empty `moves` means that the request failed.
    pub(crate) fn handle_response(&mut self, request_id: RequestId, moves: Vec<String>) {
        let Some(request) = self.outbox.pending_request.take_if(|request| request.id == request_id)
        else {
            return;
        };
        match request.kind {
            RequestKind::Hint => {
                self.turn.iter_mut().for_each(|turn| turn.is_hint_requested = false);
                self.feedback.input_error = moves.is_empty().then_some(InputError::HintFailed);
                self.show_hint(moves);
            }
            RequestKind::BlunderCheck { .. } => self.handle_blunder_check(&moves),
            RequestKind::DecisiveTurn => self.handle_decisive_turn(None),
            RequestKind::Chance | RequestKind::Move(_) => self.play_response(&moves),
        }
    }

    fn play_response(&mut self, moves: &[String]) {
        let (requested_turn, previous_depth) = (self.session().turn(), self.game.tree.depth());
        let is_requested_mover = |session: &Session, played_move: &Move| match requested_turn {
            Turn::Seat(seat) => played_move.seat() == Some(seat),
            _ => session.view().is_chance(session.moves().len() - 1),
        };
        for token in moves {
            // The turn can end early, for example by repetition. The remaining moves are then
            // discarded.
            if self.session().turn() != requested_turn
                || self.game.tree.play_if(token, &is_requested_mover) != Ok(true)
            {
                break;
            }
        }
        if self.game.tree.depth() > previous_depth {
            self.handle_position_change();
        } else if let Some(turn) = &mut self.turn {
            turn.is_stalled = true;
        }
    }

    pub(crate) fn show_hint(&mut self, tokens: Vec<String>) {
        self.hint =
            Some(Hint { start_move_count: self.game.tree.depth(), tokens, is_stepwise: true });
        self.playback.clear_announcements();
    }

    /// Hints are disabled against a remote player, who could not see that one was requested.
    pub(crate) fn can_hint(&self) -> bool {
        let is_moving = self.active_input().is_some_and(|input| input.draft_scene.is_none());
        self.mode == Mode::Play && is_moving && !self.game.has_remote()
    }

    /// Whether this device may play an out-of-turn event now. While a remote player is to move,
    /// such an event would conflict with that player's move.
    pub(crate) fn has_local_control(&self) -> bool {
        self.mode == Mode::Play
            && !self.game.is_online
            && !self.visibility.is_unclaimed()
            && self.playback.seek_target().is_none()
            && self.game.mover().is_some_and(|player| player != Player::Remote)
    }

    /// Adds the elapsed time, and plays the timer's token once it has expired.
    pub(crate) fn advance_timer(&mut self, now: Millis) {
        let elapsed_seconds = self.timer.take_elapsed_seconds(now);
        self.game.seconds_played += elapsed_seconds;
        self.outbox.is_unsaved |= elapsed_seconds > 0;
        let timer = self.turn.as_ref().and_then(|turn| turn.timer);
        let expired_timer = timer.filter(|timer| self.game.seconds_played >= timer.seconds);
        if let Some(timer) = expired_timer
            .filter(|_| elapsed_seconds > 0 && self.session().partial_token().is_empty())
            && self.game.tree.play(timer.token).is_ok()
        {
            self.handle_position_change();
        }
    }

    pub(crate) fn sync_timer(&mut self, now: Millis) {
        let has_timer = self.turn.as_ref().is_some_and(|turn| turn.timer.is_some());
        self.timer.set_running(has_timer && self.has_local_control(), now);
    }

    /// Emits commands for the moves not yet published. `should_publish_result` is false for a redo.
    pub(crate) fn publish_moves(&mut self, should_publish_result: bool) {
        let (session, outbox) = (self.game.session(), &mut self.outbox);
        let first_index =
            std::mem::replace(&mut outbox.published_move_count, session.moves().len());
        for (index, played_move) in session.moves().iter().enumerate().skip(first_index) {
            let token = (!session.view().is_hidden(index, Viewer::Public))
                .then(|| played_move.token().into());
            outbox.commands.extend(played_move.seat().map(|seat| Command::Moved { seat, token }));
        }
        let has_ended = should_publish_result
            && first_index < session.moves().len()
            && self.mode != Mode::Lesson;
        outbox.commands.extend(session.outcome().filter(|_| has_ended).map(Command::GameEnded));
    }
}
