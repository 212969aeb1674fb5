//! The completed lesson steps or puzzles, stored as one `1` or `0` each.

use std::rc::Rc;

use xenoboard_rules::GameInfo;

use super::{days, keys};
use crate::storage::key_value::{KeyValueStore, set_best_effort};

#[derive(Clone)]
pub struct ProgressStore {
    storage: Rc<dyn KeyValueStore>,
    storage_key: String,
    get_today: Option<fn() -> usize>,
}

impl ProgressStore {
    pub fn for_lesson(storage: Rc<dyn KeyValueStore>, game: &GameInfo) -> Self {
        Self { storage, storage_key: keys::format_key(keys::LESSON, game), get_today: None }
    }

    pub fn for_puzzles(storage: Rc<dyn KeyValueStore>, game: &GameInfo) -> Self {
        Self { storage, storage_key: keys::format_key(keys::PUZZLES, game), get_today: None }
    }

    /// Makes each completion count towards the daily streak.
    pub fn with_streak(self, get_today: fn() -> usize) -> Self {
        Self { get_today: Some(get_today), ..self }
    }

    /// Whether any progress was ever stored.
    pub fn is_started(&self) -> bool {
        self.storage.get(&self.storage_key).is_some()
    }

    /// Merges the stored flags, which other tabs may have changed, into `completion_flags`.
    pub fn merge_stored_flags(&self, completion_flags: &mut Vec<bool>) {
        merge_flags(completion_flags, &self.storage.get(&self.storage_key).unwrap_or_default());
    }

    /// Stores the union of `completion_flags` and the stored flags.
    pub fn merge_and_store(&self, completion_flags: &mut Vec<bool>) {
        self.merge_stored_flags(completion_flags);
        set_best_effort(&*self.storage, &self.storage_key, &format_flags(completion_flags));
    }

    /// Stores `completion_flags` and records today for the streak, even for a repeated completion.
    pub fn record_completion(&self, completion_flags: &mut Vec<bool>) {
        self.merge_and_store(completion_flags);
        self.get_today.iter().for_each(|get_today| days::record_day(&*self.storage, get_today()));
    }
}

/// Malformed `flags` are ignored.
fn merge_flags(completion_flags: &mut Vec<bool>, flags: &str) {
    if flags.bytes().all(|flag| matches!(flag, b'0' | b'1')) {
        completion_flags.resize(completion_flags.len().max(flags.len()), false);
        completion_flags
            .iter_mut()
            .zip(flags.bytes())
            .for_each(|(is_completed, flag)| *is_completed |= flag == b'1');
    }
}

fn format_flags(completion_flags: &[bool]) -> String {
    completion_flags.iter().map(|&is_completed| if is_completed { '1' } else { '0' }).collect()
}

pub(super) fn merge_values(stored_value: &str, incoming_value: &str) -> String {
    let mut completion_flags = Vec::new();
    merge_flags(&mut completion_flags, stored_value);
    merge_flags(&mut completion_flags, incoming_value);
    format_flags(&completion_flags)
}
