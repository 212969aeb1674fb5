//! Autosaves a match's games, and keeps the URL pointing at the current one.

use std::cell::Cell;
use std::rc::Rc;

use wasm_bindgen_futures::spawn_local;
use xenoboard_client::storage::{
    AutosaveHandler, GameRepository, SaveListener, SaveStatus, SavedGameError, SavedGameLoader,
};
use xenoboard_config::{GamePage, Route};
use xenoboard_match::Game;

use super::match_store::MatchStore;
use crate::platform::chunks::LazyChunk;
use crate::platform::{chunks, storage, url};
use crate::ui::toast;

thread_local! {
    static HAS_WARNED: Cell<bool> = const { Cell::new(false) };
    static HAS_REQUESTED_PERSISTENCE: Cell<bool> = const { Cell::new(false) };
}

/// The record parser, which a new game needs only if another tab continues it.
#[derive(Clone, Copy)]
struct TabsChunk {
    open_game: fn(&GameRepository, &str, &str) -> Result<Game, SavedGameError>,
}

impl LazyChunk for TabsChunk {
    const DISPLAY_NAME: &str = "the other tab's moves";
    const NEEDS_STYLESHEET: bool = false;

    fn create_entry_points() -> Self {
        Self { open_game: GameRepository::load_game }
    }
}

/// `saved_text` is the stored text that the match's game was loaded from.
pub fn enable_autosave(
    match_store: MatchStore,
    repository: GameRepository,
    saved_text: Option<String>,
    listener: SaveListener,
) {
    let loader = create_loader(match_store, repository.clone());
    match_store.add_handler(Box::new(match_store.read_state(|state| {
        AutosaveHandler::new(repository, state.game(), saved_text, loader, listener)
    })));
}

fn create_loader(match_store: MatchStore, repository: GameRepository) -> SavedGameLoader {
    let (chunk_cell, is_requested) =
        (Rc::new(Cell::new(None::<TabsChunk>)), Rc::new(Cell::new(false)));
    Box::new(move |id, text| {
        if !is_requested.replace(true) {
            let (chunk_cell, is_requested) = (chunk_cell.clone(), is_requested.clone());
            spawn_local(async move {
                match chunks::load_chunk::<TabsChunk>().await {
                    Ok(chunk) => {
                        chunk_cell.set(Some(chunk));
                        match_store.tick();
                    }
                    Err(error) => {
                        is_requested.set(false);
                        let message = format!("This game is not being saved, since {error}.");
                        toast::show_alert_with_retry(&message, (move || match_store.tick()).into());
                    }
                }
            });
        }
        chunk_cell.get().map(|chunk| (chunk.open_game)(&repository, id, text))
    })
}

/// Updates the URL so that a reload opens `game`, and not an earlier game of the same match.
pub fn sync_url_with_game(game: &Game, save_status: SaveStatus) {
    let session = game.session();
    let saved_url = url::format_page_url(GamePage::SavedGame(game.id.clone()), session.game());
    if let SaveStatus::Saved { is_played } = save_status {
        url::replace_url(&saved_url);
        if is_played && !HAS_REQUESTED_PERSISTENCE.replace(true) {
            storage::request_persistence();
        }
    } else if let Some(Route::Game { page: GamePage::SavedGame(_), .. }) = url::get_current_route()
        && url::get_current_url() != saved_url
    {
        let time_control = game.clocks.as_ref().map(|clocks| clocks.control);
        let options = url::append_time_control(&session.options(), time_control);
        url::replace_url(&url::format_game_url(
            GamePage::Play,
            session.game().id,
            &options,
            &game.players,
        ));
    }
    if let SaveStatus::Failed(error) = save_status
        && !HAS_WARNED.replace(true)
    {
        toast::show_warning(&format!(
            "{error}, so games are not being saved. You can play on, and keep this one with Share."
        ));
    }
}
