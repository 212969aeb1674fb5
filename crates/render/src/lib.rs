//! Layouts and scenes as SVG. The live board, thumbnails, diagrams and exports all use it.

pub mod draw;
mod keyframe;
mod markup;
pub mod poster;
mod theme;
pub mod tooltip_placement;
mod validation;

pub use keyframe::render_keyframe;
pub use markup::{Markup, ToMarkup, escape_text};
pub use theme::{Theme, ThemeError};
pub use validation::MarkupError;
