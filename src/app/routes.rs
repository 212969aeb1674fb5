//! Maps a route to its page. The whole route is validated before anything is rendered.

use leptos::prelude::*;
use xenoboard_config::{GamePage, Route};
use xenoboard_match::Mode;
use xenoboard_rules::{GameInfo, catalogue};

use crate::components::share::ShareChunk;
use crate::pages::analysis::AnalysisChunk;
use crate::pages::embed::EmbedChunk;
use crate::pages::guided::GuidesChunk;
use crate::pages::home::HomeChunk;
use crate::pages::lab::LabChunk;
use crate::pages::online::OnlineChunk;
use crate::pages::page::Page;
use crate::pages::play::SavedGamePage;
use crate::pages::secondary_pages::PagesChunk;
use crate::pages::studio::StudioChunk;
use crate::platform::chunks::{ChunkFuture, Download, LazyChunk};
use crate::platform::{chunks, site_config, storage};
use crate::stores::game_loader;
use crate::stores::game_loader::{LoadedMatch, OpenError};
use crate::stores::host_context::HostContext;
use crate::stores::record_loader::RecordsChunk;
use crate::ui::LazyView;

/// The games whose chunks `route` needs.
fn list_required_games(route: &Route) -> Vec<&'static GameInfo> {
    match route {
        Route::Home | Route::Relays | Route::Studio(_) => Vec::new(),
        // Naming a saved game's variant needs the game's rules.
        Route::SavedGames => catalogue::games()
            .filter(|game| !site_config::get_config().list_variants(game.id).is_empty())
            .collect(),
        Route::Game { game, .. } if !game.is_empty() => Vec::from_iter(catalogue::find(game)),
        // The record may be of any game.
        Route::Import | Route::Game { .. } => catalogue::games().collect(),
    }
}

/// The page shown when the initial URL cannot be opened. It shows an error if its own chunk fails
/// to load.
pub fn create_fallback_home_page() -> Page {
    create_home_page(|| {
        view! { <LazyView children=|chunk: HomeChunk| (chunk.render_page)() /> }.into_any()
    })
}

fn create_home_page(content: fn() -> AnyView) -> Page {
    Page { kind: "home", title: None, render_content: Box::new(content) }
}

/// Loads the chunk `C` in parallel with the games that `games_future` is already fetching.
fn load_with_games<C: LazyChunk>(games_future: Download) -> ChunkFuture<C> {
    chunks::load_chunk().join(games_future)
}

pub async fn open_route(route: Route) -> Result<Page, OpenError> {
    let games_future = chunks::load_games(list_required_games(&route));
    let should_open_review = route.has_review();
    let (page, game, query) = match route {
        Route::Home => {
            return Ok(chunks::load_chunk::<HomeChunk>().await.map_or_else(
                |_| create_fallback_home_page(),
                |chunk| create_home_page(chunk.render_page),
            ));
        }
        Route::SavedGames => {
            return Ok((load_with_games::<PagesChunk>(games_future)
                .await?
                .create_saved_games_page)());
        }
        Route::Import => {
            return Ok((load_with_games::<PagesChunk>(games_future).await?.create_import_page)());
        }
        Route::Relays => {
            return Ok((load_with_games::<OnlineChunk>(games_future).await?.create_relays_page)());
        }
        Route::Studio(_) => return Ok((chunks::load_chunk::<StudioChunk>().await?.create_page)()),
        Route::Game { page, game, query } => (page, game, query),
    };
    let create_play_page = |loaded_match: LoadedMatch| {
        Page::new(
            "play",
            site_config::get_game_name(loaded_match.state.session()),
            move || view! { <SavedGamePage loaded_match should_open_review /> },
        )
    };
    // The segment after the game's id, for the pages where it is optional.
    let argument = match &page {
        GamePage::Puzzle(argument) | GamePage::SavedAnalysis(argument) => Some(argument.clone()),
        _ => None,
    };
    match page {
        GamePage::Play => {
            games_future.await?;
            let start_new_game = || {
                game_loader::create_local_game(&game, query)
                    .map(|local_game| LoadedMatch::new(local_game, Mode::Play))
            };
            game_loader::take_pending_match().map_or_else(start_new_game, Ok).map(create_play_page)
        }
        GamePage::SavedGame(id) => {
            let chunk: RecordsChunk = load_with_games(games_future).await?;
            (chunk.resume_game)(storage::open_repository(), id).await.map(create_play_page)
        }
        GamePage::Link(code) => {
            let chunk: ShareChunk = load_with_games(games_future).await?;
            (chunk.open_link)(code).await.map(create_play_page)
        }
        GamePage::Embed => {
            let chunk: EmbedChunk = load_with_games(games_future).await?;
            (chunk.open_page)(game, query).await
        }
        GamePage::Lesson => {
            let chunk: GuidesChunk = load_with_games(games_future).await?;
            (chunk.open_lesson)(&game, HostContext::Site)
        }
        GamePage::DailyPuzzle | GamePage::Puzzle(_) => {
            let chunk: GuidesChunk = load_with_games(games_future).await?;
            (chunk.open_puzzles)(&game, argument.as_deref(), HostContext::Site)
        }
        GamePage::Analysis | GamePage::SavedAnalysis(_) => {
            let chunk: AnalysisChunk = load_with_games(games_future).await?;
            (chunk.open_page)(game, argument, query).await
        }
        GamePage::Lab => {
            let chunk: LabChunk = load_with_games(games_future).await?;
            (chunk.open_page)(&game, query)
        }
        GamePage::Invite => {
            let chunk: OnlineChunk = load_with_games(games_future).await?;
            (chunk.open_invite_page)(&game, query)
        }
        GamePage::Room(code) => {
            let chunk: OnlineChunk = load_with_games(games_future).await?;
            (chunk.open_room)(&game, &code, query)
        }
        GamePage::NewGame => {
            let chunk: PagesChunk = load_with_games(games_future).await?;
            (chunk.open_new_game_page)(&game, query)
        }
        GamePage::Editor => {
            let chunk: PagesChunk = load_with_games(games_future).await?;
            (chunk.open_editor)(&game, query)
        }
        GamePage::Variant => Err(OpenError::UnknownVariant(game)),
    }
}
