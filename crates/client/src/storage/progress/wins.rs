//! The bot levels that have been beaten in each game.

use xenoboard_rules::{GameInfo, Level};

use super::{keys, name_set};
use crate::storage::key_value::{KeyValueStore, set_best_effort};

/// Weakest first.
pub fn load_beaten_levels(storage: &dyn KeyValueStore, game: &GameInfo) -> Vec<Level> {
    let stored_value = storage.get(&keys::format_key(keys::WINS, game)).unwrap_or_default();
    Level::ladder()
        .filter(|level| stored_value.split(' ').any(|name| name == level.to_string()))
        .collect()
}

/// The level above the highest beaten one, capped at the strongest.
pub fn choose_next_opponent(storage: &dyn KeyValueStore, game: &GameInfo) -> Level {
    let level_index = load_beaten_levels(storage, game)
        .last()
        .map_or(0, |highest_level| highest_level.index() + 1);
    Level::from_index(level_index).unwrap_or(Level::STRONGEST)
}

pub(super) fn record_win(storage: &dyn KeyValueStore, game: &GameInfo, level: Level) {
    let key = keys::format_key(keys::WINS, game);
    let stored_value = storage.get(&key).unwrap_or_default();
    set_best_effort(storage, &key, &merge_values(&stored_value, &level.to_string()));
}

/// Preserves levels that exist only in another release.
pub(super) fn merge_values(stored_value: &str, incoming_value: &str) -> String {
    name_set::merge_sets(stored_value, incoming_value, |name| {
        matches!(name.as_bytes(), [b'1'..=b'9'] | [b'1'..=b'9', b'.', b'1'..=b'9'])
    })
}
