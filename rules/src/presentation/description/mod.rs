//! Player-facing descriptions: a game's goal, what a turn did, and which pieces are threatened.

#[cfg(feature = "view")]
mod dyn_description;
mod formatter;
mod traits;
mod turn_summary;

#[cfg(feature = "view")]
pub(crate) use dyn_description::DynDescription;
pub(crate) use formatter::{
    MoveLabel, TurnFormatter, capitalise, choose_fitting_text, format_count, with_article,
};
pub(crate) use traits::MoveDescription;
pub(crate) use turn_summary::{LossKind, PieceLabel, TurnSummary, find_captured_cells};
#[cfg(feature = "view")]
pub(crate) use turn_summary::{PathSegment, trace_effects};
