//! A card, a die or a reserve piece. Pressing any item shows its description. An available item is
//! also selected by the press, or can be dragged to the board.

use std::cell::Cell;

use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Element, MouseEvent, PointerEvent};
use xenoboard_match::Event;
use xenoboard_rules::presentation::{InputTarget, Point, TrayItem};

use super::choices::select_choice;
use crate::board::find_input_target;
use crate::platform::dom::{self, get_client_point};
use crate::stores::MatchStore;
use crate::ui::{FigureIcon, create_dynamic_attribute};

/// A press that moves less than this is a tap.
const DRAG_THRESHOLD_PX: i32 = 10;

#[derive(Clone, Copy, PartialEq)]
enum DragState {
    Idle,
    Pressed(Point),
    Dragging(Point),
    /// The click that follows a drag is ignored.
    Dropped,
}

thread_local! {
    // One pointer drags at a time.
    static DRAG_STATE: Cell<DragState> = const { Cell::new(DragState::Idle) };
}

#[derive(Clone, Copy)]
struct ItemController {
    match_store: MatchStore,
    item: StoredValue<TrayItem>,
}

#[component]
pub fn ItemButton(
    match_store: MatchStore,
    item: TrayItem,
    style_class: &'static str,
) -> impl IntoView {
    let count_text = item.count.map(|count_text| count_text.to_string()).unwrap_or_default();
    let label = [&*count_text, &item.piece.name, &item.detail].join(" ");
    let controller = ItemController { match_store, item: StoredValue::new(item.clone()) };
    let format_class = move || {
        let is_selected = controller
            .input_target()
            .is_some_and(|target| match_store.prompt.read().selected_targets.contains(&target));
        Some(format!("item {style_class}{}", if is_selected { " selected" } else { "" }))
    };
    let get_available_choice = move || {
        controller
            .choice()
            .filter(|name| match_store.prompt.read().choices.iter().any(|choice| choice.0 == *name))
    };
    view! {
        <button
            type="button"
            {..create_dynamic_attribute("class", format_class)}
            aria-label=format!("{}. {}", label.trim(), item.piece.description)
            {..create_dynamic_attribute("data-choice", get_available_choice)}
            on:click=move |event| controller.handle_click(&event)
            on:focus=move |_| controller.inspect_item()
            on:pointerenter=move |_| controller.inspect_item()
            on:pointerdown=move |event| controller.handle_pointer_down(&event)
            on:pointermove=move |event| controller.handle_pointer_move(&event)
            on:pointerup=move |event| controller.handle_pointer_up(&event)
            on:pointercancel=|event| reset_drag(&event)
            on:contextmenu=move |event| controller.handle_context_menu(&event)
        >
            <FigureIcon figure=item.piece.figure />
            <span class="name">{item.piece.name}</span>
            <span class="text">{item.piece.description.clone()}</span>
            <span class="detail">{item.detail}</span>
            <span class="count">{count_text}</span>
        </button>
    }
}

impl ItemController {
    fn choice(self) -> Option<String> {
        self.item.try_read_value()?.choice.clone()
    }

    fn input_target(self) -> Option<InputTarget> {
        self.choice().map(InputTarget::choice)
    }

    fn inspect_item(self) {
        self.match_store
            .inspected_piece
            .try_set(self.item.try_read_value().map(|item| item.piece.clone()));
    }

    fn handle_click(self, event: &MouseEvent) {
        if DRAG_STATE.replace(DragState::Idle) != DragState::Dropped || event.detail() == 0 {
            self.inspect_item();
            self.choice().iter().for_each(|name| select_choice(self.match_store, name, event));
        }
    }

    fn handle_pointer_down(self, event: &PointerEvent) {
        let can_drag = self.choice().is_some() && event.button() == 0;
        DRAG_STATE.set(if can_drag {
            DragState::Pressed(get_client_point(event))
        } else {
            DragState::Idle
        });
        dom::capture_pointer(&get_current_button(event), event);
    }

    fn handle_pointer_move(self, event: &PointerEvent) {
        match (DRAG_STATE.get(), self.input_target()) {
            (DragState::Pressed(start_point), Some(target))
                if (get_client_point(event) - start_point).length() > DRAG_THRESHOLD_PX =>
            {
                DRAG_STATE.set(DragState::Dragging(start_point));
                self.match_store.send_event(Event::DragStart(target));
            }
            (DragState::Dragging(start_point), _) => {
                let (button, offset) =
                    (get_current_button(event), get_client_point(event) - start_point);
                // A panel that faces the far player is upside down.
                let sign = if dom::find_closest(&button, "[data-facing=far] .dock").is_some() {
                    -1
                } else {
                    1
                };
                dom::set_style(
                    &button,
                    "translate",
                    &format!("{}px {}px", sign * offset.x, sign * offset.y),
                );
                dom::set_style(&button, "scale", "0.6");
            }
            _ => {}
        }
    }

    /// A right click cancels a drag.
    fn handle_context_menu(self, event: &MouseEvent) {
        if let DragState::Dragging(_) = DRAG_STATE.get() {
            event.prevent_default();
            reset_drag(event);
            DRAG_STATE.set(DragState::Dropped);
            self.match_store.send_event(Event::ClearSelection);
        }
    }

    fn handle_pointer_up(self, event: &PointerEvent) {
        if !matches!(DRAG_STATE.get(), DragState::Dragging(_)) {
            DRAG_STATE.set(if DRAG_STATE.get() == DragState::Dropped {
                DragState::Dropped
            } else {
                DragState::Idle
            });
            return;
        }
        reset_drag(event);
        DRAG_STATE.set(DragState::Dropped);
        if let Some(drop_event) = self.create_drop_event(event) {
            self.match_store.send_event(drop_event);
        }
    }

    /// `None` if the pointer is not over a drop target.
    fn create_drop_event(self, event: &PointerEvent) -> Option<Event> {
        let drop_element = dom::find_at_pointer(event)?;
        dom::find_closest(&drop_element, ".board")?;
        let view = self.match_store.board.read_untracked();
        match view.marks.selected_targets.is_empty() {
            // A card that needs no target is played by dropping it anywhere on the board.
            true => self.input_target().map(Event::Select),
            false => find_input_target(&drop_element, &view.layout).map(Event::Drop),
        }
    }
}

pub fn get_current_button(event: &MouseEvent) -> Element {
    event.current_target().unwrap_or_else(|| gloo::utils::body().into()).unchecked_into()
}

fn reset_drag(event: &MouseEvent) {
    ["translate", "scale"]
        .into_iter()
        .for_each(|property| dom::set_style(&get_current_button(event), property, ""));
    DRAG_STATE.set(DragState::Idle);
}
