//! The analysis board's menu and its list of keyboard shortcuts.

use leptos::prelude::*;

use xenoboard_config::{GamePage, Route};
use xenoboard_rules::Session;

use super::store::AnalysisStore;
use crate::components::game::RulesStore;
use crate::platform::url;
use crate::ui::ToolbarButton;
use crate::ui::menu::{self, render_menu_link};

#[derive(Clone, Copy, PartialEq, Hash)]
pub enum ModalKind {
    Note,
    Menu,
    Share,
    Export,
    Puzzle,
    Chapters,
    Shortcuts,
}

impl ModalKind {
    pub fn title(self) -> &'static str {
        match self {
            Self::Note => "This move",
            Self::Menu => "Menu",
            Self::Share => "Share",
            Self::Export => "Export",
            Self::Puzzle => "Make a puzzle",
            Self::Chapters => "Strategy",
            Self::Shortcuts => "Keyboard shortcuts",
        }
    }
}

/// The URLs for continuing against the computer, and for the editor.
fn format_continuation_urls(session: &Session) -> (Option<String>, String) {
    let setup =
        session.view().snapshot(session.view().step_count_after(session.moves().len())).setup();
    (
        session.turn().seat().map(|_| url::format_continuation_url(session, &setup)),
        url::format_position_url(GamePage::Editor, session, &setup, &[]),
    )
}

#[component]
pub fn AnalysisMenu(
    store: AnalysisStore,
    open_modal: RwSignal<Option<ModalKind>>,
    rules: RulesStore,
) -> impl IntoView {
    let (play_url, edit_url) =
        store.handler.read_handler(|handler| format_continuation_urls(handler.study.session()));
    let render_modal_item = move |icon, label, modal_kind| view! { <ToolbarButton icon label on_press=move || open_modal.set(Some(modal_kind)) /> };
    let render_action_item = move |icon, label, action: fn(AnalysisStore, RulesStore)| {
        menu::render_menu_item(icon, label, (move || action(store, rules)).into())
    };
    let engine_label = if store.handler.read_handler(|handler| handler.analyser.is_enabled) {
        "Turn the engine off"
    } else {
        "Turn the engine on"
    };
    view! {
        <div class="menu">
            {render_action_item("hint", engine_label, |store, _| store.toggle_engine())}
            {render_action_item(
                "flip",
                "Flip the board",
                |store, _| store.match_store.flip_board(),
            )} {play_url.map(|url| render_menu_link("forward", "Play on from here", url))}
            {render_modal_item("trophy", "Make a puzzle", ModalKind::Puzzle)}
            {render_modal_item("share", "Share", ModalKind::Share)}
            {render_modal_item("export", "Export", ModalKind::Export)}
            {render_modal_item("eye", "Strategy", ModalKind::Chapters)}
            {render_menu_link("move", "Edit the position", edit_url)}
            {render_action_item("rules", "Rules", |_, rules| rules.toggle_panel())}
            {render_modal_item("keys", "Keyboard shortcuts", ModalKind::Shortcuts)}
            {render_menu_link("clock", "My games", Route::SavedGames.to_url())}
            {render_menu_link("logo", "All games", Route::Home.to_url())}
        </div>
    }
}

#[component]
pub fn ShortcutList() -> impl IntoView {
    let shortcuts = [
        ("[ ]", "Back and forward. So are ← and →, away from the board."),
        ("{ }", "The start, and the end of this line."),
        (", .", "The move that was tried before or after this one."),
        ("N", "Comment on this move, mark, promote or delete it."),
        ("D", "Draw: Enter on two squares for an arrow, or twice on one for a circle."),
        ("E", "The engine on or off."),
        ("U Y", "Undo and redo."),
        ("B C M", "Go to the board, the choices, or the box for typing a move."),
        ("F", "Flip the board."),
    ];
    menu::render_shortcut_list(&shortcuts)
}
