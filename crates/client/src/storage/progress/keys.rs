//! The storage keys of progress. Each but `DAYS` is a prefix, followed by `:` and a game id.

use xenoboard_rules::GameInfo;

pub const DAYS: &str = "days";
pub const LESSON: &str = "lesson";
pub const PUZZLES: &str = "puzzles";
pub const TIPS: &str = "tips";
pub const WINS: &str = "wins";

pub fn format_key(prefix: &str, game: &GameInfo) -> String {
    format!("{prefix}:{}", game.id)
}
