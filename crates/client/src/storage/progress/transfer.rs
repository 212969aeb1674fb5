//! Exports and imports all progress as lines of a backup.

use super::{days, keys, name_set, steps, wins};
use crate::storage::key_value::{KeyValueStore, StorageError};

/// Followed by a key, a space and a value. Record parsers skip lines that start with `%`.
pub const LINE_PREFIX: &str = "% Xenoboard progress ";
/// Far above any real value. It bounds the work that a corrupt file can cause.
const MAX_LINE_BYTES: usize = 50_000;

/// Merges the valid part of the second value into the first.
type MergeFn = fn(&str, &str) -> String;

/// Only progress keys have a merge function, so a backup cannot set any other key.
fn find_merge_fn(key: &str) -> Option<MergeFn> {
    match key.split_once(':') {
        None if key == keys::DAYS => Some(days::merge_values),
        Some((_, game_id)) if !is_identifier(game_id) => None,
        Some((keys::WINS, _)) => Some(wins::merge_values),
        Some((keys::LESSON | keys::PUZZLES, _)) => Some(steps::merge_values),
        Some((keys::TIPS, _)) => Some(|stored_value, incoming_value| {
            name_set::merge_sets(stored_value, incoming_value, is_identifier)
        }),
        _ => None,
    }
}

fn is_identifier(text: &str) -> bool {
    let is_allowed = |byte: u8| byte.is_ascii_alphanumeric() || b"-_.:".contains(&byte);
    (1..=64).contains(&text.len()) && text.bytes().all(is_allowed)
}

pub fn export_progress(storage: &dyn KeyValueStore) -> String {
    let format_line = |key: &String| {
        let value = find_merge_fn(key)?("", &storage.get(key)?);
        (!value.is_empty()).then(|| format!("{LINE_PREFIX}{key} {value}\n"))
    };
    let mut keys = storage.keys();
    keys.sort();
    keys.iter().filter_map(format_line).collect()
}

/// Merges `line`, given without `LINE_PREFIX`. Returns whether it added anything.
pub fn import_line(storage: &dyn KeyValueStore, line: &str) -> Result<bool, StorageError> {
    let (key, incoming_value) = line.trim().split_once(' ').unwrap_or_default();
    let Some(merge_values) = find_merge_fn(key).filter(|_| line.len() <= MAX_LINE_BYTES) else {
        return Ok(false);
    };
    let stored_value = storage.get(key).unwrap_or_default();
    let merged_value = merge_values(&stored_value, incoming_value);
    if merged_value == merge_values(&stored_value, "") {
        return Ok(false);
    }
    storage.set(key, &merged_value).map(|()| true)
}
