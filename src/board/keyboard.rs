//! Keyboard input (arrow keys, Enter, Space) and the synthetic clicks of screen readers.

use std::rc::Rc;

use gloo::events::EventListener;
use wasm_bindgen::JsCast;
use web_sys::{Element, Event, KeyboardEvent, MouseEvent};
use xenoboard_rules::presentation::{InputTarget, Layout, Point};

use super::model::Gesture;
use super::pointer::{DomEventHandler, add_listener};
use super::renderer::BoardRenderer;
use crate::platform::dom::{focus_element, has_modifier};

pub(super) fn add_listeners(renderer: &Rc<BoardRenderer>) -> Vec<EventListener> {
    let handlers: [(_, DomEventHandler); 3] = [
        ("keydown", |renderer, event| renderer.handle_key_down(event.unchecked_ref())),
        ("focusin", BoardRenderer::handle_focus_in),
        ("click", |renderer, event| {
            // A real pointer's click has a non-zero `detail`, and was already handled on
            // `pointerup`.
            if event.unchecked_ref::<MouseEvent>().detail() == 0 {
                renderer.tap_target(event);
            }
        }),
    ];
    handlers
        .into_iter()
        .map(|(event_name, handler)| add_listener(renderer, event_name, handler))
        .collect()
}

/// The cell or edge whose button is `element`.
pub fn find_input_target(element: &Element, layout: &Layout) -> Option<InputTarget> {
    if let Some(name) = element.get_attribute("data-cell") {
        return layout.find_cell(&name).map(InputTarget::Cell);
    }
    let name = element.get_attribute("data-edge")?;
    layout.edges.iter().position(|edge| edge.name == name).map(InputTarget::Edge)
}

impl BoardRenderer {
    fn find_event_target(&self, event: &Event) -> Option<InputTarget> {
        find_input_target(&event.target()?.dyn_into().ok()?, &self.view.borrow().layout)
    }

    fn tap_target(&self, event: &Event) {
        if let Some(target) = self.find_event_target(event) {
            (self.on_gesture)(Gesture::Tap(target));
        }
    }

    fn handle_focus_in(&self, event: &Event) {
        let target = self.find_event_target(event);
        if let Some(InputTarget::Cell(cell)) = target {
            self.cursor.set(cell);
            self.label_cells();
        }
        self.set_hover(target);
    }

    fn handle_key_down(&self, event: &KeyboardEvent) {
        let direction = match event.key().as_str() {
            _ if has_modifier(event) => return,
            "ArrowUp" => Some(Point::new(0, -1)),
            "ArrowDown" => Some(Point::new(0, 1)),
            "ArrowLeft" => Some(Point::new(-1, 0)),
            "ArrowRight" => Some(Point::new(1, 0)),
            "Enter" | " " => None,
            _ => return,
        };
        event.prevent_default();
        match direction {
            None if event.repeat() => {}
            None => self.tap_target(event),
            Some(direction) => {
                if let Some(selector) = self
                    .find_event_target(event)
                    .and_then(|from| self.find_neighbour(&from, direction))
                {
                    focus_element(&self.find_element(&selector));
                }
            }
        }
    }

    /// The CSS selector of the nearest cell or available edge from `from` in `direction`.
    fn find_neighbour(&self, from: &InputTarget, direction: Point) -> Option<String> {
        let view = self.view.borrow();
        let layout = &view.layout;
        if let InputTarget::Edge(edge_index) = *from {
            let available_edges: Vec<_> = view.marks.active_edges().collect();
            let next_index = layout.find_adjacent_edge(
                edge_index,
                direction,
                view.rotation,
                &available_edges,
            )?;
            return Some(format!("[data-edge='{}']", layout.edges[next_index].name));
        }
        let centres = layout.cells.iter().map(|cell| cell.centre);
        let next_index = Layout::find_nearest_in_direction(
            layout.cell(from.cell()?).centre,
            direction,
            view.rotation,
            centres,
        )?;
        Some(format!("[data-cell='{}']", layout.cells[next_index].name))
    }
}
