//! The effect handlers that supply a match's moves, clocks, links and teaching aids. Those that only
//! write to storage are in [`crate::storage`], and the analysis board's is in [`crate::analysis`].

mod bots;
mod chance;
mod clock;
pub mod lesson;
pub mod link;
pub mod puzzle;
pub mod review;
mod script;
pub mod tips;

pub use bots::BotHandler;
pub use chance::ChanceHandler;
pub use clock::ClockController;
pub use script::WRONG_MOVE_UNDO_DELAY_MS;
