//! Saves a match's game on every change, without overwriting what another tab has written.

use xenoboard_match::{Command, CopySource, EffectHandler, Event, Game, Match, Millis};
use xenoboard_rules::Turn;

use super::repository::{GameRepository, derive_id};
use super::saved_game::{SavedGame, SavedGameError, scan_tag};
use crate::storage::key_value::{StorageError, set_best_effort};

/// The key of the id of the last game saved before any player input. The next such game replaces
/// it.
const UNPLAYED_GAME_KEY: &str = "unplayed";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SaveStatus {
    Saved {
        is_played: bool,
    },
    /// The URL is enough to start the game again.
    NothingToSave,
    Failed(StorageError),
}

pub type SaveListener = Box<dyn FnMut(&Game, SaveStatus)>;
/// Loads a saved game from its id and text. A page fetches that code lazily: it returns `None`
/// until the chunk arrives, and then sends the match a tick.
pub type SavedGameLoader = Box<dyn FnMut(&str, &str) -> Option<Result<Game, SavedGameError>>>;

/// The saved game as this tab last read or wrote it.
struct LastKnownSave {
    id: String,
    text: String,
    /// The move tokens, if the game is finished.
    finished_moves: Option<String>,
}

pub struct AutosaveHandler {
    repository: GameRepository,
    loader: SavedGameLoader,
    listener: SaveListener,
    last_known_save: Option<LastKnownSave>,
    /// The text of the last finished game that was saved as a separate copy.
    finished_copy_text: String,
    is_save_pending: bool,
}

impl AutosaveHandler {
    /// `saved_text` is the stored text that `game` was loaded from.
    pub fn new(
        repository: GameRepository,
        game: &Game,
        saved_text: Option<String>,
        loader: SavedGameLoader,
        listener: SaveListener,
    ) -> Self {
        let last_known_save = saved_text.map(|text| LastKnownSave::new(game, text));
        Self {
            repository,
            loader,
            listener,
            last_known_save,
            finished_copy_text: String::new(),
            is_save_pending: false,
        }
    }

    /// If another tab has written the game meanwhile, returns the event that merges that copy
    /// first.
    fn save_game(&mut self, game: &Game) -> Option<Event> {
        let stored_text = self.repository.get(&game.id);
        let last_known_text = self
            .last_known_save
            .as_ref()
            .filter(|known_save| known_save.id == game.id)
            .map(|known_save| &known_save.text);
        let mut result = Ok(());
        if let Some(text) = stored_text.as_ref().filter(|&text| Some(text) != last_known_text) {
            if let Ok(incoming_game) = (self.loader)(&game.id, text)? {
                self.last_known_save = Some(LastKnownSave::new(&incoming_game, text.clone()));
                let source = CopySource::Tab { fork_id: self.repository.generate_id() };
                return Some(Event::MergeCopy(Box::new(incoming_game), source));
            }
            // The unreadable text may come from a newer release, so it is preserved.
            (self.last_known_save, result) =
                (None, self.repository.put_without_overwrite("", text).map(drop));
        }
        let status = result.and_then(|()| self.write_game(game, stored_text.as_deref()));
        (self.listener)(game, status.unwrap_or_else(SaveStatus::Failed));
        self.is_save_pending = false;
        None
    }

    fn write_game(
        &mut self,
        game: &Game,
        stored_text: Option<&str>,
    ) -> Result<SaveStatus, StorageError> {
        let is_played = has_player_input(game);
        if !is_played && game.session().view().step_count() == 0 && stored_text.is_none() {
            return Ok(SaveStatus::NothingToSave);
        }
        let saved_game = SavedGame::from_game(game);
        let body = saved_game.record.to_string();
        let has_body = |text: &str| text.trim_end().ends_with(body.trim_end());
        if !stored_text.is_some_and(has_body) {
            let current_save = LastKnownSave::new(game, self.repository.format_save(&body));
            // When the end of a finished game is undone, the finished version is saved as a copy.
            let previous_save = self.last_known_save.as_ref().filter(|known_save| {
                known_save.id == current_save.id
                    && known_save.finished_moves != current_save.finished_moves
            });
            if let Some((id, text)) =
                previous_save.and_then(LastKnownSave::derive_finished_copy_id).zip(stored_text)
            {
                self.repository.put_without_overwrite(&id, text)?;
                self.finished_copy_text = text.into();
            }
            self.repository.put(&game.id, &current_save.text)?;
            // Once the game is back at that end the copy is redundant, unless it has been modified.
            let is_unmodified = |id: &String| {
                self.repository
                    .get(id)
                    .is_some_and(|text| text == self.finished_copy_text || has_body(&text))
            };
            current_save
                .derive_finished_copy_id()
                .filter(is_unmodified)
                .iter()
                .for_each(|id| self.repository.remove(id));
            self.last_known_save = Some(current_save);
            self.track_unplayed_game(&game.id, is_played, stored_text.is_none());
        }
        Ok(SaveStatus::Saved { is_played })
    }

    fn track_unplayed_game(&self, id: &str, is_played: bool, is_new: bool) {
        let (repository, storage) = (&self.repository, &self.repository.storage);
        let unplayed_id = storage.get(UNPLAYED_GAME_KEY).unwrap_or_default();
        if is_played && unplayed_id == id {
            storage.remove(UNPLAYED_GAME_KEY);
        } else if !is_played && is_new {
            // The first release treated a game with only a partial move as unplayed.
            if repository
                .get(&unplayed_id)
                .is_some_and(|text| scan_tag(&text, "Unfinished").is_none())
            {
                repository.remove(&unplayed_id);
            }
            set_best_effort(&**storage, UNPLAYED_GAME_KEY, id);
        }
    }
}

impl LastKnownSave {
    fn new(game: &Game, text: String) -> Self {
        let join_tokens = || {
            game.session()
                .moves()
                .iter()
                .flat_map(|played_move| [played_move.token(), " "])
                .collect()
        };
        Self { id: game.id.clone(), text, finished_moves: game.winners().map(|_| join_tokens()) }
    }

    fn derive_finished_copy_id(&self) -> Option<String> {
        Some(derive_id(&[&self.id, self.finished_moves.as_ref()?]))
    }
}

/// Whether `game` holds any input that a player would not want to lose.
fn has_player_input(game: &Game) -> bool {
    let session = game.session();
    (0..session.moves().len()).any(|index| !session.view().is_chance(index))
        || game.tree.moves().move_count() > game.tree.depth()
        || !session.partial_token().is_empty()
        || game.drafts.iter().any(|draft| !draft.is_empty())
        || game.has_remote()
        || !game.match_wins.is_empty()
}

impl EffectHandler for AutosaveHandler {
    fn handle(&mut self, state: &Match, commands: &[Command], _: Millis) -> Vec<Event> {
        for command in commands {
            match command {
                Command::Save => self.is_save_pending = true,
                Command::SaveCopy(game) => {
                    let text =
                        self.repository.format_save(&SavedGame::from_game(game).record.to_string());
                    // If storage is full, its moves still survive as a variation.
                    _ = self.repository.put_without_overwrite("", &text);
                }
                _ => {}
            }
        }
        // A chance move follows immediately, and triggers its own save.
        let is_save_pending = self.is_save_pending && state.session().turn() != Turn::Chance;
        Vec::from_iter(is_save_pending.then(|| self.save_game(state.game())).flatten())
    }
}
