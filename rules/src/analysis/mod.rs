//! Engine queries about a session's position or history.

mod analyser;
#[cfg(feature = "bots")]
mod forced_win;
#[cfg(feature = "bots")]
mod key_moves;
#[cfg(feature = "bots")]
mod queries;
pub mod review;

pub use analyser::Analyser;
