//! The storage format of one saved game.

use xenoboard_match::{Game, Player};
use xenoboard_rules::tree::{MoveTree, NodeId};
use xenoboard_rules::{Error, GameInfo, Record, Session, catalogue};

use crate::storage::loader::{IncrementalLoader, LoadError};
use crate::storage::tags;

const FORMAT_VERSION: u64 = 1;

/// Each message completes the sentence "This saved game…".
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SavedGameError {
    #[error("comes from a newer version of the site; reload to update")]
    NewerVersion,
    #[error("is damaged: part of it is missing")]
    Incomplete,
    #[error("is damaged: {}", .0.to_string().trim_end_matches('.'))]
    Corrupt(#[from] LoadError),
}

impl From<Error> for SavedGameError {
    fn from(error: Error) -> Self {
        Self::Corrupt(error.into())
    }
}

/// A saved game whose text is complete. Its moves have not been validated.
#[derive(Clone)]
pub struct SavedGame {
    pub game: &'static GameInfo,
    pub(crate) record: Record,
}

/// The data shown in a list of saved games.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct SavedGameSummary {
    pub status_text: String,
    /// The player names in the record, or an empty string.
    pub player_names: String,
    pub players: Vec<Player>,
    pub move_count: usize,
    pub is_over: bool,
    /// A Unix timestamp in milliseconds.
    pub last_played_ms: u64,
}

/// Finds the value of the tag `name` without parsing the record. The value must have no escapes.
pub fn scan_tag<'a>(text: &'a str, name: &str) -> Option<&'a str> {
    Some(text.split_once(&*["[", name, " \""].concat())?.1.split_once('"')?.0)
}

pub fn scan_numeric_tag(text: &str, name: &str) -> Option<u64> {
    scan_tag(text, name)?.parse().ok()
}

impl SavedGame {
    pub fn parse(text: &str) -> Result<Self, SavedGameError> {
        // Checked first, since a later version may differ in any other way.
        let version = scan_numeric_tag(text, "Save");
        if version > Some(FORMAT_VERSION) {
            return Err(SavedGameError::NewerVersion);
        }
        let record = Record::read(text)?;
        let move_count = record.tag("Length").and_then(|move_count| move_count.parse().ok());
        if version != Some(FORMAT_VERSION) || move_count != Some(record.tokens().count()) {
            return Err(SavedGameError::Incomplete);
        }
        Ok(Self { game: catalogue::find(record.tag("Game").unwrap_or_default())?, record })
    }

    pub(crate) fn tag(&self, name: &str) -> &str {
        self.record.tag(name).unwrap_or_default()
    }

    /// For an online game, its room's serialised state, which starts with the invitation.
    pub fn room_snapshot(&self) -> Option<&str> {
        self.record.tag("OnlineRoom")
    }

    /// For an analysis, the outline index of the selected move.
    pub fn study_cursor(&self) -> Option<usize> {
        self.record.tag("StudyCursor")?.parse().ok()
    }

    /// The record without the tags that saving added.
    pub fn to_original_record(&self) -> Record {
        tags::strip_reserved_tags(&self.record)
    }

    pub(crate) fn is_over(&self) -> bool {
        !self.tag("Over").is_empty()
    }

    /// The tokens up to the cursor. The rest of the main line has been undone.
    pub(crate) fn active_tokens(&self) -> Vec<&str> {
        self.record.tokens().take(self.tag("Present").parse().unwrap_or(usize::MAX)).collect()
    }

    /// Whether both are copies of one game: the same start position and the same chance seed.
    pub(crate) fn is_copy_of(&self, other_save: &Self) -> bool {
        ["Game", "Options", "Position", "Revision", "Seed"]
            .iter()
            .all(|tag| self.tag(tag) == other_save.tag(tag))
    }

    /// Whether a diverged copy must be merged into this one instead of being stored beside it. Link
    /// play identifies a game by one id, and finishing one copy would reveal the other's secrets.
    pub(crate) fn requires_single_copy(&self) -> bool {
        self.tag("Seats").contains("link") || !self.tag("Secrets").is_empty()
    }

    pub(crate) fn has_line(&self, tokens: &[&str]) -> bool {
        let moves = self.record.moves();
        tokens.iter().try_fold(NodeId::START, |node, token| moves.child(node, token)).is_some()
    }

    /// Returns the union of both move trees, and whether `other_save` added any moves.
    pub(crate) fn merge_moves(&self, other_save: &Self) -> (MoveTree, bool) {
        let mut moves = self.record.moves().clone();
        moves.merge(other_save.record.moves());
        let has_new_moves = moves.move_count() > self.record.moves().move_count();
        (moves, has_new_moves)
    }

    /// The game before its first move.
    pub fn initial_session(&self) -> Option<Session> {
        self.record.start().ok()
    }

    pub fn summary(&self) -> SavedGameSummary {
        let numbered_names =
            (1..).map_while(|seat_number| self.record.tag(&format!("Player{seat_number}")));
        let mut player_names: Vec<_> = numbered_names.collect();
        if player_names.is_empty() {
            player_names = ["White", "Black"].map(|tag| self.tag(tag)).into();
        }
        let has_names = player_names.iter().all(|name| !name.trim_matches('?').is_empty());
        SavedGameSummary {
            status_text: self.tag("Standing").into(),
            player_names: if has_names { player_names.join(" – ") } else { String::new() },
            // An analysis has no such tag, and an invalid one is reported when the game is opened.
            players: Player::parse_list(self.tag("Seats")).unwrap_or_default(),
            move_count: self.active_tokens().len(),
            is_over: self.is_over(),
            last_played_ms: self.tag("Time").parse().unwrap_or(0),
        }
    }

    pub fn into_loader(self) -> Result<IncrementalLoader, SavedGameError> {
        let move_count = self.active_tokens().len();
        Ok(IncrementalLoader::new(self.record)?.with_move_limit(move_count))
    }

    /// The saved form of `game`, without the header that [`SavedGame::prepend_header`] adds.
    pub(crate) fn from_game(game: &Game) -> Self {
        let (session, mut record) = (game.session(), game.tree.to_record());
        tags::escape_reserved_tags(&mut record);
        tags::add_shared_tags(&mut record, game, &|seat| game.player(seat));
        tags::set_tag_if_nonempty(&mut record, "Unfinished", session.partial_token());
        for seat in game.seats() {
            tags::set_tag_if_nonempty(
                &mut record,
                &tags::format_draft_tag(game, seat),
                &game.draft(seat).join(" "),
            );
        }
        let move_count = record.tokens().count().to_string();
        tags::set_tag_if_nonempty(&mut record, "Length", &move_count);
        if game.tree.redo_token().is_some() {
            tags::set_tag_if_nonempty(&mut record, "Present", &game.tree.depth().to_string());
        }
        tags::set_tag_if_nonempty(&mut record, "Guided", tags::format_flag(game.is_guided));
        game.clocks.iter().for_each(|clocks| record.set_tag("PlayerClocks", &clocks.to_string()));
        tags::set_tag_if_nonempty(&mut record, "Over", tags::format_flag(game.winners().is_some()));
        tags::set_tag_if_nonempty(&mut record, "Secrets", tags::format_flag(session.has_secrets()));
        tags::set_tag_if_nonempty(
            &mut record,
            "Ending",
            game.unsent_result_id.as_deref().unwrap_or_default(),
        );
        tags::set_tag_if_nonempty(&mut record, "Standing", &format_status(game));
        Self { game: session.game(), record }
    }

    /// `body` is the saved game's record text.
    pub(crate) fn prepend_header(last_played_ms: u64, body: &str) -> String {
        format!("[Save \"{FORMAT_VERSION}\"]\n[Time \"{last_played_ms}\"]\n{body}")
    }
}

/// The status is stored in the saved game, so that listing games needs no replay.
fn format_status(game: &Game) -> String {
    let seat_names = game.seat_names();
    match (game.winners(), game.session().turn().seat()) {
        (Some(winners), _) if winners.is_empty() => "Drawn".into(),
        (Some(winners), _) => {
            let winners: Vec<_> = winners.iter().map(|seat| &*seat_names[seat.index()]).collect();
            format!("{} won", winners.join(" and "))
        }
        (_, Some(seat)) if game.sole_human() == Some(seat) => "Your turn".into(),
        (_, Some(seat)) => format!("{} to move", seat_names[seat.index()]),
        _ => String::new(),
    }
}
