//! The analysis page: layout, toolbar and keyboard shortcuts.

use gloo::events::{EventListener, EventListenerOptions};
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::KeyboardEvent;
use xenoboard_client::analysis::{DrawingColour, Study};
use xenoboard_rules::tree::NodeId;

use super::autosave;
use super::autosave::SaveSlot;
use super::chapters::ChapterList;
use super::engine::EnginePanel;
use super::menu::{AnalysisMenu, ModalKind, ShortcutList};
use super::notes::{AnnotationForm, AnnotationPanel, ChanceOutcomes};
use super::pen::PenPanel;
use super::sharing::{AnalysisExport, AnalysisLinks, PuzzleCreator};
use super::store::AnalysisStore;
use super::tree::TreePanel;
use crate::components::game::{
    BoardArea, ChoiceBar, InputErrorAlert, Messages, PromptLines, RulesPanel, RulesStore,
    SeatPanels, Shortcuts, Trays,
};
use crate::components::site_links::{FullSiteLink, HomeLink};
use crate::platform::{dom, site_config};
use crate::ui::{Alert, Button, Modal, ToolbarButton, create_text_memo};

/// Without a `save_slot` the page is a read-only embed. `errors` are those found while loading the
/// record.
#[component]
pub fn AnalysisPage(
    study: Study,
    errors: Vec<String>,
    save_slot: Option<SaveSlot>,
    chapter: Option<usize>,
) -> impl IntoView {
    let (game, is_read_only) = (study.session().game(), save_slot.is_none());
    let title = study
        .tag("Event")
        .filter(|_| chapter.is_some() || is_read_only)
        .map_or_else(|| site_config::get_game_name(study.session()), String::from);
    let (store, open_modal, rules) = (
        AnalysisStore::new(study, is_read_only, chapter.is_some()),
        RwSignal::new(None),
        RulesStore::new(game),
    );
    let (match_store, shortcuts) = (store.match_store, Shortcuts::new(store.match_store));
    save_slot.into_iter().for_each(|save_slot| autosave::enable_autosave(store, save_slot));
    StoredValue::new_local(EventListener::new_with_options(
        &window(),
        "keydown",
        EventListenerOptions::enable_prevent_default(),
        move |event| {
            if handle_key_down(store, open_modal, event.unchecked_ref()).is_none() {
                shortcuts.handle_key_down(event.unchecked_ref());
            }
        },
    ));
    let render_modal = move || match open_modal.get_untracked() {
        Some(ModalKind::Note) => view! { <AnnotationForm store /> }.into_any(),
        Some(ModalKind::Share) => view! { <AnalysisLinks store /> }.into_any(),
        Some(ModalKind::Export) => view! { <AnalysisExport store /> }.into_any(),
        Some(ModalKind::Puzzle) => view! { <PuzzleCreator store /> }.into_any(),
        Some(ModalKind::Chapters) => {
            view! { <ChapterList game current_chapter=chapter /> }.into_any()
        }
        Some(ModalKind::Shortcuts) => view! { <ShortcutList /> }.into_any(),
        _ => view! { <AnalysisMenu store open_modal rules /> }.into_any(),
    };
    let render_error = |error: String| {
        view! {
            <Alert message=format!(
                "Part of this could not be played: {}.",
                error.trim_end_matches('.'),
            ) />
        }
    };
    let render_chapters_button = move || {
        view! {
            <Button
                class="button quiet"
                label="Strategy"
                on_press=move || open_modal.set(Some(ModalKind::Chapters))
            />
        }
    };
    view! {
        <div
            class="play analysis"
            class:read-only=is_read_only
            class:drawing-mode=move || store.pen_colour.read().is_some()
        >
            <div class="game-layout">
                <div class="heading">
                    {(!is_read_only).then(HomeLink)} <div class="titles">
                        <h1>{title}</h1>
                    </div> {is_read_only.then(FullSiteLink)}
                    {(!is_read_only).then(render_chapters_button)}
                </div>
                <SeatPanels match_store />
                <BoardArea match_store />
                <section class="dock" aria-label="Analysis">
                    {errors.into_iter().map(render_error).collect_view()}
                    {(!is_read_only).then(|| view! { <PenPanel store /> })}
                    <AnnotationPanel store />
                    {(!is_read_only).then(|| view! { <ChanceOutcomes store /> })}
                    <PromptLines match_store />
                    <ChoiceBar match_store />
                    <InputErrorAlert match_store />
                    <EnginePanel store />
                    <Trays match_store />
                    <Messages match_store />
                </section>
                <Toolbar store open_modal rules />
            </div>
            <TreePanel store />
            <div class="about">
                <p>{site_config::get_credit(game)}" "{game.reconstruction}</p>
            </div>
            <Modal
                title=Signal::derive(move || open_modal.get().map(ModalKind::title))
                on_close=move || open_modal.set(None)
                children=std::sync::Arc::new(render_modal)
            />
            <RulesPanel match_store rules />
        </div>
    }
}

fn toggle_pen(store: AnalysisStore) {
    store.pen_colour.update(|pen_colour| {
        *pen_colour = pen_colour.is_none().then_some(DrawingColour::default())
    });
}

#[component]
fn Toolbar(
    store: AnalysisStore,
    open_modal: RwSignal<Option<ModalKind>>,
    rules: RulesStore,
) -> impl IntoView {
    let has_previous = store.handler.derive_memo(|handler| handler.study.cursor() != NodeId::START);
    let has_next = store
        .handler
        .derive_memo(|handler| !handler.study.tree().children(handler.study.cursor()).is_empty());
    let move_count = store.handler.derive_memo(|handler| handler.study.session().moves().len());
    let mode_buttons = match store.is_read_only {
        true => view! {
            <ToolbarButton
                icon="flip"
                label="Flip"
                class="allow-repeat"
                on_press=move || store.match_store.flip_board()
            />
            <ToolbarButton
                icon="rules"
                label="Rules"
                class="open-rules"
                on_press=move || rules.toggle_panel()
            />
        }
        .into_any(),
        false => view! {
            <ToolbarButton
                icon="move"
                label="Draw"
                class="allow-repeat"
                is_pressed=Signal::derive(move || store.pen_colour.read().is_some())
                on_press=move || toggle_pen(store)
            />
            <ToolbarButton
                icon="say"
                label="Note"
                on_press=move || open_modal.set(Some(ModalKind::Note))
            />
            <ToolbarButton
                icon="menu"
                label="Menu"
                on_press=move || open_modal.set(Some(ModalKind::Menu))
            />
        }
        .into_any(),
    };
    view! {
        <div class="toolbar" role="group" aria-label="Analysis controls">
            <ToolbarButton
                icon="back"
                label="Back"
                class="allow-repeat"
                is_enabled=has_previous.into()
                on_press=store.create_press_handler(|study| study.move_cursor_by(-1))
            />
            <ToolbarButton
                icon="forward"
                label="Forward"
                class="allow-repeat"
                is_enabled=has_next.into()
                on_press=store.create_press_handler(|study| study.move_cursor_by(1))
            />
            {mode_buttons}
            <p
                class="visually-hidden"
                aria-live="polite"
                prop:textContent=create_text_memo(move || format!("Step {}", move_count.get()))
            ></p>
        </div>
    }
}

/// Returns `None` to leave the key to the common match shortcuts.
fn handle_key_down(
    store: AnalysisStore,
    open_modal: RwSignal<Option<ModalKind>>,
    event: &KeyboardEvent,
) -> Option<()> {
    if !dom::can_be_shortcut(event) {
        return None;
    }
    let can_use_arrow_keys = dom::find_event_ancestor(event, ".board,[data-choice]").is_none();
    match event.key().to_ascii_lowercase().as_str() {
        "[" => store.update_study(|study| study.move_cursor_by(-1)),
        "]" => store.update_study(|study| study.move_cursor_by(1)),
        "arrowleft" if can_use_arrow_keys => store.update_study(|study| study.move_cursor_by(-1)),
        "arrowright" if can_use_arrow_keys => store.update_study(|study| study.move_cursor_by(1)),
        "{" => store.update_study(|study| study.go_to_index(0)),
        "}" => store.update_study(|study| study.move_cursor_by(isize::MAX)),
        "," => store.update_study(|study| study.go_to_sibling(-1)),
        "." => store.update_study(|study| study.go_to_sibling(1)),
        "?" => open_modal.set(Some(ModalKind::Shortcuts)),
        _ if store.is_read_only => return None,
        "n" => open_modal.set(Some(ModalKind::Note)),
        "d" => toggle_pen(store),
        "e" => store.toggle_engine(),
        "u" => store.update_study(Study::undo),
        "y" => store.update_study(Study::redo),
        _ => return None,
    }
    event.prevent_default();
    Some(())
}
