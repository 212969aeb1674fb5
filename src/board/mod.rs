//! The board component. It has no game logic: it renders a `BoardView` and emits gestures.

mod component;
mod keyboard;
mod marks;
mod model;
mod pieces;
mod pointer;
mod renderer;
mod zoom;

pub use component::Board;
pub use keyboard::find_input_target;
pub use model::{Gesture, MIN_ZOOM_PERCENT, Viewport};
pub use pieces::set_motion_offsets;
