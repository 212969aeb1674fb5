//! A session's view and input layer.

pub mod editor;
mod input;
pub mod lesson;
mod move_list;
mod move_marks;
mod move_preview;
mod secrets;
mod session_view;
mod snapshot;
mod threats;
pub mod tips;
mod turn_recap;

pub use input::{Intent, MoveInput, READY_CHOICE};
pub use move_list::MoveListItem;
pub use move_preview::MovePreview;
pub use session_view::SessionView;
pub use snapshot::{Snapshot, Transition};
pub use turn_recap::TurnRecap;
