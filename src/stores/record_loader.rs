//! Loads games from record text. A new game needs none of this, so it is a separate chunk.

use xenoboard_client::IncrementalLoader;
use xenoboard_client::storage::{GameRepository, SavedGame, SavedGameError};
use xenoboard_match::{Game, GameTree, Mode};
use xenoboard_rules::{OptionList, Record};

use super::game_loader;
use super::game_loader::{LoadedMatch, OpenError, OpenFuture};
use crate::platform::chunks::LazyChunk;
use crate::platform::time::{self, TimeSlicer};
use crate::platform::{storage, url};
use crate::ui::toast;

pub struct RecordsChunk {
    /// Resumes the saved game with this id.
    pub resume_game: fn(GameRepository, String) -> OpenFuture<LoadedMatch>,
    /// Loads an embed's game from its id, the URL's query and its record.
    pub load_embedded_record: fn(String, OptionList, String) -> OpenFuture<Game>,
}

impl LazyChunk for RecordsChunk {
    const DISPLAY_NAME: &str = "the game";
    const NEEDS_STYLESHEET: bool = false;

    fn create_entry_points() -> Self {
        Self {
            resume_game: |repository, id| {
                Box::pin(async move { resume_game(&repository, &id).await })
            },
            load_embedded_record: |game_id, query, text| {
                Box::pin(async move { load_embedded_record(&game_id, query, &text).await })
            },
        }
    }
}

/// Calls `advance_loader` until it returns false, without blocking the main thread, and `on_yield`
/// after each time slice. Navigating to another URL cancels it.
pub async fn run_in_slices<L>(
    loader: &mut L,
    advance_loader: fn(&mut L) -> bool,
    mut on_yield: impl FnMut(&L),
) -> Result<(), OpenError> {
    let (mut slicer, initial_url) = (TimeSlicer::new(), url::get_current_url());
    while advance_loader(loader) {
        if slicer.yield_if_expired().await {
            if url::get_current_url() != initial_url {
                return Err(OpenError::Cancelled);
            }
            on_yield(loader);
        }
    }
    Ok(())
}

/// Replays a record, and shows the progress of a long one.
pub async fn run_loader(mut loader: IncrementalLoader) -> Result<IncrementalLoader, OpenError> {
    let mut yield_count = 0;
    let show_progress = |loader: &IncrementalLoader| {
        yield_count += 1;
        if yield_count % 20 == 0 {
            toast::show_progress(&format!("Opening a long game: {}%", loader.progress_percent()));
        }
    };
    run_in_slices(&mut loader, IncrementalLoader::replay_batch, show_progress).await?;
    Ok(loader)
}

/// Returns a saved game and its stored text.
pub async fn load_saved_game(
    repository: &GameRepository,
    id: &str,
) -> Result<(Game, String), OpenError> {
    let text = repository.get(id).ok_or(OpenError::NotSaved)?;
    let saved_game = SavedGame::parse(&text)?;
    if saved_game.room_snapshot().is_some() || saved_game.study_cursor().is_some() {
        return Err(OpenError::Other("that one opens only from My games".into()));
    }
    let loader = run_loader(saved_game.into_loader()?).await?;
    Ok((loader.into_game(id.into(), time::generate_random()).map_err(SavedGameError::from)?, text))
}

async fn resume_game(repository: &GameRepository, id: &str) -> Result<LoadedMatch, OpenError> {
    let (game, text) = load_saved_game(repository, id).await?;
    Ok(LoadedMatch { saved_text: Some(text), ..LoadedMatch::new(game, Mode::Play) })
}

/// Imports `game`. If it was imported before, the saved copy is opened instead.
pub async fn import_game(game: Game) -> Result<LoadedMatch, OpenError> {
    let repository = storage::open_repository();
    let Some(id) = repository.find_copy(&game) else {
        return Ok(LoadedMatch::new(game, Mode::Play));
    };
    let mut loaded_match = resume_game(&repository, &id).await?;
    let (saved_tree, imported_tree) = (&loaded_match.state.game().tree, &game.tree);
    let has_diverged = saved_tree.compute_common_prefix_length(imported_tree)
        < saved_tree.depth().max(imported_tree.depth());
    loaded_match.notice =
        has_diverged.then_some("This game is already in My games, so here it is as you left it.");
    Ok(loaded_match)
}

/// The game after the moves of the record `text`. A record without a `Game` tag defaults to
/// `game_id`.
async fn load_embedded_record(
    game_id: &str,
    mut query: OptionList,
    text: &str,
) -> Result<Game, OpenError> {
    let mut record = Record::read(text)?;
    match record.tag("Game").map(str::trim) {
        _ if game_id.is_empty() => {}
        Some(record_game_id) if record_game_id.eq_ignore_ascii_case(game_id) => {}
        Some(record_game_id) => {
            return Err(OpenError::GameMismatch {
                actual: record_game_id.into(),
                expected: game_id.into(),
            });
        }
        None => {
            let initial_game = game_loader::create_game(game_id, query.clone())?;
            record.set_tag("Game", game_id);
            record.set_tag("Options", &initial_game.session().options());
            initial_game
                .session()
                .start_position()
                .iter()
                .for_each(|text| record.set_tag("Position", text));
        }
    }
    let loader = run_loader(IncrementalLoader::new(record)?).await?;
    loader.error().cloned().map_or(Ok(()), Err)?;
    let mut session = loader.session().clone();
    session.set_seed(time::generate_random());
    let tree = GameTree::with_annotations(session.clone(), loader.record());
    let players = game_loader::parse_players(&mut query)?;
    Ok(Game {
        tree,
        ..Game::with_default_players(storage::open_repository().generate_id(), session, players)?
    })
}
