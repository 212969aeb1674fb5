//! The play page: the board and its surrounding panels.

mod clocks;
mod dock;
mod menu;
mod move_list;
mod page;
mod panels;
mod result_panel;
mod tips;
mod toolbar;

pub use move_list::MoveInput;
pub use page::{PlayPage, SavedGamePage};
pub use toolbar::render_spectator_buttons;
