//! Drawing on the board: with the right button at any time, or with any press in drawing mode.

use gloo::events::{EventListener, EventListenerOptions, EventListenerPhase};
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Event, KeyboardEvent, MouseEvent};
use xenoboard_client::analysis::DrawingColour;

use super::store::AnalysisStore;
use crate::platform::dom;
use crate::ui::{Button, create_text_memo};

const RIGHT_BUTTON: i16 = 2;

#[derive(Clone, Copy)]
struct Pen {
    store: AnalysisStore,
    /// `pressed_cell` is the cell of the current press, and `anchor_cell` the first of two taps.
    pressed_cell: StoredValue<Option<String>>,
    anchor_cell: RwSignal<Option<String>>,
}

/// Touch events all target the element where the touch began, so the cell is found by coordinates.
fn find_cell_at_pointer(event: &MouseEvent) -> Option<String> {
    dom::find_closest(&dom::find_at_pointer(event)?, "[data-cell]")?.get_attribute("data-cell")
}

impl Pen {
    fn draw_annotation(self, colour: DrawingColour, from: &str, to: &str) {
        self.anchor_cell.set(None);
        self.store.update_study(|study| {
            study.edit_annotation(|annotation| annotation.toggle_drawing(colour, from, to))
        });
    }

    fn handle_tap(self, colour: DrawingColour, cell: String) {
        match self.anchor_cell.get_untracked() {
            Some(from) => self.draw_annotation(colour, &from, &cell),
            None => self.anchor_cell.set(Some(cell)),
        }
    }

    /// Returns `None` to leave the event to the board.
    fn handle_event(self, event: &Event) -> Option<()> {
        dom::find_event_ancestor(event, ".analysis .board")?;
        let (colour, mouse_event) =
            (self.store.pen_colour.get_untracked(), event.unchecked_ref::<MouseEvent>());
        let get_target_cell = || dom::get_event_attribute(event, "data-cell");
        match event.type_().as_str() {
            "contextmenu" => event.prevent_default(),
            "keydown" => {
                let key = event.unchecked_ref::<KeyboardEvent>().key();
                self.handle_tap(
                    colour.filter(|_| matches!(&*key, "Enter" | " "))?,
                    get_target_cell()?,
                );
                event.prevent_default();
            }
            // A screen reader's synthetic click.
            "click" if mouse_event.detail() == 0 => self.handle_tap(colour?, get_target_cell()?),
            "touchstart" => colour.map(|_| event.prevent_default())?,
            "pointerdown" if mouse_event.button() == RIGHT_BUTTON || colour.is_some() => {
                self.pressed_cell.set_value(find_cell_at_pointer(mouse_event));
                self.store.match_store.send_event(xenoboard_match::Event::ClearSelection);
            }
            "pointerup" => {
                let (from, to) =
                    (self.pressed_cell.write_value().take()?, find_cell_at_pointer(mouse_event)?);
                let modifier_colour = DrawingColour::ALL
                    [usize::from(mouse_event.shift_key()) + 2 * usize::from(mouse_event.alt_key())];
                match colour.filter(|_| mouse_event.button() != RIGHT_BUTTON) {
                    Some(colour) if from == to => self.handle_tap(colour, to),
                    pen_colour => self.draw_annotation(
                        pen_colour.or(colour).unwrap_or(modifier_colour),
                        &from,
                        &to,
                    ),
                }
            }
            _ => return None,
        }
        Some(())
    }
}

/// Listens for drawing input, and shows the pen controls in drawing mode.
#[component]
pub fn PenPanel(store: AnalysisStore) -> impl IntoView {
    let pen = Pen { store, pressed_cell: StoredValue::new(None), anchor_cell: RwSignal::new(None) };
    let options = EventListenerOptions { phase: EventListenerPhase::Capture, passive: false };
    StoredValue::new_local(
        ["contextmenu", "keydown", "click", "touchstart", "pointerdown", "pointerup"].map(
            |event_name| {
                EventListener::new_with_options(&window(), event_name, options, move |event| {
                    pen.handle_event(event).into_iter().for_each(|()| event.stop_propagation());
                })
            },
        ),
    );
    let prompt = create_text_memo(move || match pen.anchor_cell.get() {
        Some(cell) => {
            format!("From {cell}: press another square for an arrow, or the same for a circle.")
        }
        None => "Drag for an arrow, or press a square twice for a circle.".into(),
    });
    let render_swatch = move |colour: DrawingColour| {
        view! {
            <button
                type="button"
                class="button swatch allow-repeat"
                data-colour=colour.name()
                aria-pressed=move || (store.pen_colour.get() == Some(colour)).to_string()
                on:click=move |_| store.pen_colour.set(Some(colour))
            >
                {colour.name()}
            </button>
        }
    };
    let erase_handler = store.create_press_handler(|study| {
        study.edit_annotation(|annotation| annotation.clear_drawings())
    });
    let render_panel = move || {
        pen.anchor_cell.set(None);
        view! {
            <div class="drawing-tools">
                <p aria-live="polite" prop:textContent=prompt></p>
                <div class="choices">
                    {DrawingColour::ALL.map(render_swatch)}
                    <Button class="button quiet" label="Erase" on_press=erase_handler />
                </div>
            </div>
        }
    };
    view! { <Show when=move || store.pen_colour.read().is_some()>{render_panel()}</Show> }
}
