//! The analysis board.

mod chapters;
mod editing;
mod engine;
mod loading;
