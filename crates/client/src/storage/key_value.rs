//! The interface to the browser's storage.

/// A string key-value store, which other tabs may modify at any time.
pub trait KeyValueStore {
    fn get(&self, key: &str) -> Option<String>;
    fn set(&self, key: &str, value: &str) -> Result<(), StorageError>;
    fn remove(&self, key: &str);
    fn keys(&self) -> Vec<String>;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("This browser's storage is full or blocked")]
pub struct StorageError;

/// Writes a value whose loss must not interrupt play, such as progress or a cleanup marker. Full or
/// blocked storage is reported when a game is saved.
pub(crate) fn set_best_effort(storage: &dyn KeyValueStore, key: &str, value: &str) {
    _ = storage.set(key, value);
}
