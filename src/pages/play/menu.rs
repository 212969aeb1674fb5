//! The game menu: every action that is not on the toolbar.

use leptos::prelude::*;
use xenoboard_config::{GamePage, Route};
use xenoboard_match::{Event, Mode, PromptView};
use xenoboard_rules::presentation::{ChoiceButton, InputTarget, ManualEvent};

use super::{result_panel, tips};
use crate::components::game::{Shortcuts, open_analysis};
use crate::platform::{site_config, url};
use crate::stores::MatchStore;
use crate::stores::host_context::HostContext;
use crate::ui::settings::{self, Settings};
use crate::ui::{FigureIcon, ToolbarButton, close_modal, menu};

#[derive(Clone, Copy, PartialEq, Hash)]
pub enum ModalKind {
    Menu,
    Share,
    Export,
}

#[derive(Clone, Copy)]
pub struct MenuContext {
    pub match_store: MatchStore,
    pub is_tabletop_mode: RwSignal<bool>,
    pub shortcuts: Shortcuts,
    pub host_context: HostContext,
    pub open_modal: RwSignal<Option<ModalKind>>,
}

#[component]
pub fn MenuItems(context: MenuContext) -> impl IntoView {
    let MenuContext { match_store, is_tabletop_mode, shortcuts, host_context, open_modal } =
        context;
    let (controls, settings) = (match_store.controls.get_untracked(), expect_context::<Settings>());
    // The invitation omits a start position from the editor or a puzzle, which the invitee would
    // not expect.
    let (game, (game_id, options)) = match_store.read_state(|state| {
        (state.session().game(), site_config::get_url_parameters(state.session()))
    });
    let invite_url = url::format_game_url(GamePage::Invite, &game_id, &options, &[]);
    let (human_count, seat_count) = match_store
        .read_state(|state| (state.game().human_seats().count(), state.session().seats()));
    let (has_humans, is_all_human) = (human_count > 0, human_count == seat_count);
    let is_play_mode = match_store.room_views.is_none()
        && match_store.read_state(|state| state.mode() == Mode::Play);
    let is_site = host_context == HostContext::Site;
    let render_action_item = |is_visible: bool, icon, label, action: Callback<()>| {
        is_visible.then(|| menu::render_menu_item(icon, label, action))
    };
    let render_modal_item = move |icon, label, modal_kind| view! { <ToolbarButton icon label on_press=move || open_modal.set(Some(modal_kind)) /> };
    let render_link_item = |is_visible: bool, icon, label, url| {
        is_visible.then(|| menu::render_menu_link(icon, label, url))
    };
    let render_secondary_choice = move |(name, choice): (String, ChoiceButton)| {
        let handle_click = move |_| {
            close_modal();
            match_store.send_event(Event::Select(InputTarget::choice(name.clone())));
        };
        let figure = choice.figure.map(|figure| view! { <FigureIcon figure /> });
        view! {
            <button type="button" class="control" on:click=handle_click>
                {figure}
                {choice.label}
            </button>
        }
    };
    let render_event_item = move |event: &ManualEvent| {
        let token = event.token;
        render_action_item(
            true,
            "plus",
            event.label,
            (move || match_store.send_event(Event::SceneEvent(token.into()))).into(),
        )
    };
    let PromptView { choices, events, .. } = match_store.prompt.get_untracked();
    let (is_guided, is_muted) = (controls.is_guided, settings.is_muted.get_untracked());
    let tips_label = if is_guided { "Turn tips off" } else { "Turn tips on" };
    let sound_item =
        if is_muted { ("muted", "Turn sound on") } else { ("sound", "Turn sound off") };
    view! {
        <div class="menu">
            {choices
                .into_iter()
                .filter(|choice| choice.1.is_secondary)
                .map(render_secondary_choice)
                .collect_view()} {events.iter().map(render_event_item).collect_view()}
            {[
                render_action_item(
                    controls.can_resign,
                    "flag",
                    "Resign",
                    (move || match_store.send_event(Event::PromptResignation)).into(),
                ),
                render_action_item(
                    controls.can_resign && is_all_human,
                    "draw",
                    "Agree to a draw",
                    (move || match_store.send_event(Event::TypedMove("draw-agreed".into()))).into(),
                ),
                render_action_item(
                    is_play_mode && controls.is_over,
                    "redo",
                    "Swap sides and play",
                    (move || result_panel::start_next_game(match_store, None)).into(),
                ),
                render_action_item(
                    is_site && match_store.read_state(|state| state.game().can_be_analysed()),
                    "eye",
                    "Analyse",
                    (move || open_analysis(match_store)).into(),
                ),
                render_action_item(
                    true,
                    "flip",
                    "Flip the board",
                    (move || match_store.flip_board()).into(),
                ),
                render_action_item(
                    is_play_mode && has_humans,
                    "hint",
                    tips_label,
                    (move || tips::set_tips_enabled(match_store, !is_guided)).into(),
                ),
                render_action_item(
                    true,
                    sound_item.0,
                    sound_item.1,
                    (move || settings.toggle_sound()).into(),
                ),
                render_action_item(
                    is_site,
                    "theme",
                    "Light or dark",
                    settings::toggle_theme.into(),
                ),
                render_action_item(
                    is_site && controls.can_play_face_to_face,
                    "face",
                    "Lay the device flat",
                    (move || is_tabletop_mode.set(!is_tabletop_mode.get_untracked())).into(),
                ),
                render_action_item(
                    true,
                    "keys",
                    "Keyboard shortcuts",
                    (move || shortcuts.open_modal()).into(),
                ),
            ]} {render_modal_item("share", "Share", ModalKind::Share)}
            {is_site.then(|| render_modal_item("export", "Export", ModalKind::Export))}
            {[
                render_link_item(
                    !site_config::list_relays().is_empty(),
                    "friend",
                    "Play a friend",
                    invite_url,
                ),
                render_link_item(
                    is_site,
                    "plus",
                    "New game",
                    url::format_game_url(GamePage::NewGame, &game_id, "", &[]),
                ),
                render_link_item(
                    true,
                    "rules",
                    "Lesson",
                    url::format_page_url(GamePage::Lesson, game),
                ),
                render_link_item(is_site, "clock", "My games", Route::SavedGames.to_url()),
                render_link_item(
                    true,
                    "logo",
                    if is_site { "All games" } else { "Full site" },
                    Route::Home.to_url(),
                ),
            ]}
        </div>
    }
}
