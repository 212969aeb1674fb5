//! The analysis board, a lazy chunk. See docs/analysis.md.

mod autosave;
mod chapters;
mod chunk;
mod engine;
mod menu;
mod notes;
mod page;
mod pen;
mod sharing;
mod store;
mod tree;

pub use chunk::AnalysisChunk;
