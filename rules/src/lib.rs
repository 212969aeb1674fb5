//! The rules, notation and bots of Xenoboard's games.
//!
//! Find a game in the [`catalogue`], and play it through a [`Session`]:
//!
//! ```
//! use xenoboard_rules::Session;
//!
//! let mut game = Session::new("superial", "throws=1")?;
//! game.play("a2-a3=X")?;
//! assert_eq!(game.turn().seat().map(|seat| seat.number()), Some(2));
//! # Ok::<(), xenoboard_rules::Error>(())
//! ```

// Each wasm binary omits a feature, and the linker drops the code that only that feature calls.
#![cfg_attr(not(all(feature = "bots", feature = "count", feature = "view")), allow(dead_code))]

// Outside tests, a top-level module uses only the modules before it in this order:
//
//   error, hash, text, geometry, game, perft, presentation, search, common, dyn_position, games,
//   catalogue, session, record, view, analysis, puzzle
//
// A `crate::` path names the module that defines the item, never a re-export below. A later module
// extends `Session` in an `impl` block of its own, as `record` does with `Session::record`.
#[doc(hidden)]
pub mod analysis;
pub mod catalogue;
mod common;
mod dyn_position;
mod error;
mod game;
mod games;
mod geometry;
mod hash;
mod perft;
#[doc(hidden)]
pub mod presentation;
#[doc(hidden)]
pub mod puzzle;
mod record;
mod search;
mod session;
#[cfg(test)]
mod test_support;
mod text;
#[cfg(feature = "view")]
#[doc(hidden)]
pub mod view;

pub use error::Error;
pub use game::{GameInfo, OptionSpec, Outcome, Preset, Seat, Turn};
pub use record::Record;
#[cfg(feature = "training")]
#[doc(hidden)]
pub use search::training;
pub use search::{Bot, Level};
pub use session::{Move, Session};
#[doc(hidden)]
pub use {
    error::quote_input,
    game::{OptionList, Setup, SetupError, SetupField},
    record::{Export, Reader, link, tree},
};
