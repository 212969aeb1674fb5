//! Cells and board geometries.

pub(crate) mod bits;
mod cell;
mod grid;
mod wedges;

pub use cell::Cell;
pub(crate) use cell::CellSet;
pub(crate) use grid::{Grid, Offset, format_cell_name};
pub(crate) use wedges::{Heading, WedgeBoard};
