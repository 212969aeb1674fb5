//! The chunk with the pages that playing a game does not need.

use leptos::prelude::*;
use xenoboard_rules::{OptionList, catalogue};

use super::editor::{self, EditorPage};
use super::import::ImportPage;
use super::new_game::NewGamePage;
use super::page::Page;
use super::saved_games::SavedGamesPage;
use crate::platform::chunks::LazyChunk;
use crate::stores::game_loader::OpenError;

/// The `open` functions take a game id and the URL's query.
pub struct PagesChunk {
    pub create_saved_games_page: fn() -> Page,
    pub create_import_page: fn() -> Page,
    pub open_new_game_page: fn(&str, OptionList) -> Result<Page, OpenError>,
    pub open_editor: fn(&str, OptionList) -> Result<Page, OpenError>,
}

impl LazyChunk for PagesChunk {
    const DISPLAY_NAME: &str = "this page";

    fn create_entry_points() -> Self {
        Self {
            create_saved_games_page: || Page::new("library", "My games", SavedGamesPage),
            create_import_page: || Page::new("import", "Import a game", ImportPage),
            open_new_game_page,
            open_editor,
        }
    }
}

fn open_new_game_page(game_id: &str, query: OptionList) -> Result<Page, OpenError> {
    let game = catalogue::find(game_id)?;
    Ok(Page::new("form", game.name, move || view! { <NewGamePage game query /> }))
}

fn open_editor(game_id: &str, query: OptionList) -> Result<Page, OpenError> {
    let editor = editor::open_editor(game_id, query)?;
    Ok(Page::new("edit", "Set up a position", move || view! { <EditorPage editor /> }))
}
