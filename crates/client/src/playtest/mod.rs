//! Playtesting: distributes series of games between bots among engines, and summarises the results.
//! The games are the same as those of `xenoboard arena`. See docs/studio.md.

mod feature_scores;
mod game_stats;
mod scheduler;
mod series;
mod summary;

pub use scheduler::{PlaytestConfig, PlaytestConfigError, PlaytestScheduler, PlaytestTarget};
pub use series::GameSeries;
pub use summary::{IntervalBar, PlaytestSummary, SummarySection, compare_summaries};
