//! The analysis board: an editable move tree ([`Study`]), engine analysis at its cursor, and puzzles
//! composed from its lines. See docs/analysis.md.

mod analyser;
mod annotation;
mod document;
mod handler;
mod loader;
mod outline;
mod puzzle_composer;

pub use analyser::PositionAnalyser;
pub use annotation::{Annotation, DrawingColour};
pub use document::Study;
pub use handler::StudyHandler;
pub use loader::{StudyError, StudyLoader, is_annotated};
pub use outline::{MOVE_NAGS, OutlineItem};
pub use puzzle_composer::{ComposerState, PuzzleComposer};
