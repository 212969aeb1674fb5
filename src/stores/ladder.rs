//! A game's ladder of opponents, and the user's progress on it.

use xenoboard_client::storage::progress::{choose_next_opponent, load_beaten_levels};
use xenoboard_rules::{GameInfo, Level};

use crate::platform::storage;

pub struct Ladder {
    pub beaten_levels: Vec<Level>,
    pub next_level: Level,
}

impl Ladder {
    pub fn load(game: &GameInfo) -> Self {
        let storage = &*storage::get_local_storage();
        Self {
            beaten_levels: load_beaten_levels(storage, game),
            next_level: choose_next_opponent(storage, game),
        }
    }

    /// The status of `level`, used both as a label and by the stylesheet. It may be empty.
    pub fn get_level_status(&self, level: Level) -> &'static str {
        match level {
            _ if self.beaten_levels.contains(&level) => "beaten",
            _ if level == self.next_level => "next",
            _ => "",
        }
    }
}
