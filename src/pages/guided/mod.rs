//! Lessons and puzzles: the regular board, with instructions beside it.

mod chunk;
mod layout;
mod lesson;
mod puzzle;

pub use chunk::GuidesChunk;
