//! The match state machine, independent of any UI or system clock.
//!
//! A [`Match`] consumes [`Event`]s and emits [`Command`]s. It alone decides whose turn it is, what
//! can be undone, who sees which secrets, and how the game ended. Anything that moves for a seat or
//! performs a side effect is an [`EffectHandler`], and a [`MatchRuntime`] runs a match with its
//! handlers.

mod authoritative_state;
mod blunder_warning;
mod board;
mod clock;
mod command;
mod commentary;
mod conflict_resolution;
mod drafts;
mod event;
mod game;
mod hint;
mod history;
mod input;
mod move_list;
mod opponent;
mod playback;
mod player;
mod reducer;
mod result_view;
mod runtime;
mod state;
mod time_control;
mod tree;
mod turn;
mod view_model;
mod visibility;

pub use board::{BoardMarks, BoardView, TargetMark};
pub use clock::Millis;
pub use command::{
    Command, InputError, Notice, Request, RequestId, RequestKind, RoomAction, Sound,
};
pub use event::{AuthoritativeState, CONFIRM_CHOICE, CopySource, Event, InputMode, ScriptAction};
pub use game::Game;
pub use move_list::{MoveList, MoveListEntry};
pub use opponent::Opponent;
pub use player::{Player, PlayerError};
pub use result_view::{NextStep, ResultView};
pub use runtime::{EffectHandler, MatchRuntime};
pub use state::{DecisiveTurn, Match, Mode};
pub use time_control::{ClockView, Clocks, TimeControl, TimeControlError};
pub use tree::{GameTree, count_matching_moves};
pub use view_model::{ControlsView, Handover, PromptView, SeatView, StatusView, ViewModel};
