//! Player progress: lesson steps, puzzles, beaten bots, streak days and seen tips. Every value is
//! merged with the stored one as a grow-only set, so tabs and backups can be merged in any order.
//! See docs/saving.md.

mod achievements;
mod days;
pub(crate) mod keys;
mod name_set;
mod steps;
pub(crate) mod transfer;
mod wins;

pub use achievements::AchievementHandler;
pub use days::{Streak, compute_streak};
pub use steps::ProgressStore;
pub use wins::{choose_next_opponent, load_beaten_levels};
