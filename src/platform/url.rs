//! Navigation, and the routes of games and positions.

use std::cell::RefCell;

use gloo::utils::{history, window};
use wasm_bindgen::{JsValue, UnwrapThrowExt};
use xenoboard_config::{GamePage, Route};
use xenoboard_match::{Player, TimeControl};
use xenoboard_rules::{GameInfo, Level, OptionList, Preset, Session, Setup};

use super::console;

thread_local! {
    /// The URL of the rendered page.
    static RENDERED_URL: RefCell<String> = const { RefCell::new(String::new()) };
}

pub fn get_current_url() -> String {
    window().location().hash().unwrap_throw()
}

/// The current URL's route, without resolving an author's variant. `None` if no page has that URL.
pub fn get_current_route() -> Option<Route> {
    Route::parse(&get_current_url()).ok()
}

pub fn is_embed() -> bool {
    get_current_route().is_some_and(|route| route.is_embed())
}

pub fn navigate_to(url: &str) {
    console::log_exception("navigation", window().location().set_hash(url));
}

/// Records that the page for the current URL has been rendered.
pub fn mark_rendered() {
    RENDERED_URL.set(get_current_url());
}

/// Changes the rendered page's URL without adding a history entry.
pub fn force_replace_url(url: &str) {
    // Browsers throw when a page exceeds their rate limit for history changes.
    console::log_exception(
        "replaceState",
        history().replace_state_with_url(&JsValue::NULL, "", Some(url)),
    );
    mark_rendered();
}

/// Like [`force_replace_url`], but does nothing while a navigation to another page is pending.
pub fn replace_url(url: &str) {
    if RENDERED_URL
        .with_borrow(|rendered_url| *rendered_url == get_current_url() && rendered_url != url)
    {
        force_replace_url(url);
    }
}

/// Navigates to `url` without adding to the host page's history.
pub fn navigate_without_history(url: &str) {
    force_replace_url(url);
    window().dispatch_event(&web_sys::Event::new("hashchange").unwrap_throw()).unwrap_throw();
}

/// Prefixes `url` with the site's base URL, so that it can be opened elsewhere.
pub fn to_absolute_url(url: &str) -> String {
    let page_url = window().location().href().unwrap_throw();
    [page_url.split(['#', '?']).next().unwrap_or_default(), url].concat()
}

/// The host name and port of an absolute `url`.
pub fn get_host(url: &str) -> Option<&str> {
    url.split('/').nth(2)
}

pub fn format_page_url(page: GamePage, game: &GameInfo) -> String {
    Route::for_game(page, game.id).to_url()
}

/// Empty `players` means the default players.
fn create_game_route(page: GamePage, game_id: &str, options: &str, players: &[Player]) -> Route {
    let mut route = Route::for_game(page, game_id);
    if !players.is_empty() {
        route = route.with_parameter("seats", &Player::format_list(players));
    }
    route.with_options(options)
}

/// Empty `players` means the default players.
pub fn format_game_url(page: GamePage, game_id: &str, options: &str, players: &[Player]) -> String {
    create_game_route(page, game_id, options, players).to_url()
}

/// The URL of the guided game that the Play button starts, against a bot of this `level`.
pub fn format_guided_url(page: GamePage, game: &GameInfo, level: Level) -> String {
    format_guided_preset_url(page, game, &game.presets[game.first_game.preset_index], level)
}

/// Like [`format_guided_url`], for another `preset` with the same seat count.
pub fn format_guided_preset_url(
    page: GamePage,
    game: &GameInfo,
    preset: &Preset,
    level: Level,
) -> String {
    create_game_route(page, game.id, preset.options, &Player::for_first_game(game, level))
        .with_parameter("guide", "on")
        .to_url()
}

/// Like [`format_game_url`], with the game and options of `session`, starting from `setup`.
pub fn format_position_url(
    page: GamePage,
    session: &Session,
    setup: &Setup,
    players: &[Player],
) -> String {
    create_game_route(page, session.game().id, &session.options(), players)
        .with_parameter("position", &setup.to_string())
        .to_url()
}

/// The URL that plays on from `setup`, with the user in the seat to move and bots in the others.
pub fn format_continuation_url(session: &Session, setup: &Setup) -> String {
    let mut players = vec![Player::default_for_seat(1); session.seats()];
    players[session.turn().seat().map_or(0, |seat| seat.index())] = Player::Human;
    format_position_url(GamePage::Play, session, setup, &players)
}

/// `code` is a packed record.
pub fn format_study_url(game: &GameInfo, code: &str) -> String {
    Route::for_game(GamePage::Analysis, game.id).with_parameter("study", code).to_url()
}

/// `chapter_number` is 1-based.
pub fn format_chapter_url(game: &GameInfo, chapter_number: usize) -> String {
    Route::for_game(GamePage::Analysis, game.id)
        .with_parameter("chapter", &chapter_number.to_string())
        .to_url()
}

/// Appends `time_control`, if any, to a game's `options`.
pub fn append_time_control(options: &str, time_control: Option<TimeControl>) -> String {
    let Some(time_control) = time_control else { return options.into() };
    let mut options = OptionList::parse(options);
    options.push("time", &time_control.to_string());
    options.to_string()
}
