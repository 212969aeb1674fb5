//! The board's input (render state) and output (gestures).

use std::ops::Deref;
use std::sync::Arc;

use xenoboard_match::BoardView;
use xenoboard_render::Theme;
use xenoboard_rules::presentation::{Cell, InputTarget, Layout};

/// The zoom at which the whole board is visible.
pub const MIN_ZOOM_PERCENT: i32 = 100;
const TOGGLED_ZOOM_PERCENT: i32 = 180;
pub(super) const MAX_ZOOM_PERCENT: i32 = 320;

/// The board's rotation and zoom.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Viewport {
    /// Degrees clockwise.
    pub rotation: i32,
    /// In percent. Above 100, the board pans within its container.
    pub zoom: i32,
}

impl Default for Viewport {
    fn default() -> Self {
        Self { rotation: 0, zoom: MIN_ZOOM_PERCENT }
    }
}

impl Viewport {
    /// Rotates the next side of the board to the bottom.
    pub fn flip(&mut self, layout: &Layout) {
        let angles = layout
            .seat_rotations
            .iter()
            .copied()
            .chain([0, 180])
            .filter(|&angle| angle != self.rotation);
        self.rotation =
            angles.min_by_key(|angle| (self.rotation - angle).rem_euclid(360)).unwrap_or(0);
    }

    pub fn toggle_zoom(&mut self) {
        self.zoom =
            if self.zoom == MIN_ZOOM_PERCENT { TOGGLED_ZOOM_PERCENT } else { MIN_ZOOM_PERCENT };
    }
}

/// All input of the renderer.
#[derive(Clone, Default)]
pub struct RenderState {
    pub view: BoardView,
    pub rotation: i32,
    pub zoom: i32,
    pub theme: Arc<Theme>,
}

impl Deref for RenderState {
    type Target = BoardView;

    fn deref(&self) -> &BoardView {
        &self.view
    }
}

pub enum Gesture {
    /// A tap, a click, or Enter.
    Tap(InputTarget),
    /// A drag starts on this piece, regardless of the previous selection.
    DragStart(Cell),
    /// A drag ends on this target.
    Drop(InputTarget),
    /// A right click: cancels the drag or selection.
    Cancel,
    /// The pointer or the focus is on this cell, or has left the board.
    Hover(Option<Cell>),
    /// Requests this zoom. The `Board` component handles it.
    Zoom(i32),
}
