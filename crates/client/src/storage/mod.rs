//! Persistence in a [`KeyValueStore`]: saved games, player progress and backups, with the effect
//! handlers that write them. See docs/saving.md.

mod autosave;
mod backup;
mod key_value;
mod loader;
pub mod progress;
mod repository;
mod saved_game;
pub(crate) mod tags;

pub use autosave::{AutosaveHandler, SaveListener, SaveStatus, SavedGameLoader};
pub use backup::{BackupError, RestoreSummary};
pub(crate) use key_value::set_best_effort;
pub use key_value::{KeyValueStore, StorageError};
pub(crate) use loader::MOVES_PER_BATCH;
pub use loader::{IncrementalLoader, LoadError};
pub use repository::{GameRepository, derive_id, is_valid_id};
pub use saved_game::{SavedGame, SavedGameError, SavedGameSummary};
