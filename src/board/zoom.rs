//! Zoom, pan and auto-scroll, for boards whose cells are too small for touch input.

use wasm_bindgen::JsCast;
use web_sys::{Event, TouchEvent};
use xenoboard_rules::presentation::{CELL_SIZE, Cell, PieceAnimation, Point};

use super::model::{Gesture, MAX_ZOOM_PERCENT, MIN_ZOOM_PERCENT};
use super::renderer::{BoardRenderer, Pinch};
use crate::platform::dom::set_style;

/// A tap on a cell smaller than `MIN_TOUCH_CELL_PX` zooms until cells measure `ZOOMED_CELL_PX`.
const MIN_TOUCH_CELL_PX: i32 = 32;
const ZOOMED_CELL_PX: i32 = 42;

impl BoardRenderer {
    /// Converts a length in board units to pixels.
    fn to_pixels(&self, units: i32) -> i32 {
        let width = self.find_element(".board-bounds").get_bounding_client_rect().width() as i32;
        units * width / self.view.borrow().layout.size.x.max(1)
    }

    /// Converts client coordinates to coordinates in the board's viewport.
    fn to_viewport_point(&self, client_point: Point) -> Point {
        let bounds = self.container.get_bounding_client_rect();
        client_point - Point::new(bounds.left() as i32, bounds.top() as i32)
    }

    fn viewport_size(&self) -> Point {
        Point::new(self.container.client_width(), self.container.client_height())
    }

    fn scroll_offset(&self) -> Point {
        Point::new(self.container.scroll_left(), self.container.scroll_top())
    }

    fn scroll_to(&self, to: Point, behaviour: &str) {
        set_style(&self.container, "scroll-behavior", behaviour);
        self.container.scroll_to_with_x_and_y(to.x.into(), to.y.into());
    }

    fn request_zoom(&self, zoom: i32, anchor: Point) {
        self.zoom_anchor.set(Some(self.to_viewport_point(anchor)));
        (self.on_gesture)(Gesture::Zoom(zoom.clamp(MIN_ZOOM_PERCENT, MAX_ZOOM_PERCENT)));
    }

    /// Zooms in around `client_point` if cells are too small for touch input.
    pub(super) fn zoom_in_on_tap(&self, client_point: Point) {
        let (cell_px, zoom) = (self.to_pixels(CELL_SIZE).max(1), self.view.borrow().zoom);
        if cell_px < MIN_TOUCH_CELL_PX {
            self.request_zoom(zoom * ZOOMED_CELL_PX / cell_px, client_point);
        }
    }

    /// Keeps the zoom anchor fixed. Without an anchor, pans to the active cells.
    pub(super) fn apply_zoom(&self, old_zoom: i32, new_zoom: i32) {
        let (requested_anchor, scroll_offset) = (self.zoom_anchor.take(), self.scroll_offset());
        let anchor = requested_anchor.unwrap_or(Point::ORIGIN.lerp(self.viewport_size(), 50));
        set_style(&self.container, "--zoom", &format!("{new_zoom}%"));
        set_style(
            &self.container,
            "overflow",
            if new_zoom > MIN_ZOOM_PERCENT { "auto" } else { "visible" },
        );
        let scale_offset = |scroll_offset: i32, anchor_offset: i32| {
            (scroll_offset + anchor_offset) * new_zoom / old_zoom - anchor_offset
        };
        self.scroll_to(
            Point::new(
                scale_offset(scroll_offset.x, anchor.x),
                scale_offset(scroll_offset.y, anchor.y),
            ),
            "auto",
        );
        if requested_anchor.is_none() {
            self.pan_to_active_cells();
        }
    }

    /// Pans to the moving pieces, or else to the selectable cells.
    pub(super) fn pan_to_active_cells(&self) {
        let view = self.view.borrow();
        if view.zoom <= MIN_ZOOM_PERCENT
            || self.press.borrow().is_some()
            || self.pinch.get().is_some()
        {
            return;
        }
        let marks = &view.marks;
        let pieces = view.frame.iter().flat_map(|frame| &frame.pieces);
        let moving_cells = pieces
            .filter(|piece| piece.animation != PieceAnimation::Static)
            .map(|piece| piece.cell);
        let targets = marks.targets.iter().filter_map(|target| target.input_target.cell());
        let cell_groups: [Vec<Cell>; 3] = [
            moving_cells.collect(),
            marks.selected_cell.into_iter().chain(targets).collect(),
            marks.movable_cells.clone(),
        ];
        let Some(cells) = cell_groups.into_iter().find(|cells| !cells.is_empty()) else { return };
        let bounds = self.find_element(".board-bounds").get_bounding_client_rect();
        let origin = self.to_viewport_point(Point::new(bounds.left() as i32, bounds.top() as i32));
        let (cell_px, viewport_size) = (self.to_pixels(CELL_SIZE), self.viewport_size());
        let compute_cell_point = |&cell: &Cell| {
            let centre = view.layout.rotate_point(view.layout.cell(cell).centre, view.rotation);
            origin + Point::new(centre.x * cell_px / CELL_SIZE, centre.y * cell_px / CELL_SIZE)
        };
        let points: Vec<_> = cells.iter().map(compute_cell_point).collect();
        let pan_offset = Point::new(
            compute_pan(&points, |point| point.x, cell_px, viewport_size.x),
            compute_pan(&points, |point| point.y, cell_px, viewport_size.y),
        );
        if pan_offset != Point::ORIGIN {
            self.scroll_to(self.scroll_offset() + pan_offset, "smooth");
        }
    }

    /// If cells are large enough, a pinch is left to the browser's page zoom.
    pub(super) fn handle_pinch(&self, event: &Event) {
        let touches = event.unchecked_ref::<TouchEvent>().touches();
        let get_touch_point =
            |index| touches.get(index).map(|touch| Point::new(touch.client_x(), touch.client_y()));
        let Some((first_touch, second_touch)) = get_touch_point(0).zip(get_touch_point(1)) else {
            return self.pinch.set(None);
        };
        let (distance, zoom) =
            ((first_touch - second_touch).length().max(1), self.view.borrow().zoom);
        if !event.cancelable()
            || zoom == MIN_ZOOM_PERCENT
                && self.pinch.get().is_none()
                && self.to_pixels(CELL_SIZE) >= ZOOMED_CELL_PX
        {
            return;
        }
        event.prevent_default();
        self.end_press();
        match self.pinch.get() {
            Some(pinch_start) => self.request_zoom(
                pinch_start.zoom * distance / pinch_start.distance,
                first_touch.lerp(second_touch, 50),
            ),
            None => self.pinch.set(Some(Pinch { distance, zoom })),
        }
    }
}

/// The pan along one axis that makes all `points` visible, or the first if they do not fit.
fn compute_pan(
    points: &[Point],
    get_coordinate: fn(&Point) -> i32,
    margin: i32,
    viewport_length: i32,
) -> i32 {
    let first_coordinate = get_coordinate(&points[0]);
    let (min_coordinate, max_coordinate) = points.iter().map(get_coordinate).fold(
        (first_coordinate, first_coordinate),
        |(min_coordinate, max_coordinate), coordinate| {
            (min_coordinate.min(coordinate), max_coordinate.max(coordinate))
        },
    );
    let is_any_visible =
        points.iter().any(|point| (0..viewport_length).contains(&get_coordinate(point)));
    match max_coordinate - min_coordinate + 2 * margin <= viewport_length {
        true if min_coordinate < margin || max_coordinate > viewport_length - margin => {
            (min_coordinate + max_coordinate - viewport_length) / 2
        }
        false if !is_any_visible => first_coordinate - viewport_length / 2,
        _ => 0,
    }
}
