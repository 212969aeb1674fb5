//! Synchronises the board's DOM with its view, the pointer and the focus.

use std::cell::{self, RefCell};
use std::rc::Rc;

use web_sys::Element;
use xenoboard_render::{Markup, draw, markup};
use xenoboard_rules::presentation::{Cell, InputTarget, Point};

use super::model::{Gesture, MIN_ZOOM_PERCENT, RenderState};
use super::{marks, pieces};
use crate::platform::dom::{
    find_element, focus_element, remove_attribute, set_attribute, set_markup, set_style,
};

/// From back to front.
#[derive(Clone, Copy)]
enum Layer {
    Background,
    Underlay,
    Pieces,
    Overlay,
    Cells,
    Edges,
    Preview,
    DragImage,
}

/// The hover preview and the drag image have their own SVG elements, so a drag never repaints the
/// board.
const BOARD_TEMPLATE: &str = concat!(
    r#"<svg role="application" aria-roledescription="board" aria-label="Use the arrow keys to move about, and Enter to pick">"#,
    r#"<rect class="board-bounds" fill="none"/><g class="board-rotation"><g class="rotation-animation"><g aria-hidden="true"/><g aria-hidden="true"/>"#,
    r#"<g aria-hidden="true" class="piece-layer"/><g aria-hidden="true"/><g class="cells"/><g class="edges"/></g></g></svg>"#,
    r#"<div class="overlay" aria-hidden="true"><svg class="move-preview"><g/></svg><svg class="ghost"><g/></svg></div>"#,
);

/// The finger distance and zoom at the start of a pinch.
#[derive(Clone, Copy)]
pub(super) struct Pinch {
    pub distance: i32,
    pub zoom: i32,
}

/// A pointer that is down on the board.
pub(super) struct Press {
    pub pointer_id: i32,
    pub start_point: Point,
    pub target: InputTarget,
    /// The cell of the piece that moving the pointer would drag.
    pub draggable_cell: Option<Cell>,
    pub is_touch: bool,
    pub is_dragging: bool,
    /// The press itself selected the piece, so its release must not deselect it.
    pub has_selected: bool,
}

pub(super) struct BoardRenderer {
    pub container: Element,
    pub on_gesture: Rc<dyn Fn(Gesture)>,
    pub view: RefCell<RenderState>,
    pub press: RefCell<Option<Press>>,
    /// The cell that is the board's tab stop.
    pub cursor: cell::Cell<Cell>,
    pub pinch: cell::Cell<Option<Pinch>>,
    /// The point that the next zoom must keep fixed.
    pub zoom_anchor: cell::Cell<Option<Point>>,
    hovered_target: RefCell<Option<InputTarget>>,
    layer_markups: RefCell<[Markup; 8]>,
    piece_elements: RefCell<pieces::PieceElements>,
}

impl BoardRenderer {
    pub fn new(container: Element, on_gesture: Rc<dyn Fn(Gesture)>) -> Self {
        set_markup(&container, &markup!(BOARD_TEMPLATE));
        let (
            view,
            press,
            cursor,
            pinch,
            zoom_anchor,
            hovered_target,
            layer_markups,
            piece_elements,
        ) = Default::default();
        Self {
            container,
            on_gesture,
            view,
            press,
            cursor,
            pinch,
            zoom_anchor,
            hovered_target,
            layer_markups,
            piece_elements,
        }
    }

    pub fn find_element(&self, selector: &str) -> Element {
        find_element(&self.container, selector).unwrap_or_else(|| self.container.clone())
    }

    fn find_layer(&self, layer: Layer) -> Element {
        match layer {
            Layer::Preview => self.find_element(".move-preview>g"),
            Layer::DragImage => self.find_element(".ghost>g"),
            _ => self
                .find_element(&format!(".rotation-animation>:nth-child({})", layer as usize + 1)),
        }
    }

    fn render_layer(&self, layer: Layer, markup: Markup) {
        let cached_markup = &mut self.layer_markups.borrow_mut()[layer as usize];
        if *cached_markup != markup {
            set_markup(&self.find_layer(layer), &markup);
            *cached_markup = markup;
        }
    }

    pub fn render(&self, render_state: RenderState) {
        // Replacing a focused element fires events whose handlers read the view.
        let old_state = self.view.replace(render_state.clone());
        let had_focus = find_element(&self.container, ":focus").is_some();
        if old_state.board_version != render_state.board_version
            || old_state.rotation != render_state.rotation
        {
            self.end_press();
        }
        if old_state.layout != render_state.layout || old_state.rotation != render_state.rotation {
            self.render_layout(&render_state);
        }
        if old_state.zoom != render_state.zoom {
            self.apply_zoom(old_state.zoom.max(MIN_ZOOM_PERCENT), render_state.zoom);
        } else if old_state.board_version != render_state.board_version
            || old_state.marks.selected_targets != render_state.marks.selected_targets
            || old_state.frame.is_some()
        {
            self.pan_to_active_cells();
        }
        self.render_layer(Layer::Underlay, marks::draw_underlay(&render_state));
        pieces::render_pieces(
            &self.find_layer(Layer::Pieces),
            &mut self.piece_elements.borrow_mut(),
            &render_state,
        );
        self.render_layer(Layer::Overlay, marks::draw_overlay(&render_state));
        self.render_layer(Layer::Edges, marks::draw_edge_buttons(&render_state));
        let rotation_degrees = render_state.frame.as_ref().map_or(0, |frame| frame.rotation);
        set_style(&self.container, "--rotation", &format!("{}deg", -rotation_degrees));
        set_attribute(
            &self.container,
            "data-spins",
            if rotation_degrees == 0 { "no" } else { "yes" },
        );
        self.label_cells();
        self.render_preview();
        let has_new_edges = old_state.marks.active_edges().next().is_none()
            && render_state.marks.active_edges().next().is_some();
        if had_focus && (has_new_edges || find_element(&self.container, ":focus").is_none()) {
            focus_element(&self.find_element("[tabindex='0']"));
        }
    }

    fn render_layout(&self, RenderState { view, rotation, theme, .. }: &RenderState) {
        let layout = &view.layout;
        let (width, height) = (layout.size.x.to_string(), layout.size.y.to_string());
        for (svg_selector, group_selector) in [
            ("svg", ".board-rotation"),
            (".move-preview", ".move-preview>g"),
            (".ghost", ".ghost>g"),
        ] {
            set_attribute(
                &self.find_element(svg_selector),
                "viewBox",
                &format!("0 0 {width} {height}"),
            );
            set_attribute(
                &self.find_element(group_selector),
                "transform",
                draw::format_board_rotation(layout, *rotation).as_str(),
            );
        }
        set_attribute(&self.find_element(".board-bounds"), "width", &width);
        set_attribute(&self.find_element(".board-bounds"), "height", &height);
        self.render_layer(Layer::Background, draw::render_board(theme, layout, *rotation));
        self.render_layer(Layer::Cells, marks::draw_cell_buttons(layout));
        if self.cursor.get().index() >= layout.cells.len() {
            self.cursor.take();
        }
    }

    pub fn label_cells(&self) {
        let view = self.view.borrow();
        // While edges are available, the tab stop is an edge and not a cell.
        let tab_stop = view.marks.active_edges().next().is_none().then(|| self.cursor.get());
        let buttons = std::iter::successors(
            self.find_layer(Layer::Cells).first_element_child(),
            Element::next_element_sibling,
        );
        for (button, (cell, shape)) in buttons.zip(view.layout.iter_cells()) {
            let threat_suffix =
                if view.marks.threatened_cells.contains(&cell) { ", in danger" } else { "" };
            let (class, state_suffix) = marks::describe_cell_state(&view.marks, cell);
            set_attribute(
                &button,
                "aria-label",
                &format!(
                    "{}, {}{threat_suffix}{state_suffix}",
                    shape.name,
                    view.scene.describe_cell(cell)
                ),
            );
            set_attribute(&button, "class", class);
            set_attribute(&button, "tabindex", if tab_stop == Some(cell) { "0" } else { "-1" });
        }
    }

    pub fn set_hover(&self, target: Option<InputTarget>) {
        if self.hovered_target.replace(target.clone()) != target {
            self.render_preview();
            if find_element(&self.container, ".ghost>g>*").is_none() {
                (self.on_gesture)(Gesture::Hover(target.as_ref().and_then(InputTarget::cell)));
            }
        }
    }

    fn render_preview(&self) {
        let markup = self
            .hovered_target
            .borrow()
            .as_ref()
            .map(|target| marks::draw_hover(&self.view.borrow(), target));
        self.render_layer(Layer::Preview, markup.unwrap_or_default());
    }

    /// Draws the piece on `cell` at the pointer position `to`, and fades the original.
    pub fn drag_piece(&self, cell: Cell, to: Point) {
        let view = self.view.borrow();
        let piece_markup = view
            .scene
            .piece_at(cell)
            .map(|piece| draw::render_piece(&view.theme, &view.layout, cell, piece, view.rotation));
        self.render_layer(Layer::DragImage, piece_markup.unwrap_or_default());
        let (overlay, size) = (self.find_element(".overlay"), view.layout.size);
        let (width, height) = (overlay.client_width(), overlay.client_height());
        // The board fills its container along one axis.
        let (length_px, length_units) =
            if width * size.y < height * size.x { (width, size.x) } else { (height, size.y) };
        let offset = (to - view.layout.cell(cell).centre).rotate(view.rotation);
        let [x, y] = [offset.x, offset.y].map(|coordinate| coordinate * length_px / length_units);
        set_style(&self.find_element(".ghost"), "translate", &format!("{x}px {y}px"));
        if let Some(piece_element) =
            find_element(&self.container, &format!("[data-on='{}']", cell.0))
        {
            set_attribute(&piece_element, "data-lifted", "");
        }
    }

    pub fn end_press(&self) -> Option<Press> {
        self.render_layer(Layer::DragImage, Markup::default());
        if let Some(piece_element) = find_element(&self.container, "[data-lifted]") {
            remove_attribute(&piece_element, "data-lifted");
        }
        self.press.take()
    }
}
