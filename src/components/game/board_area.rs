//! The board with its callouts and the device handover overlay.

use std::rc::Rc;

use gloo::events::{EventListener, EventListenerOptions};
use leptos::html::Div;
use leptos::prelude::*;
use xenoboard_match::{Event, Handover};
use xenoboard_rules::presentation::{Cell, InputTarget, Piece};

use super::callouts;
use super::choices::ChoiceCallout;
use crate::board::{Board, Gesture};
use crate::platform::{dom, time};
use crate::stores::MatchStore;
use crate::ui::{
    Button, KeyedList, create_boxed_effect, create_conditional_class, create_text_memo,
};

/// The board, covered by an overlay while the device is passed between players. `children` are
/// additional callouts.
#[component]
pub fn BoardArea(
    match_store: MatchStore,
    #[prop(optional)] children: Option<Children>,
) -> impl IntoView {
    let container = NodeRef::<Div>::new();
    let update_callouts = move || {
        if let Some(container) = container.try_get_untracked().flatten() {
            callouts::position_callouts(&container);
        }
    };
    create_boxed_effect(move || {
        match_store.event_processed.track();
        match_store.viewport.track();
        // Deferred until the DOM is updated.
        time::defer(update_callouts);
    });
    // Scroll events do not bubble.
    let capture_options = EventListenerOptions::run_in_capture_phase();
    StoredValue::new_local(["resize", "scroll"].map(|event_name| {
        EventListener::new_with_options(&window(), event_name, capture_options, move |_| {
            update_callouts()
        })
    }));
    let get_board_size = move || match_store.board.read().layout.size;
    let is_wide = move || get_board_size().x > get_board_size().y * 5 / 4;
    let aspect_ratio =
        create_text_memo(move || format!("{} / {}", get_board_size().x, get_board_size().y));
    create_boxed_effect(move || {
        container.get().iter().for_each(|container| {
            dom::set_style(container, "--board-aspect-ratio", &aspect_ratio.read())
        });
    });
    view! {
        <div {..create_conditional_class("stage", "wide", is_wide)} node_ref=container>
            <Board
                board_view=match_store.board
                viewport=match_store.viewport
                on_gesture=Rc::new(move |gesture| handle_gesture(match_store, gesture))
            />
            <ChoiceCallout match_store />
            {children.map(|children| children())}
            <KeyedList items=move || match_store.prompt.read().handover.clone() let:handover>
                <HandoverOverlay match_store handover />
            </KeyedList>
        </div>
    }
}

#[component]
fn HandoverOverlay(match_store: MatchStore, handover: Handover) -> impl IntoView {
    let player_name = handover.name;
    let (heading, explanation) = match handover.is_by_link {
        true => (
            format!("This link is for {player_name}"),
            "It shows their secrets. If you are the one who sent it, close it.",
        ),
        false => (
            format!("Pass the device to {player_name}"),
            "The set-up is secret, so everyone else should look away.",
        ),
    };
    view! {
        <div class="privacy-screen">
            <h2>{heading}</h2>
            <p>{explanation}</p>
            <Button
                class="button primary"
                label=format!("I am {player_name}")
                on_press=match_store.create_press_handler(|| Event::ConfirmHandover)
            />
        </div>
    }
}

fn handle_gesture(match_store: MatchStore, gesture: Gesture) {
    match gesture {
        Gesture::Hover(cell) => inspect_cell(match_store, cell),
        Gesture::DragStart(cell) => {
            match_store.send_event(Event::DragStart(InputTarget::Cell(cell)))
        }
        Gesture::Drop(target) => match_store.send_event(Event::Drop(target)),
        Gesture::Zoom(_) => {}
        Gesture::Cancel => match_store.send_event(Event::ClearSelection),
        Gesture::Tap(target) => {
            inspect_cell(match_store, target.cell());
            match_store.send_event(Event::Select(target));
        }
    }
}

fn inspect_cell(match_store: MatchStore, cell: Option<Cell>) {
    let Some(view) = match_store.board.try_read_untracked() else { return };
    let inspected_piece = cell.and_then(|cell| {
        let notes = view.scene.notes_at(cell).collect::<Vec<_>>().join(", ");
        let create_empty_piece =
            || Piece { name: view.layout.cell(cell).name.clone(), ..Piece::default() };
        match view.scene.piece_at(cell).cloned() {
            piece if notes.is_empty() => piece,
            piece => {
                let piece = piece.unwrap_or_else(create_empty_piece);
                Some(Piece { name: format!("{}, {notes}", piece.name), ..piece })
            }
        }
    });
    if *match_store.inspected_piece.read_untracked() != inspected_piece {
        match_store.inspected_piece.set(inspected_piece);
    }
}
