//! The state behind the views: a match's signals, timers and effect handlers, the loaders of games,
//! and stored forms and progress.

pub mod autosave;
pub mod game_loader;
mod handler_store;
pub mod host_channel;
pub mod host_context;
pub mod ladder;
mod match_store;
pub mod new_game_form;
mod notices;
pub mod record_loader;
mod sounds;

pub use handler_store::HandlerStore;
pub use match_store::{MatchStore, RoomViews, Waker, set_if_changed};
