//! Exports and restores all saved games and progress as one file.

use std::collections::BTreeSet;

use super::repository::GameRepository;
use super::saved_game::SavedGame;
use crate::storage::key_value::StorageError;
use crate::storage::progress::transfer;

/// Precedes each game in the file. Record parsers skip lines that start with `%`.
const GAME_HEADER_PREFIX: &str = "% Xenoboard saved game ";

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BackupError {
    #[error("There are no games to export yet.")]
    Empty,
    #[error("That is not a file of saved games. To open an ordinary record, use Import.")]
    NotABackup,
    #[error("{StorageError}. {added_count} games were added, and the rest are still in the file.")]
    StorageFull { added_count: usize },
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RestoreSummary {
    /// Games that were new, or that contained new moves.
    pub added_count: usize,
    pub duplicate_count: usize,
    pub has_new_progress: bool,
}

impl GameRepository {
    /// Saved games are copied verbatim, so that corrupt and newer-version ones are not lost.
    pub fn export_backup(&self) -> Result<String, BackupError> {
        let format_entry = |(id, text): &(String, String)| {
            format!("{GAME_HEADER_PREFIX}{id}\n{}\n\n", text.trim_end())
        };
        let games_text: String = self.list_entries().iter().map(format_entry).collect();
        // Progress goes first, where a release without progress support skips it.
        let backup = transfer::export_progress(&*self.storage) + &games_text;
        if backup.is_empty() { Err(BackupError::Empty) } else { Ok(backup) }
    }

    /// Merges the games and progress of `backup` into storage. Nothing stored is lost.
    pub fn restore_backup(&self, backup: &str) -> Result<RestoreSummary, BackupError> {
        let backup =
            backup.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        let mut known_texts: BTreeSet<_> =
            self.list_entries().into_iter().map(|(_, text)| text.trim().to_owned()).collect();
        let mut summary = RestoreSummary::default();
        let (mut games_text, mut has_progress) = (String::new(), false);
        for line in backup.lines() {
            if let Some(line) = line.strip_prefix(transfer::LINE_PREFIX) {
                has_progress = true;
                summary.has_new_progress |= transfer::import_line(&*self.storage, line)
                    .map_err(|_| BackupError::StorageFull { added_count: 0 })?;
            } else {
                games_text.extend(["\n", line]);
            }
        }
        for section in games_text.split(&format!("\n{GAME_HEADER_PREFIX}")).skip(1) {
            let (id, text) = section.split_once('\n').unwrap_or((section, ""));
            let is_added = known_texts.insert(text.trim().into())
                && self
                    .merge_saved_game(id.trim(), text.trim())
                    .map_err(|_| BackupError::StorageFull { added_count: summary.added_count })?;
            *if is_added { &mut summary.added_count } else { &mut summary.duplicate_count } += 1;
        }
        let is_backup = has_progress || summary != RestoreSummary::default();
        if is_backup { Ok(summary) } else { Err(BackupError::NotABackup) }
    }

    /// Returns whether `text` added anything new.
    fn merge_saved_game(&self, id: &str, text: &str) -> Result<bool, StorageError> {
        // Two versions of an analysis may differ only in their comments, so both are kept.
        let existing_save = self.get(id).and_then(|text| SavedGame::parse(&text).ok());
        let existing_save = existing_save.filter(|saved_game| saved_game.study_cursor().is_none());
        let copies = existing_save
            .zip(SavedGame::parse(text).ok())
            .filter(|(local_save, incoming_save)| local_save.is_copy_of(incoming_save));
        let Some((local_save, incoming_save)) = copies else {
            return self.put_without_overwrite(id, text).map(|_| true);
        };
        if !local_save.merge_moves(&incoming_save).1 {
            return Ok(false);
        }
        let is_continuation =
            incoming_save.active_tokens().starts_with(&local_save.active_tokens());
        if !is_continuation
            && !local_save.requires_single_copy()
            && !incoming_save.requires_single_copy()
        {
            return self.put_without_overwrite(id, text).map(|_| true);
        }
        let has_revealed_secrets = incoming_save.is_over() && !local_save.is_over();
        let (mut primary_save, secondary_save) = if is_continuation || has_revealed_secrets {
            (incoming_save, local_save)
        } else {
            (local_save, incoming_save)
        };
        let active_move_count = primary_save.active_tokens().len();
        primary_save.record.set_moves(primary_save.merge_moves(&secondary_save).0);
        let move_count = primary_save.record.tokens().count();
        primary_save.record.set_tag("Length", &move_count.to_string());
        if active_move_count < move_count {
            primary_save.record.set_tag("Present", &active_move_count.to_string());
        }
        let last_played_ms = primary_save.summary().last_played_ms;
        ["Save", "Time"].iter().for_each(|tag| primary_save.record.remove_tag(tag));
        self.put(id, &SavedGame::prepend_header(last_played_ms, &primary_save.record.to_string()))
            .map(|()| true)
    }
}
