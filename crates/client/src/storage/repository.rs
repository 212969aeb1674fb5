//! The repository of saved games, with one storage key per game.

use std::rc::Rc;

use xenoboard_match::Game;
use xenoboard_rules::Record;

use super::saved_game::{SavedGame, SavedGameError, scan_numeric_tag};
use crate::storage::key_value::{KeyValueStore, StorageError};
use crate::storage::loader::hash_texts;
use crate::storage::tags;

const KEY_PREFIX: &str = "game:";
const ID_SPACE_SIZE: u64 = 10_000_000_000;

#[derive(Clone)]
pub struct GameRepository {
    pub storage: Rc<dyn KeyValueStore>,
    /// Returns the Unix time in milliseconds.
    pub get_unix_ms: fn() -> u64,
    pub generate_random_u64: fn() -> u64,
}

pub fn is_valid_id(text: &str) -> bool {
    (1..=24).contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_alphanumeric())
}

/// A deterministic id, so that saving the same copy twice is idempotent.
pub fn derive_id(texts: &[&str]) -> String {
    hash_texts(texts).to_string()
}

impl GameRepository {
    pub fn generate_id(&self) -> String {
        ((self.generate_random_u64)() % ID_SPACE_SIZE).to_string()
    }

    pub fn get(&self, id: &str) -> Option<String> {
        self.storage.get(&[KEY_PREFIX, id].concat())
    }

    pub fn put(&self, id: &str, text: &str) -> Result<(), StorageError> {
        self.storage.set(&[KEY_PREFIX, id].concat(), text)
    }

    /// The text to store for the record text `body`, with the current time in its header.
    pub(super) fn format_save(&self, body: &str) -> String {
        SavedGame::prepend_header((self.get_unix_ms)(), body)
    }

    /// Writes an online game and returns the stored text. Once a room has started its next game,
    /// the previous one is stored with an empty `room_snapshot`.
    pub fn put_online_game(
        &self,
        game: &Game,
        status_text: &str,
        room_snapshot: &str,
    ) -> Result<String, StorageError> {
        let mut record = SavedGame::from_game(game).record;
        record.remove_tag("PlayerClocks");
        tags::set_tag_if_nonempty(&mut record, "Standing", status_text);
        tags::set_tag_if_nonempty(&mut record, "OnlineRoom", room_snapshot);
        let text = self.format_save(&record.to_string());
        self.put(&game.id, &text).map(|()| text)
    }

    /// Writes an analysis and returns the stored text.
    pub fn put_study(
        &self,
        id: &str,
        mut record: Record,
        cursor: usize,
    ) -> Result<String, StorageError> {
        tags::escape_reserved_tags(&mut record);
        let move_count = record.tokens().count();
        record.set_tag("Length", &move_count.to_string());
        record.set_tag("Standing", "Analysis");
        record.set_tag("StudyCursor", &cursor.to_string());
        let text = self.format_save(&record.to_string());
        self.put(id, &text).map(|()| text)
    }

    pub fn remove(&self, id: &str) {
        self.storage.remove(&[KEY_PREFIX, id].concat());
    }

    /// Stores `text` under `id` if that is free, and otherwise under a derived id. Returns the id
    /// used.
    pub fn put_without_overwrite(&self, id: &str, text: &str) -> Result<String, StorageError> {
        let mut id = if is_valid_id(id) { id.into() } else { derive_id(&[text]) };
        while self.get(&id).is_some_and(|existing_text| existing_text.trim() != text.trim()) {
            id = derive_id(&[&id, text]);
        }
        self.put(&id, text).map(|()| id)
    }

    /// The id and text of every saved game.
    pub fn list_entries(&self) -> Vec<(String, String)> {
        let read_entry =
            |key: &String| Some((key.strip_prefix(KEY_PREFIX)?.into(), self.storage.get(key)?));
        self.storage.keys().iter().filter_map(read_entry).collect()
    }

    pub fn list_newest_first(&self) -> Vec<(String, String)> {
        let mut entries = self.list_entries();
        entries
            .sort_by_cached_key(|(_, text)| u64::MAX - scan_numeric_tag(text, "Time").unwrap_or(0));
        entries
    }

    /// Replays a saved game synchronously. A page steps through [`SavedGame::into_loader`] instead.
    pub fn load_game(&self, id: &str, text: &str) -> Result<Game, SavedGameError> {
        Ok(SavedGame::parse(text)?
            .into_loader()?
            .into_game(id.into(), (self.generate_random_u64)())?)
    }

    /// The id of a saved game that equals `game`, or else continues it.
    pub fn find_copy(&self, game: &Game) -> Option<String> {
        let (target_save, seed) = (SavedGame::from_game(game), game.session().seed());
        let (tokens, mut continuation_id) = (target_save.active_tokens(), None);
        for (id, text) in self
            .list_entries()
            .into_iter()
            .filter(|(_, text)| scan_numeric_tag(text, "Seed") == Some(seed))
        {
            match SavedGame::parse(&text).ok().filter(|saved_game| {
                saved_game.is_copy_of(&target_save) && saved_game.study_cursor().is_none()
            }) {
                Some(saved_game) if saved_game.active_tokens() == tokens => return Some(id),
                Some(saved_game) if saved_game.has_line(&tokens) => continuation_id = Some(id),
                _ => {}
            }
        }
        continuation_id
    }
}
