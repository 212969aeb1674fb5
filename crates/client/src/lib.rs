//! The logic of the site's pages, without a browser. A page injects a [`KeyValueStore`], an
//! [`Engine`] and the time.
//!
//! A module imports only from a lower layer:
//!
//! 1. `engine`, [`storage`] and [`puzzle_link`], which do not import each other.
//! 2. [`handlers`], [`analysis`] and [`playtest`], which do not import each other either.

pub mod analysis;
mod engine;
pub mod handlers;
pub mod playtest;
pub mod puzzle_link;
pub mod storage;

pub use engine::{Engine, EngineError};
pub use handlers::{BotHandler, ChanceHandler, ClockController};
pub use storage::{IncrementalLoader, KeyValueStore, LoadError, StorageError};
