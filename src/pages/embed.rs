//! A single game in an iframe on a third-party page.

use std::rc::Rc;
use std::sync::Once;

use gloo::events::{EventListener, EventListenerOptions, EventListenerPhase};
use leptos::prelude::*;
use xenoboard_client::KeyValueStore;

use xenoboard_client::storage::{GameRepository, SaveStatus};
use xenoboard_config::{Route, route};
use xenoboard_match::{Game, Match, Mode, Player};
use xenoboard_rules::OptionList;

use super::analysis::AnalysisChunk;
use super::guided::GuidesChunk;
use super::page::Page;
use super::play::PlayPage;
use crate::platform::chunks::LazyChunk;
use crate::platform::{chunks, console, dom, site_config, storage, url};
use crate::stores::game_loader::{LoadedMatch, OpenError, OpenFuture};
use crate::stores::host_context::HostContext;
use crate::stores::record_loader::RecordsChunk;
use crate::stores::{MatchStore, autosave, game_loader, host_channel};
use crate::ui::{Alert, Button, settings};

/// The storage key for the id of the game that a reload of the host page resumes.
const UNFINISHED_GAME_KEY: &str = "unfinished";

pub struct EmbedChunk {
    /// Opens an `#/embed/` URL from its game id and query.
    pub open_page: fn(String, OptionList) -> OpenFuture<Page>,
}

impl LazyChunk for EmbedChunk {
    const DISPLAY_NAME: &str = "the board";

    fn create_entry_points() -> Self {
        Self { open_page: |game_id, query| Box::pin(open_page(game_id, query)) }
    }
}

async fn open_page(game_id: String, mut query: OptionList) -> Result<Page, OpenError> {
    static LINK_LISTENER_INIT: Once = Once::new();
    LINK_LISTENER_INIT.call_once(install_link_listener);
    host_channel::begin_loading();
    let (theme, accent) = (query.remove("theme"), query.remove("accent"));
    let page = create_board_page(&game_id, query).await;
    let page = page.unwrap_or_else(|error| create_error_page(&error, host_channel::reject_calls));
    let render_content = move || {
        host_channel::apply_appearance(theme, accent);
        (page.render_content)()
    };
    Ok(Page { render_content: Box::new(render_content), ..page })
}

async fn create_board_page(game_id: &str, mut query: OptionList) -> Result<Page, OpenError> {
    let is_restart = host_channel::take_restart_flag();
    let [mode, record, puzzle] = ["mode", "record", "puzzle"].map(|key| query.remove(key));
    let mode = match mode.as_deref().unwrap_or("play") {
        "play" => Mode::Play,
        "replay" => Mode::Replay,
        "lesson" => {
            return open_guided_page(|chunk| (chunk.open_lesson)(game_id, HostContext::Embed))
                .await;
        }
        "puzzle" => {
            return open_guided_page(|chunk| {
                (chunk.open_puzzles)(game_id, puzzle.as_deref(), HostContext::Embed)
            })
            .await;
        }
        unknown_mode => return Err(OpenError::InvalidMode(unknown_mode.into())),
    };
    let guide_setting = game_loader::parse_guide_setting(&mut query)?;
    let mut game = match record {
        Some(record) => {
            (chunks::load_chunk::<RecordsChunk>().await?.load_embedded_record)(
                game_id.into(),
                query,
                record,
            )
            .await?
        }
        None if mode == Mode::Replay => return Err(OpenError::MissingRecord),
        None if game_id.is_empty() => return Err(OpenError::MissingGame),
        None => game_loader::create_local_game(game_id, query)?,
    };
    if mode == Mode::Replay {
        game.players.fill(Player::Human);
        if let Some(page) = open_annotated_replay(&game).await? {
            return Ok(page);
        }
    }
    // A visitor who starts a new game in an embed is assumed not to know its rules.
    let is_first_game = game.opponent().is_some()
        && game.tree.depth() == 0
        && game.session().start_position().is_none();
    game.is_guided = mode == Mode::Play
        && guide_setting.unwrap_or(is_first_game && settings::is_enabled(settings::GUIDE_SETTING));
    // The iframe's name distinguishes two boards on one page.
    let scope =
        format!("embed:{}:{}:", window().name().unwrap_or_default(), url::get_current_url());
    let tab_storage = storage::get_session_storage(&scope);
    let is_persistent = storage::is_site_scope() && dom::is_framed();
    let repository = if is_persistent {
        storage::open_repository()
    } else {
        storage::create_repository(tab_storage.clone())
    };
    let unfinished_id = tab_storage.get(UNFINISHED_GAME_KEY).filter(|_| !is_restart);
    let resumed_match = match unfinished_id {
        Some(id) => {
            let chunk = chunks::load_chunk::<RecordsChunk>().await?;
            // A game that was deleted or damaged meanwhile is replaced by a new one.
            console::log_error(
                "resuming the game",
                (chunk.resume_game)(repository.clone(), id).await,
            )
        }
        None => None,
    };
    let loaded_match = resumed_match.unwrap_or_else(|| LoadedMatch::new(game, mode));
    let name = site_config::get_game_name(loaded_match.state.session());
    Ok(Page::new(
        "embed",
        name,
        move || view! { <EmbeddedGame loaded_match repository tab_storage /> },
    ))
}

/// A replay with variations, marks or drawings is shown by the analysis board.
async fn open_annotated_replay(game: &Game) -> Result<Option<Page>, OpenError> {
    let (record, tree) = (game.tree.to_record(), game.tree.moves());
    let is_annotated = |node| !tree[node].glyphs.is_empty() || tree[node].comment.contains("[%");
    let is_unannotated = tree.move_count() == game.tree.depth()
        && !tree.main_line().chain([Default::default()]).any(is_annotated);
    if is_unannotated || game.session().has_secrets() {
        return Ok(None);
    }
    let (page, game) =
        ((chunks::load_chunk::<AnalysisChunk>().await?.open_replay)(record).await?, game.clone());
    Ok(page.map(|Page { kind, title, render_content: content }| {
        let render_content = move || {
            // A hidden match serves the host's calls, as in any other replay.
            let hidden_store = MatchStore::new(Match::new(game, Mode::Replay));
            hidden_store.tick();
            host_channel::attach_match_after_render(hidden_store);
            content()
        };
        Page { kind, title, render_content: Box::new(render_content) }
    }))
}

async fn open_guided_page(
    open_page: impl FnOnce(GuidesChunk) -> Result<Page, OpenError>,
) -> Result<Page, OpenError> {
    let page = open_page(chunks::load_chunk().await?)?;
    Ok(Page { kind: "embed", ..page })
}

/// `tab_storage` is private to this board.
#[component]
fn EmbeddedGame(
    loaded_match: LoadedMatch,
    repository: GameRepository,
    tab_storage: Rc<dyn KeyValueStore>,
) -> impl IntoView {
    let match_store = MatchStore::new(loaded_match.state);
    let track_unfinished_game = move |game: &Game, save_status| {
        let is_in_progress =
            save_status == SaveStatus::Saved { is_played: true } && game.winners().is_none();
        if is_in_progress && !host_channel::has_host_moved() && game.human_seats().next().is_some()
        {
            storage::set_best_effort(&*tab_storage, UNFINISHED_GAME_KEY, &game.id);
        } else {
            tab_storage.remove(UNFINISHED_GAME_KEY);
        }
    };
    if match_store.read_state(|state| state.mode() == Mode::Play) {
        autosave::enable_autosave(
            match_store,
            repository.clone(),
            loaded_match.saved_text,
            Box::new(track_unfinished_game),
        );
    }
    match_store.track_achievements();
    match_store.add_handler(Box::new(host_channel::HostNotifier));
    let page = view! {
        <PlayPage
            match_store
            initial_event=loaded_match.initial_event
            repository
            host_context=HostContext::Embed
        />
    };
    host_channel::attach_match_after_render(match_store);
    page
}

/// Shows the error for an invalid URL inside the iframe, and never falls back to the rest of the
/// site.
pub fn create_error_page(error: &OpenError, notify_host: fn(&str)) -> Page {
    let can_retry = matches!(error, OpenError::Chunk(_));
    let error = format!("This board cannot be shown: {}.", error.to_string().trim_end_matches('.'));
    let render_error = move || {
        notify_host(&error);
        let reload_page = || url::navigate_without_history(&url::get_current_url());
        view! {
            <div class="failure">
                <Alert message=error />
                {can_retry
                    .then(|| {
                        view! {
                            <Button class="button primary" label="Retry" on_press=reload_page />
                        }
                    })}
            </div>
        }
        .into_any()
    };
    Page { kind: "embed", title: None, render_content: Box::new(render_error) }
}

/// In an embed, links to the rest of the site open in a new tab, so that the game stays open.
fn install_link_listener() {
    let options = EventListenerOptions { phase: EventListenerPhase::Capture, passive: false };
    let handle_click = |event: &web_sys::Event| {
        let Some(link) = dom::find_event_ancestor(event, "[data-page=embed] a[href]") else {
            return;
        };
        let url = link.get_attribute("href").unwrap_or_default();
        let is_route = route::is_route_url(&url);
        if is_route && Route::parse(&url).is_ok_and(|route| route.is_embed()) {
            event.prevent_default();
            url::navigate_without_history(&url);
        } else if is_route || !url.starts_with('#') {
            dom::set_attribute(&link, "target", "_blank");
        }
    };
    EventListener::new_with_options(&window(), "click", options, handle_click).forget();
}
