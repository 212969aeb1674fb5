//! The play page's layout and header.

use leptos::prelude::*;
use xenoboard_client::storage::GameRepository;

use xenoboard_client::{BotHandler, ChanceHandler};
use xenoboard_match::{Event, Mode};
use xenoboard_rules::GameInfo;

use super::dock::{LessonPrompt, SidePanel};
use super::move_list::MovePanel;
use super::panels::{GameMenu, PanelsChunk};
use super::tips::TipCallout;
use super::toolbar::Toolbar;
use crate::board::MIN_ZOOM_PERCENT;
use crate::components::game::{
    BoardArea, RulesPanel, RulesStore, SeatPanels, Shortcuts, ShortcutsDialog, find_near_seat,
};
use crate::components::site_links::HomeLink;
use crate::platform::{chunks, site_config, storage};
use crate::stores::game_loader::LoadedMatch;
use crate::stores::host_context::HostContext;
use crate::stores::{MatchStore, autosave};
use crate::ui::{
    Icon, KeyedList, ToolbarButton, create_conditional_class, create_dynamic_attribute,
    create_text_memo, settings, toast,
};

/// Beyond this many cells, a phone's squares are too small without zooming.
const MAX_UNZOOMED_CELLS: usize = 99;

/// A game on the site, autosaved to My games.
#[component]
pub fn SavedGamePage(loaded_match: LoadedMatch, should_open_review: bool) -> impl IntoView {
    let match_store = MatchStore::new(loaded_match.state);
    autosave::enable_autosave(
        match_store,
        storage::open_repository(),
        loaded_match.saved_text,
        Box::new(autosave::sync_url_with_game),
    );
    match_store.track_achievements();
    loaded_match.notice.into_iter().for_each(toast::show_alert);
    view! {
        <PlayPage
            match_store
            initial_event=loaded_match.initial_event
            repository=storage::open_repository()
            host_context=HostContext::Site
            should_open_review
        />
    }
}

/// `repository` is where the match's games are saved.
#[component]
pub fn PlayPage(
    match_store: MatchStore,
    initial_event: Event,
    repository: GameRepository,
    host_context: HostContext,
    #[prop(optional)] should_open_review: bool,
) -> impl IntoView {
    if match_store.room_views.is_none() {
        match_store.add_handler(Box::new(ChanceHandler));
    }
    match_store.add_handler(Box::new(BotHandler::new(match_store.create_engine())));
    match_store.send_event(initial_event);
    match_store.send_event(Event::ShowThreats(settings::is_enabled(settings::THREATS_SETTING)));
    let (game, is_replay) =
        match_store.read_state(|state| (state.session().game(), state.mode() == Mode::Replay));
    let (is_tabletop_mode, shortcuts, rules) =
        (RwSignal::new(false), Shortcuts::new(match_store), RulesStore::new(game));
    let variant = match_store.read_state(|state| site_config::find_variant(state.session()));
    let (label, goal) = match variant.and_then(|variant| variant.about()) {
        Some(description) => (format!("A variant of {}. ", game.name), description),
        None => ("Goal: ".into(), game.goal.into()),
    };
    let class = if is_replay { "play replay" } else { "play" };
    let get_facing = move || {
        let is_far_seat_to_move = || {
            match_store.seats.read().iter().any(|seat_view| {
                seat_view.is_to_move && Some(seat_view.seat) != find_near_seat(match_store)
            })
        };
        (is_tabletop_mode.get() && match_store.controls.read().can_play_face_to_face)
            .then(|| if is_far_seat_to_move() { "far" } else { "near" })
    };
    view! {
        <div
            {..create_conditional_class(
                class,
                "game-over",
                move || match_store.controls.read().is_over,
            )}
            {..create_dynamic_attribute("data-facing", get_facing)}
            on:keydown=move |event| shortcuts.handle_key_down(&event)
            // Prefetch the panels chunk: a player will need it, possibly after going offline.
            on:pointerup=|_| drop(chunks::load_chunk::<PanelsChunk>())
        >
            <div class="game-layout">
                <GameHeader match_store game host_context />
                <SeatPanels match_store />
                <BoardArea match_store>
                    <TipCallout match_store />
                </BoardArea>
                <SidePanel match_store repository should_open_review />
                <Toolbar match_store rules>
                    <GameMenu match_store is_tabletop_mode shortcuts host_context />
                </Toolbar>
            </div>
            <MovePanel match_store />
            <div class="about">
                {(host_context == HostContext::Site)
                    .then(|| view! { <LessonPrompt match_store /> })} <p>
                    <strong>{label}</strong>
                    {goal}
                </p> <p>{site_config::get_credit(game)}" "{game.reconstruction}</p>
            </div>
            <ShortcutsDialog shortcuts />
            <RulesPanel match_store rules />
        </div>
    }
}

#[component]
fn GameHeader(
    match_store: MatchStore,
    game: &'static GameInfo,
    host_context: HostContext,
) -> impl IntoView {
    let is_zoomed = Signal::derive(move || match_store.viewport.read().zoom > MIN_ZOOM_PERCENT);
    let list_zoom_items = move || {
        (is_zoomed.get() || match_store.board.read().layout.cells.len() > MAX_UNZOOMED_CELLS)
            .then_some(())
    };
    let render_badge = |text| {
        view! {
            <span class="badge" title=text>
                "Partly reconstructed"
            </span>
        }
    };
    view! {
        <div class="heading">
            {(host_context == HostContext::Site).then(HomeLink)} <div class="titles">
                <h1>
                    {match_store.read_state(|state| site_config::get_game_name(state.session()))}
                </h1>
                {game.reconstruction.map(render_badge)}
                {match_store.room_views.map(|room_views| (room_views.badge)(match_store))}
                <p class="goal-line">
                    <Icon name="trophy" />
                    <span class="visually-hidden">"Goal: "</span>
                    <span prop:textContent=create_text_memo(move || {
                        match_store.prompt.read().goal.clone()
                    })></span>
                </p>
            </div> <KeyedList items=list_zoom_items let:_>
                <ToolbarButton
                    icon="zoom"
                    label="Zoom"
                    class="allow-repeat"
                    is_pressed=is_zoomed
                    on_press=move || match_store.viewport.write().toggle_zoom()
                />
            </KeyedList>
        </div>
    }
}
