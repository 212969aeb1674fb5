//! Keyboard shortcuts for every page with a match.

use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Element, KeyboardEvent};
use xenoboard_match::Event;
use xenoboard_rules::presentation::{CANCEL_CHOICE, InputTarget};

use crate::platform::dom;
use crate::stores::MatchStore;
use crate::ui::IconButton;
use crate::ui::focus::BOARD_SELECTOR;

#[derive(Clone, Copy)]
pub struct Shortcuts {
    pub(super) match_store: MatchStore,
    pub(super) is_modal_open: RwSignal<bool>,
}

impl Shortcuts {
    pub fn new(match_store: MatchStore) -> Self {
        Self { match_store, is_modal_open: RwSignal::new(false) }
    }

    pub fn open_modal(self) {
        self.is_modal_open.set(true);
    }

    pub fn handle_key_down(self, event: &KeyboardEvent) {
        let match_store = self.match_store;
        if !dom::can_be_shortcut(event) {
            return;
        }
        match event.key().to_ascii_lowercase().as_str() {
            "escape" => match_store.send_event(Event::Select(InputTarget::choice(CANCEL_CHOICE))),
            "b" => dom::focus_in_page(BOARD_SELECTOR),
            "c" => dom::focus_in_page(
                "[data-choice], .blunder-warning button, .result .button, .privacy-screen button, .instruction-panel .button",
            ),
            "m" => dom::focus_in_page("input[name=move]"),
            "r" => match_store.send_event(Event::RepeatLastMove),
            "p" => match_store.send_event(Event::ShowMessage(
                match_store.board.with_untracked(|view| view.scene.describe_position(&view.layout)),
            )),
            key @ ("arrowleft" | "arrowup" | "arrowright" | "arrowdown") => {
                if focus_adjacent_choice(
                    &event_target(event),
                    matches!(key, "arrowright" | "arrowdown"),
                )
                .is_none()
                {
                    return;
                }
            }
            "h" => match_store.send_event(Event::RequestHint),
            "u" => match_store.send_event(Event::Undo),
            "y" => match_store.send_event(Event::Redo),
            "[" => match_store.send_event(Event::SeekBy(-1)),
            "]" => match_store.send_event(Event::SeekBy(1)),
            "f" => match_store.flip_board(),
            "?" => self.open_modal(),
            _ => return,
        }
        event.prevent_default();
    }
}

#[component]
pub fn ShortcutsButton(shortcuts: Shortcuts) -> impl IntoView {
    view! {
        <IconButton
            icon="keys"
            label="Keyboard shortcuts"
            on_press=move || shortcuts.open_modal()
        />
    }
}

/// Moves the focus from the choice `from` to the next or previous one, wrapping around.
fn focus_adjacent_choice(from: &Element, is_forward: bool) -> Option<()> {
    let buttons = document().query_selector_all("[data-choice]").ok()?;
    let button_count = buttons.length();
    let current_index =
        (0..button_count).find(|&index| from.is_same_node(buttons.item(index).as_ref()))?;
    dom::focus_element(
        buttons
            .item((current_index + if is_forward { 1 } else { button_count - 1 }) % button_count)?
            .unchecked_ref(),
    );
    Some(())
}
