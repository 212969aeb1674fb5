//! The events that a player or an effect handler can send to a match.

use std::ops::Range;

use xenoboard_rules::presentation::{InputTarget, Shape};
use xenoboard_rules::{Level, Seat};

use crate::command::RequestId;
use crate::game::Game;
use crate::time_control::Clocks;

/// The name of the choice that confirms a move despite its warning.
pub const CONFIRM_CHOICE: &str = "confirm";

/// An event that is invalid in the current state is ignored, so senders need no checks.
pub enum Event {
    /// Time has passed.
    Tick,

    /// A tap on a cell, an edge or a choice.
    Select(InputTarget),
    /// A drag starts on this target, replacing any selection.
    DragStart(InputTarget),
    Drop(InputTarget),
    /// Clears the selected targets. A partial move is preserved.
    ClearSelection,
    /// A move entered as text.
    TypedMove(String),
    /// Triggers one of the scene's out-of-turn events, by its token.
    SceneEvent(String),

    Undo,
    Redo,
    /// Displays the position after this many moves. Bots pause until the latest position is
    /// displayed.
    SeekTo(usize),
    SeekBy(isize),
    RequestHint,
    /// Seeks to the position after `from` moves, and marks `tokens` as the better turn.
    ShowBetterMove {
        from: usize,
        tokens: Vec<String>,
    },
    /// Shows a message in the status line.
    ShowMessage(String),
    RepeatLastMove,
    /// Enables or disables tips and blunder warnings.
    SetGuided(bool),
    ShowThreats(bool),

    /// Opens the resignation prompt.
    PromptResignation,
    Resign,
    /// Dismisses the resignation prompt or the blunder warning.
    DismissPrompt,
    /// The rematch, or the next game of a match.
    NextGame {
        id: String,
        seed: u64,
    },
    /// Restarts the game from the same seat, with every bot at `level`.
    ChallengeBot {
        id: String,
        seed: u64,
        level: Level,
    },

    /// Shows this seat's secret while held, or hides it again on `None`.
    Peek(Option<Seat>),
    /// The awaited seat confirms that it has the device.
    ConfirmHandover,

    Response {
        request_id: RequestId,
        moves: Vec<String>,
    },
    /// The move indices of the decisive turn, if there is a clear one.
    DecisiveTurn {
        request_id: RequestId,
        moves: Option<Range<usize>>,
    },
    /// The handler could not produce a response.
    RequestFailed(RequestId),
    /// Repeats the failed request.
    Retry,
    /// Another copy of this game has been found.
    MergeCopy(Box<Game>, CopySource),
    Script(ScriptAction),
    /// The current state of the players' clocks.
    SetClocks(Clocks),
    SyncState(Box<AuthoritativeState>),
}

/// The state of an online game according to its room, which overrides the local state.
pub struct AuthoritativeState {
    pub game: Game,
    /// Why local input is paused, regardless of whose turn it is.
    pub pause_reason: Option<String>,
}

pub enum CopySource {
    /// Another tab saved it. If the copies fork, the local one takes `fork_id`.
    Tab {
        fork_id: String,
    },
    Link,
}

/// Privileged actions, available only to lessons, puzzles and analysis.
pub enum ScriptAction {
    /// Replaces the match's game.
    LoadGame(Box<Game>),
    SetInputMode(InputMode),
    /// Plays for any seat, or for chance.
    Play(Vec<String>),
    RewindTo(usize),
    ShowHint(Vec<String>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum InputMode {
    /// The player cannot move.
    Disabled,
    /// The player cannot move, and these marks are drawn over the board.
    ReadOnly(Vec<Shape>),
    /// The player can move, and these marks are drawn over the board.
    Enabled(Vec<Shape>),
}
