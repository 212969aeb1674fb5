//! Series of games between bots, with the seats rotated, and their statistics.

mod bout;
#[cfg(feature = "play")]
mod greedy;
#[cfg(feature = "play")]
mod player;
mod report;
#[cfg(feature = "play")]
mod series;
mod statistics;

pub use bout::Bout;
#[doc(hidden)]
pub use bout::{GameSeeds, MAX_GAME_MOVES};
pub use report::Report;
pub use statistics::Share;
#[cfg(feature = "play")]
pub use {greedy::Greedy, player::Player, player::Strategy, series::Series};

/// Returns the calling thread's time in milliseconds, from any origin.
pub type Clock = fn() -> f64;
