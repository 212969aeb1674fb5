//! The rules panel and the shortcut list. Their chunk is fetched when either is opened.

use std::sync::Arc;

use leptos::html::Section;
use leptos::prelude::*;
use web_sys::KeyboardEvent;
use xenoboard_config::GamePage;
use xenoboard_match::Mode;
use xenoboard_render::{Markup, markup};
use xenoboard_rules::Session;

use super::rules::RulesStore;
use super::shortcuts::Shortcuts;
use crate::platform::chunks::LazyChunk;
use crate::platform::{dom, site_config, url};
use crate::stores::MatchStore;
use crate::ui::{IconButton, KeyedList, LazyView, Link, Modal, menu};

const SHORTCUTS: [(&str, &str); 14] = [
    ("Arrow keys", "Move about the board, or among cards and choices"),
    ("Enter, Space", "Pick a square, an edge or a choice"),
    ("Esc", "Cancel a half-made move"),
    ("B", "Go to the board"),
    ("C", "Go to the choices and cards"),
    ("R", "Repeat the last move"),
    ("P", "Read out the position"),
    ("F", "Flip the board"),
    ("?", "Show this list"),
    ("M", "Type a move"),
    ("H", "Show a hint"),
    ("U", "Undo"),
    ("Y", "Redo"),
    ("[ and ]", "Step back and forward"),
];
/// How many of the leading `SHORTCUTS` also work in a lesson.
const LESSON_SHORTCUT_COUNT: usize = 9;

struct HelpChunk {
    render_rules: fn(MatchStore, RulesStore) -> AnyView,
    render_shortcuts: fn(MatchStore) -> AnyView,
}

impl LazyChunk for HelpChunk {
    const DISPLAY_NAME: &str = "the help";

    fn create_entry_points() -> Self {
        Self { render_rules, render_shortcuts }
    }
}

#[component]
pub fn RulesPanel(match_store: MatchStore, rules: RulesStore) -> impl IntoView {
    view! {
        <KeyedList items=move || rules.article.read().as_ref().map(drop) let:_>
            <LazyView children=move |chunk: HelpChunk| (chunk.render_rules)(match_store, rules) />
        </KeyedList>
    }
}

#[component]
pub fn ShortcutsDialog(shortcuts: Shortcuts) -> impl IntoView {
    let Shortcuts { match_store, is_modal_open } = shortcuts;
    let render_list = move || {
        view! { <LazyView children=move |chunk: HelpChunk| (chunk.render_shortcuts)(match_store) /> }.into_any()
    };
    view! {
        <Modal
            title=Signal::derive(move || is_modal_open.get().then_some("Keyboard shortcuts"))
            on_close=move || is_modal_open.set(false)
            children=Arc::new(render_list)
        />
    }
}

fn render_shortcuts(match_store: MatchStore) -> AnyView {
    let is_guided =
        match_store.read_state(|state| matches!(state.mode(), Mode::Lesson | Mode::Puzzle));
    menu::render_shortcut_list(if is_guided {
        &SHORTCUTS[..LESSON_SHORTCUT_COUNT]
    } else {
        &SHORTCUTS
    })
    .into_any()
}

/// The rules page describes the default game, so a variant's differences are stated first.
fn format_variant_preface(session: &Session) -> Option<Markup> {
    let variant = site_config::find_variant(session)?;
    Some(markup!(
        r#"<p class="preface"><b>{}</b> is a variant. {}<br>Its goal: {} Below are the usual rules of {}.</p>"#,
        variant.name(),
        variant.about().unwrap_or_default(),
        site_config::get_goal_text(session),
        session.game().name,
    ))
}

fn render_rules(match_store: MatchStore, rules: RulesStore) -> AnyView {
    let preface =
        match_store.read_state(|state| format_variant_preface(state.session())).unwrap_or_default();
    let article = markup!("{}{}", preface, rules.article.get_untracked().unwrap_or_default());
    let section = NodeRef::<Section>::new();
    section.on_load(move |section| {
        dom::set_markup(&section, &article);
        dom::focus_element(&section);
    });
    let handle_key_down = move |event: KeyboardEvent| {
        // Game shortcuts are disabled inside the rules panel.
        event.stop_propagation();
        if event.key() == "Escape" {
            rules.close_panel();
        }
    };
    view! {
        <div class="rules-panel" on:keydown=handle_key_down>
            <div class="bar">
                <Link label="Full page" url=rules.page_url() />
                <Link label="Lesson" url=url::format_page_url(GamePage::Lesson, rules.game) />
                <IconButton
                    icon="close"
                    label="Close the rules"
                    on_press=move || rules.close_panel()
                />
            </div>
            <section node_ref=section class="rules" aria-label="Rules" tabindex="0"></section>
        </div>
    }
    .into_any()
}
