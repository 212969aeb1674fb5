//! The buttons for a move's choices.

use leptos::prelude::*;
use web_sys::MouseEvent;
use xenoboard_match::{Event, Mode};
use xenoboard_rules::presentation::{CANCEL_CHOICE, ChoiceButton, InputTarget};
use xenoboard_rules::view::READY_CHOICE;

use crate::platform::dom;
use crate::stores::MatchStore;
use crate::ui::focus::BOARD_SELECTOR;
use crate::ui::{
    Button, FigureIcon, KeyedList, create_conditional_class, create_dynamic_attribute,
};

/// A button that is not part of a move.
#[derive(Clone, Copy, Hash)]
enum NavigationAction {
    Next,
    GoToStart,
    GoToLatest,
    Retry,
}

/// The choices that no card or tile represents, if `is_anchored` equals whether the prompt is
/// anchored to a piece.
fn list_choice_buttons(match_store: MatchStore, is_anchored: bool) -> Vec<(String, ChoiceButton)> {
    let (prompt, seats) = (match_store.prompt.read(), match_store.seats.read());
    let seat_items = seats.iter().flat_map(|seat| &seat.panel.items);
    let items: Vec<_> =
        prompt.trays.iter().flat_map(|tray| &tray.items).chain(seat_items).collect();
    let has_item = |name: &String| items.iter().any(|item| item.choice.as_ref() == Some(name));
    let choices = prompt.choices.iter().filter(|_| prompt.anchor_cell.is_some() == is_anchored);
    choices.filter(|(name, choice)| !choice.is_secondary && !has_item(name)).cloned().collect()
}

/// The choices for one piece, in a callout beside it.
#[component]
pub fn ChoiceCallout(match_store: MatchStore) -> impl IntoView {
    let is_empty = move || list_choice_buttons(match_store, true).is_empty();
    view! {
        <div
            {..create_conditional_class("callout choices", "is-empty", is_empty)}
            {..create_dynamic_attribute(
                "data-beside",
                move || match_store.prompt.read().anchor_cell.clone(),
            )}
        >
            <KeyedList items=move || list_choice_buttons(match_store, true) let:button>
                <ChoiceButton match_store name=button.0 choice=button.1 />
            </KeyedList>
        </div>
    }
}

#[component]
pub fn ChoiceBar(match_store: MatchStore) -> impl IntoView {
    let is_replay = match_store.read_state(|state| state.mode() == Mode::Replay);
    let list_actions = move || match match_store.controls.get() {
        controls if is_replay => {
            vec![if controls.is_viewing_history {
                NavigationAction::Next
            } else {
                NavigationAction::GoToStart
            }]
        }
        controls if controls.is_viewing_history => vec![NavigationAction::GoToLatest],
        controls if controls.is_stalled => vec![NavigationAction::Retry],
        _ => Vec::new(),
    };
    view! {
        <div class="choices">
            <KeyedList items=move || list_choice_buttons(match_store, false) let:button>
                <ChoiceButton match_store name=button.0 choice=button.1 />
            </KeyedList>
            <KeyedList items=list_actions let:action>
                <ActionButton match_store action />
            </KeyedList>
        </div>
    }
}

#[component]
fn ChoiceButton(match_store: MatchStore, name: String, choice: ChoiceButton) -> impl IntoView {
    let choice_name = name.clone();
    let class = match &*name {
        CANCEL_CHOICE => "button quiet",
        READY_CHOICE => "button primary",
        _ => "button choice",
    };
    view! {
        <button
            type="button"
            class=class
            data-choice=name
            on:click=move |event| select_choice(match_store, &choice_name, &event)
        >
            {choice.figure.map(|figure| view! { <FigureIcon figure /> })}
            {choice.label}
        </button>
    }
}

#[component]
fn ActionButton(match_store: MatchStore, action: NavigationAction) -> impl IntoView {
    let (class, label) = match action {
        NavigationAction::Next => ("button primary allow-repeat", "Next"),
        NavigationAction::GoToStart => ("button", "From the start"),
        NavigationAction::GoToLatest => ("button primary", "Back to the game"),
        NavigationAction::Retry => ("button primary", "Try again"),
    };
    let handle_press = move || {
        match_store.send_event(match action {
            NavigationAction::Next => Event::SeekBy(1),
            NavigationAction::GoToStart => Event::SeekTo(0),
            NavigationAction::GoToLatest => Event::SeekTo(usize::MAX),
            NavigationAction::Retry => Event::Retry,
        });
    };
    view! { <Button class label on_press=handle_press /> }
}

/// After a keyboard selection the focus returns to the board, since the button is about to be
/// removed.
pub fn select_choice(match_store: MatchStore, name: &str, click: &MouseEvent) {
    match_store.send_event(Event::Select(InputTarget::choice(name.to_owned())));
    if click.detail() == 0 {
        let needs_another_choice = {
            let marks = &match_store.board.read_untracked().marks;
            !marks.selected_targets.is_empty() && marks.targets.is_empty()
        };
        dom::focus_in_page(if needs_another_choice { ".prompt" } else { BOARD_SELECTOR });
    }
}
