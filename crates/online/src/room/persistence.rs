//! Saves a room's snapshot and its finished games in My games, and detects other tabs' saves.

use xenoboard_client::storage::{GameRepository, SavedGame};
use xenoboard_match::Game;

use crate::invitation::Invitation;
use crate::room::snapshot::RoomSnapshot;
use crate::room::state::RoomState;
use crate::room::view::{build_current_game, build_game, format_summary};

/// Returns the invitation code, if `saved_game` is an online game.
pub fn get_invitation_code(saved_game: &SavedGame) -> Option<&str> {
    saved_game.room_snapshot()?.split(' ').next()
}

fn parse_snapshot(text: &str) -> Option<RoomSnapshot> {
    RoomSnapshot::decode(SavedGame::parse(text).ok()?.room_snapshot()?.split_once(' ')?.1)
}

pub struct SnapshotStore {
    repository: GameRepository,
    room_id: String,
    /// The room version of the last attempt to save.
    saved_version: u64,
    /// The stored text, as this tab last read or wrote it.
    saved_text: Option<String>,
    /// How many finished games need no saving. They are not saved again if the user deletes them.
    saved_game_count: usize,
    has_save_failed: bool,
}

/// The stored text is not a room snapshot.
pub struct CorruptSnapshotError;

impl SnapshotStore {
    pub fn new(repository: GameRepository, invitation: &Invitation) -> Self {
        Self {
            repository,
            room_id: invitation.id(),
            saved_version: 0,
            saved_text: None,
            saved_game_count: 0,
            has_save_failed: false,
        }
    }

    pub fn has_snapshot(&self) -> bool {
        self.saved_text.is_some()
    }

    pub fn has_save_failed(&self) -> bool {
        self.has_save_failed
    }

    /// Returns the stored snapshot, unless it is the one that this tab last read or wrote.
    pub fn load_if_changed(&mut self) -> Result<Option<RoomSnapshot>, CorruptSnapshotError> {
        match self.repository.get(&self.room_id) {
            Some(text) if self.saved_text.as_ref() != Some(&text) => {
                parse_snapshot(self.saved_text.insert(text)).map(Some).ok_or(CorruptSnapshotError)
            }
            _ => Ok(None),
        }
    }

    /// Records that `room` at `version` is what the storage already has.
    pub fn mark_saved(&mut self, room: &RoomState, version: u64) {
        (self.saved_version, self.saved_game_count) = (version, room.game.finished_games().len());
    }

    /// Saves `room`, unless `version` is unchanged since the last call.
    pub fn save(&mut self, room: &RoomState, version: u64) {
        if std::mem::replace(&mut self.saved_version, version) == version {
            return;
        }
        let Some(game) = build_current_game(room) else { return };
        let are_games_saved = self.save_finished_games(room);
        let room_text =
            format!("{} {}", room.invitation.to_code(), RoomSnapshot::from_state(room).encode());
        let summary = format_summary(room, &game);
        let game = Game { id: self.room_id.clone(), ..game };
        let save_result = self.repository.put_online_game(&game, &summary, &room_text);
        self.has_save_failed = save_result.is_err() || !are_games_saved;
        self.saved_text = save_result.ok().or(self.saved_text.take());
    }

    /// Returns whether all are saved. The next call retries from the first failure.
    fn save_finished_games(&mut self, room: &RoomState) -> bool {
        let (finished_games, mut first_failed_index) = (room.game.finished_games(), None);
        for (index, room_game) in finished_games.iter().enumerate().skip(self.saved_game_count) {
            let game = build_game(room, room_game.clone(), index);
            if self.repository.get(&game.id).is_none()
                && self.repository.put_online_game(&game, &format_summary(room, &game), "").is_err()
            {
                first_failed_index.get_or_insert(index);
            }
        }
        self.saved_game_count = first_failed_index.unwrap_or(finished_games.len());
        first_failed_index.is_none()
    }
}
