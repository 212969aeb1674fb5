//! Validates every game in a text, in time slices that keep the page responsive.

use std::ops::Range;

use xenoboard_client::IncrementalLoader;
use xenoboard_rules::{Error, Reader, Record, Session};

use crate::platform::time::TimeSlicer;

/// The maximum number of characters of a tag's value shown in the list.
const MAX_TAG_LENGTH: usize = 80;

/// A text and a summary of each game in it. A game is parsed again when opened, so that a large
/// file fits in memory.
pub struct ImportBatch {
    pub text: String,
    pub games: Vec<ImportedGame>,
}

#[derive(Clone)]
pub struct ImportedGame {
    pub byte_range: Range<usize>,
    pub title: String,
    pub detail: String,
    pub error: Option<String>,
    pub can_open: bool,
    pub has_skipped_content: bool,
}

pub struct ImportJob {
    slicer: TimeSlicer,
    /// Receives the game count and percentage done, and returns whether to continue.
    on_progress: Box<dyn Fn(usize, usize) -> bool>,
    game_count: usize,
    progress_percent: usize,
}

impl ImportJob {
    pub fn new(on_progress: Box<dyn Fn(usize, usize) -> bool>) -> Self {
        Self { slicer: TimeSlicer::new(), on_progress, game_count: 0, progress_percent: 0 }
    }

    /// Returns `None` if the job was cancelled.
    async fn yield_if_expired(&mut self) -> Option<()> {
        (!self.slicer.yield_if_expired().await
            || (self.on_progress)(self.game_count, self.progress_percent))
        .then_some(())
    }

    /// Replays `record` to its end or its first error.
    pub async fn replay_record(
        &mut self,
        record: Record,
    ) -> Option<Result<IncrementalLoader, Error>> {
        self.yield_if_expired().await?;
        let mut loader = IncrementalLoader::new(record);
        while loader.as_mut().is_ok_and(IncrementalLoader::replay_batch) {
            self.yield_if_expired().await?;
        }
        Some(loader)
    }

    pub async fn validate_text(&mut self, text: String) -> Option<ImportBatch> {
        let (mut reader, mut games, mut start_offset) = (Reader::new(&text), Vec::new(), 0);
        while let Some(record) = reader.next() {
            let end_offset = text.len() - reader.remaining_bytes();
            games.push(match self.replay_record(record.clone()).await? {
                Ok(loader) => summarise_game(
                    &record,
                    Some(loader.session()),
                    loader.error(),
                    start_offset..end_offset,
                ),
                Err(error) => summarise_game(&record, None, Some(&error), start_offset..end_offset),
            });
            (start_offset, self.game_count, self.progress_percent) =
                (end_offset, games.len(), end_offset / (text.len() / 100 + 1));
        }
        Some(ImportBatch { text, games })
    }
}

fn summarise_game(
    record: &Record,
    session: Option<&Session>,
    error: Option<&Error>,
    byte_range: Range<usize>,
) -> ImportedGame {
    let get_tag_values = |names: &[&str]| -> Vec<String> {
        let values = names.iter().filter_map(|name| record.tag(name));
        let values = values.map(|value| value.trim_end_matches(['?', '.', '*', '-']));
        let truncate_value = |value: &str| value.chars().take(MAX_TAG_LENGTH).collect();
        values.filter(|value| !value.is_empty()).map(truncate_value).collect()
    };
    let (move_count, skipped_notice) =
        (session.map(|session| session.moves().len()), record.skipped());
    let game_name = session.map_or("Unreadable", |session| session.game().name);
    let (mut title, mut detail) = (get_tag_values(&["White", "Black"]).join(" – "), Vec::new());
    match title.is_empty() {
        true => title = game_name.into(),
        false => detail.push(game_name.into()),
    }
    detail.extend(
        move_count.map(|move_count| {
            format!("{move_count} move{}", if move_count == 1 { "" } else { "s" })
        }),
    );
    detail.extend(get_tag_values(&["Event", "Date", "Result"]));
    let (has_skipped_content, error) = (skipped_notice.is_some(), error.map(Error::to_string));
    detail.extend(skipped_notice);
    ImportedGame {
        byte_range,
        title,
        detail: detail.join(" · "),
        error,
        can_open: session.is_some(),
        has_skipped_content,
    }
}
