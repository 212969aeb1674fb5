//! The state of a match. Other crates can read it, but can change it only through an event.

use xenoboard_rules::presentation::{Cell, Timer, Viewer};
use xenoboard_rules::view::{Intent, MoveInput, TurnRecap};
use xenoboard_rules::{Seat, Session};

use crate::clock::{GameTimer, Millis};
use crate::command::{Command, InputError, Request, RequestId, RequestKind};
use crate::drafts::DraftHistory;
use crate::event::InputMode;
use crate::game::Game;
use crate::hint::Hint;
use crate::playback::Playback;
use crate::visibility::Visibility;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Play,
    /// A script moves for chance and the other seats. The learner plays even forced moves.
    Lesson,
    /// Like `Lesson`, but forced moves are played automatically.
    Puzzle,
    /// Like `Lesson`, but the user moves for every seat and sees every secret.
    Analysis,
    /// The user steps through a record and cannot change it.
    Replay,
}

pub struct Match {
    pub(crate) game: Game,
    pub(crate) mode: Mode,
    pub(crate) input_mode: InputMode,
    /// Why local input is paused.
    pub(crate) pause_reason: Option<String>,
    /// `None` from a position change until the end of that event.
    pub(crate) turn: Option<TurnState>,
    /// The error or prompt from the last input event. The next one clears it.
    pub(crate) feedback: InputFeedback,
    pub(crate) playback: Playback,
    pub(crate) visibility: Visibility,
    pub(crate) drafts: DraftHistory,
    pub(crate) timer: GameTimer,
    pub(crate) hint: Option<Hint>,
    pub(crate) commentary: Commentary,
    pub(crate) should_show_threats: bool,
    /// A human has moved on the board since the last blunder check.
    pub(crate) needs_blunder_check: bool,
    pub(crate) outbox: Outbox,
}

/// State that is discarded when the position changes.
#[derive(Default)]
pub struct TurnState {
    /// `Some` while a human is to move.
    pub input: Option<MoveInput>,
    /// The mover's pieces that have no legal move, and the selected one among them.
    pub blocked_cells: Vec<Cell>,
    pub selected_blocked_cell: Option<Cell>,
    pub undo_target: UndoTarget,
    pub timer: Option<Timer>,
    pub is_hint_requested: bool,
    /// The move request for the seat to move failed.
    pub is_stalled: bool,
    /// What the last turn would lose. The bot pauses until the turn is undone or the warning
    /// dismissed.
    pub blunder_warning: Option<TurnRecap>,
    /// `Some` once the request for the decisive turn has completed.
    pub decisive_turn: Option<Option<DecisiveTurn>>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum UndoTarget {
    #[default]
    Unavailable,
    /// Undo rewinds to this move count.
    MoveCount(usize),
    BlockedByReveal,
}

#[derive(Default)]
pub struct InputFeedback {
    pub input_error: Option<InputError>,
    /// A chosen action and its warning, until the player confirms it.
    pub pending_confirmation: Option<(Intent, String)>,
    pub resigning_seat: Option<Seat>,
    /// The playback's board version, and the destinations of the tapped piece.
    pub move_preview: Option<(u32, Vec<Cell>)>,
}

/// Expensive to compute, so it is cached for each position at which playback stops.
#[derive(Default)]
pub struct Commentary {
    /// The playback's board version, and the seat whose threats were computed.
    pub cache_key: Option<(u32, Option<Seat>)>,
    pub recap: TurnRecap,
    pub threatened_cells: Vec<Cell>,
}

/// The turn on which a finished game was decided.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct DecisiveTurn {
    pub round_number: usize,
    pub summary: String,
    /// The move count at the end of the turn.
    pub move_count: usize,
}

#[derive(Default)]
pub struct Outbox {
    pub commands: Vec<Command>,
    pub pending_request: Option<Request>,
    pub last_request_id: RequestId,
    /// The number of active moves for which `Command::Moved` has been emitted.
    pub published_move_count: usize,
    pub is_unsaved: bool,
}

impl Outbox {
    pub fn cancel_request(&mut self) {
        self.commands.extend(self.pending_request.take().map(|_| Command::CancelRequest));
    }
}

impl Match {
    /// Nothing happens until the first event.
    pub fn new(game: Game, mode: Mode) -> Self {
        let mut playback = Playback::default();
        if mode == Mode::Replay {
            playback.set_seek_target((game.tree.depth() > 0).then_some(0));
        } else {
            playback.jump_to_step(game.session().view().step_count());
        }
        Self {
            mode,
            input_mode: if mode == Mode::Play {
                InputMode::Enabled(Vec::new())
            } else {
                InputMode::Disabled
            },
            pause_reason: None,
            turn: None,
            feedback: InputFeedback::default(),
            playback,
            visibility: Visibility::default(),
            drafts: DraftHistory::default(),
            timer: GameTimer::default(),
            hint: None,
            commentary: Commentary::default(),
            should_show_threats: false,
            needs_blunder_check: false,
            outbox: Outbox {
                published_move_count: game.tree.depth(),
                is_unsaved: true,
                ..Outbox::default()
            },
            game,
        }
    }

    /// A game by link that has no local copy. Its sender may have opened it, so if it has secrets,
    /// none is shown and nothing is saved until [`crate::Event::ConfirmHandover`].
    pub fn from_link(game: Game) -> Self {
        let mut state = Self::new(game, Mode::Play);
        if state.session().has_secrets() {
            state.visibility = Visibility::new_unclaimed();
        }
        state.replay_last_turn();
        state
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn session(&self) -> &Session {
        self.game.session()
    }

    pub fn mode(&self) -> Mode {
        self.mode
    }

    /// Whether a hint is displayed for the current turn.
    pub fn has_hint(&self) -> bool {
        self.hint.as_ref().is_some_and(|hint| hint.start_move_count == self.game.tree.depth())
    }

    pub fn input_mode(&self) -> &InputMode {
        &self.input_mode
    }

    pub fn pause_reason(&self) -> Option<&str> {
        self.pause_reason.as_deref()
    }

    /// Whether the match is waiting for the move of a bot or a remote player.
    pub fn is_move_request_pending(&self) -> bool {
        self.outbox
            .pending_request
            .is_some_and(|request| matches!(request.kind, RequestKind::Move(_)))
    }

    /// The viewer whose secrets may be shown without an explicit peek.
    pub fn viewer(&self) -> Viewer {
        if self.mode == Mode::Analysis { Viewer::All } else { self.visibility.viewer(&self.game) }
    }

    /// Why the last input event was rejected.
    pub fn input_error(&self) -> Option<&InputError> {
        self.feedback.input_error.as_ref()
    }

    /// Whether the board displays the latest position and no animation is running.
    pub fn is_settled(&self) -> bool {
        self.playback.is_at_latest(&self.game) && self.playback.wake_at().is_none()
    }

    /// The move count of the displayed position.
    pub fn shown_move_count(&self) -> usize {
        self.playback.seek_target().unwrap_or(self.game.tree.depth())
    }

    /// The time at which the next tick is needed.
    pub fn wake_at(&self) -> Option<Millis> {
        self.playback.wake_at().into_iter().chain(self.timer.wake_at()).min()
    }

    /// Request ids continue to increase, so a late response for the previous game is ignored.
    pub(crate) fn replace_game(&mut self, game: Game) {
        self.outbox.cancel_request();
        let mut previous_state = std::mem::replace(self, Self::new(game, self.mode));
        previous_state.playback.jump_to_step(self.playback.step());
        previous_state.playback.clear_announcements();
        (self.playback, self.should_show_threats) =
            (previous_state.playback, previous_state.should_show_threats);
        (self.outbox.commands, self.outbox.last_request_id) =
            (previous_state.outbox.commands, previous_state.outbox.last_request_id);
    }

    /// Discards all state and requests that belong to the previous position.
    pub(crate) fn handle_position_change(&mut self) {
        self.turn = None;
        (self.feedback.input_error, self.feedback.pending_confirmation) = (None, None);
        self.visibility.reset();
        self.outbox.cancel_request();
        self.outbox.published_move_count =
            self.outbox.published_move_count.min(self.game.tree.depth());
        self.outbox.is_unsaved = true;
    }

    /// Rewinds the game and the playback.
    pub(crate) fn rewind_to(&mut self, move_count: usize) {
        self.game.tree.rewind_to(move_count);
        self.hint.take_if(|hint| hint.start_move_count > move_count);
        self.needs_blunder_check = false;
        self.playback.jump_to_step(self.session().view().step_count());
        self.handle_position_change();
    }

    /// The index of the first move of the last turn within the first `move_count` moves.
    pub(crate) fn find_last_turn_start(&self, move_count: usize) -> usize {
        let played_moves = &self.session().moves()[..move_count];
        let mover = played_moves.iter().rev().find_map(|played_move| played_move.seat());
        let previous_turn_end = played_moves
            .iter()
            .rposition(|played_move| played_move.seat().is_some() && played_move.seat() != mover);
        previous_turn_end.map_or(0, |index| index + 1)
    }

    pub(crate) fn replay_last_turn(&mut self) {
        let first_index = self.find_last_turn_start(self.game.tree.depth());
        self.playback.jump_to_step(self.session().view().step_count_after(first_index));
        self.playback.clear_announcements();
    }

    pub(crate) fn is_input_disabled(&self) -> bool {
        !matches!(self.input_mode, InputMode::Enabled(_))
    }

    pub(crate) fn input(&self) -> Option<&MoveInput> {
        self.turn.as_ref()?.input.as_ref()
    }

    /// The seat that must confirm the handover before play continues.
    pub(crate) fn awaited_seat(&self) -> Option<Seat> {
        let is_drafting = self.input().is_some_and(|input| input.draft_scene.is_some());
        self.visibility.awaited_seat(&self.game, is_drafting && self.mode != Mode::Analysis)
    }

    /// The move input, while a human can use it.
    pub(crate) fn active_input(&self) -> Option<&MoveInput> {
        let is_active = self.awaited_seat().is_none() && self.pause_reason.is_none();
        self.input().filter(|_| is_active && self.playback.seek_target().is_none())
    }

    /// The seat that has the device and is arranging its secret setup.
    pub(crate) fn drafting_seat(&self) -> Option<Seat> {
        self.active_input()?.draft_scene.as_ref().and(self.session().turn().seat())
    }
}
