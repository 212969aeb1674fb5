//! Components shared by every page with a match: games, lessons and puzzles.

mod analyse;
mod board_area;
mod callouts;
mod choices;
mod help;
mod item;
mod messages;
mod rules;
mod seats;
mod secrets;
mod shortcuts;
mod trays;

pub use analyse::open_analysis;
pub use board_area::BoardArea;
pub use choices::ChoiceBar;
pub use help::{RulesPanel, ShortcutsDialog};
pub use messages::{InputErrorAlert, Messages, PromptLines};
pub use rules::{RulesButton, RulesStore};
pub use seats::{OpponentAvatar, SeatPanels, find_near_seat};
pub use shortcuts::{Shortcuts, ShortcutsButton};
pub use trays::Trays;
