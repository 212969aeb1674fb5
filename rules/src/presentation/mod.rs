//! A game's presentation as plain data: its board, its pieces, and the input targets of a move.

pub(crate) mod animation;
pub(crate) mod announcement;
pub(crate) mod description;
#[cfg(feature = "view")]
mod dyn_presentation;
mod figure;
mod input;
mod layout;
mod marks;
mod point;
mod scene;
mod shape;
mod traits;

pub use animation::{AnimatedPiece, Cue, Frame, PieceAnimation};
#[cfg(feature = "view")]
pub(crate) use dyn_presentation::DynPresentation;
pub use figure::{Figure, Sprite};
pub(crate) use input::SUGGEST_CHOICE;
pub use input::{
    CANCEL_CHOICE, InputOption, InputTarget, MoveSelector, STOP_CHOICE, SelectionResult,
};
pub use layout::{CELL_SIZE, CellShape, EdgeShape, Layout};
#[cfg(feature = "view")]
pub(crate) use marks::HALO_COLOUR;
pub use marks::{MARK_COLOURS, MarkError, parse_marks};
pub use point::Point;
pub use scene::{
    Counter, ManualEvent, Piece, Scene, SeatPanel, SecretItem, Timer, Tray, TrayItem, TrayKind,
};
pub use shape::{Paint, Shape};
pub(crate) use traits::Presentation;
pub use traits::{ActionPreview, ChoiceButton, DraftState, NextGame, Viewer};

pub use crate::game::{Effect, MotionKind};
pub use crate::geometry::Cell;
