//! Mouse, touch and pen input. Geometry is measured on every event, so it stays correct after
//! scrolling and CSS transforms.

use std::rc::Rc;

use gloo::events::{EventListener, EventListenerOptions};
use wasm_bindgen::JsCast;
use web_sys::{Event, PointerEvent, TouchEvent};
use xenoboard_rules::presentation::{Cell, InputTarget, Point};

use super::model::Gesture;
use super::renderer::{BoardRenderer, Press};
use crate::platform::dom::{capture_pointer, get_client_point};

/// A press that moves less than this is a tap.
const DRAG_THRESHOLD_PX: i32 = 6;
/// The maximum distance of a press from an edge's midpoint, in board units.
const EDGE_HIT_RADIUS: i32 = 52;

pub(super) type DomEventHandler = fn(&BoardRenderer, &Event);

pub(super) fn add_listener(
    renderer: &Rc<BoardRenderer>,
    event_name: &'static str,
    handler: DomEventHandler,
) -> EventListener {
    let (shared_renderer, options) =
        (renderer.clone(), EventListenerOptions::enable_prevent_default());
    EventListener::new_with_options(&renderer.container, event_name, options, move |event| {
        handler(&shared_renderer, event)
    })
}

pub(super) fn add_listeners(renderer: &Rc<BoardRenderer>) -> Vec<EventListener> {
    let handlers: [(_, DomEventHandler); 12] = [
        ("pointerdown", |renderer, event| renderer.handle_pointer_down(event.unchecked_ref())),
        ("pointermove", |renderer, event| renderer.handle_pointer_move(event.unchecked_ref())),
        ("pointerup", |renderer, event| renderer.handle_pointer_up(event.unchecked_ref())),
        ("pointercancel", |renderer, _| drop(renderer.end_press())),
        ("pointerleave", |renderer, event| {
            if event.unchecked_ref::<PointerEvent>().pointer_type() == "mouse" {
                renderer.set_hover(None);
            }
        }),
        ("touchstart", |renderer, event| renderer.handle_touch_start(event.unchecked_ref())),
        ("touchstart", BoardRenderer::handle_pinch),
        ("touchmove", BoardRenderer::handle_pinch),
        ("touchend", BoardRenderer::handle_pinch),
        // Suppress the click after a tap, which would hit whatever the tap opened under the finger.
        ("touchend", |_, event| {
            if event.cancelable() {
                event.prevent_default();
            }
        }),
        ("touchcancel", BoardRenderer::handle_pinch),
        ("contextmenu", BoardRenderer::handle_context_menu),
    ];
    handlers
        .into_iter()
        .map(|(event_name, handler)| add_listener(renderer, event_name, handler))
        .collect()
}

impl BoardRenderer {
    fn to_board_point(&self, client_point: Point) -> Point {
        let (view, bounds) =
            (self.view.borrow(), self.find_element(".board-bounds").get_bounding_client_rect());
        let scale = f64::from(view.layout.size.x) / bounds.width().max(1.0);
        // The clamp is far enough outside to miss every target, and small enough to avoid integer
        // overflow.
        let convert_coordinate = |coordinate: i32, origin: f64| {
            (((f64::from(coordinate) - origin) * scale) as i32).clamp(-9_000, 9_000)
        };
        view.layout.rotate_point(
            Point::new(
                convert_coordinate(client_point.x, bounds.left()),
                convert_coordinate(client_point.y, bounds.top()),
            ),
            -view.rotation,
        )
    }

    fn hit_test(&self, client_point: Point) -> Option<InputTarget> {
        let (point, view) = (self.to_board_point(client_point), self.view.borrow());
        let distances = view.marks.active_edges().map(|edge_index| {
            ((view.layout.edges[edge_index].centre() - point).length(), edge_index)
        });
        let nearest_edge = distances.min().filter(|&(distance, _)| distance <= EDGE_HIT_RADIUS);
        nearest_edge
            .map(|(_, edge_index)| InputTarget::Edge(edge_index))
            .or_else(|| view.layout.cell_at(point).map(InputTarget::Cell))
    }

    /// A blocked piece can be dragged too, so that the player learns why it cannot move.
    fn find_draggable_cell(&self, target: &InputTarget) -> Option<Cell> {
        let marks = &self.view.borrow().marks;
        let is_blocked =
            |cell: &Cell| marks.blocked_cells.contains(cell) && marks.find_target(target).is_none();
        target.cell().filter(|cell| marks.movable_cells.contains(cell) || is_blocked(cell))
    }

    /// A right click cancels the selection. The context menu is also suppressed for a long touch.
    fn handle_context_menu(&self, event: &Event) {
        let is_touch = self.press.borrow().as_ref().map(|press| press.is_touch);
        if is_touch.is_some() || self.view.borrow().marks.selected_cell.is_some() {
            event.prevent_default();
            if is_touch != Some(true) {
                self.cancel_selection();
            }
        }
    }

    fn cancel_selection(&self) {
        self.end_press();
        (self.on_gesture)(Gesture::Cancel);
    }

    /// Browsers ignore `touch-action` inside an SVG, so scrolling is stopped here.
    fn handle_touch_start(&self, event: &TouchEvent) {
        let touch = event.changed_touches().get(0).filter(|_| event.touches().length() == 1);
        let target =
            touch.and_then(|touch| self.hit_test(Point::new(touch.client_x(), touch.client_y())));
        if event.cancelable()
            && target.is_some_and(|target| self.find_draggable_cell(&target).is_some())
        {
            event.prevent_default();
        }
    }

    fn handle_pointer_down(&self, event: &PointerEvent) {
        self.end_press();
        let start_point = get_client_point(event);
        let Some(target) =
            self.hit_test(start_point).filter(|_| event.is_primary() && event.button() == 0)
        else {
            return;
        };
        let draggable_cell = self.find_draggable_cell(&target);
        let has_selected = {
            let marks = &self.view.borrow().marks;
            draggable_cell.is_some()
                && marks.selected_cell != draggable_cell
                && marks.find_target(&target).is_none()
        };
        self.set_hover(Some(target.clone()));
        if let Some(cell) = draggable_cell {
            capture_pointer(&self.container, event);
            if has_selected {
                (self.on_gesture)(Gesture::DragStart(cell));
            }
        }

        self.press.replace(Some(Press {
            pointer_id: event.pointer_id(),
            start_point,
            target,
            draggable_cell,
            is_touch: event.pointer_type() != "mouse",
            is_dragging: false,
            has_selected,
        }));
    }

    fn handle_pointer_move(&self, event: &PointerEvent) {
        let client_point = get_client_point(event);
        self.set_hover(self.hit_test(client_point));
        let mut press = self.press.borrow_mut();
        let Some(press) = press.as_mut().filter(|press| press.pointer_id == event.pointer_id())
        else {
            return;
        };
        let Some(cell) = press.draggable_cell else { return };
        if !press.is_dragging && (client_point - press.start_point).length() > DRAG_THRESHOLD_PX {
            press.is_dragging = true;
            (self.on_gesture)(Gesture::DragStart(cell));
        }
        if press.is_dragging {
            self.drag_piece(cell, self.to_board_point(client_point));
        }
    }

    fn handle_pointer_up(&self, event: &PointerEvent) {
        let Some(press) = self.end_press().filter(|press| press.pointer_id == event.pointer_id())
        else {
            return;
        };
        let Some(target) = self.hit_test(get_client_point(event)) else { return };
        match (press.is_dragging, target == press.target) {
            (true, false) => (self.on_gesture)(Gesture::Drop(target)),
            (false, true) if !press.has_selected => (self.on_gesture)(Gesture::Tap(target)),
            _ => {}
        }
        if press.is_touch && !press.is_dragging {
            self.zoom_in_on_tap(press.start_point);
        }
        if press.has_selected {
            self.pan_to_active_cells();
        }
    }
}
