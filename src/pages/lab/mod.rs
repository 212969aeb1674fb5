//! The playtest lab: bot matches in the browser. The client crate's `playtest` module runs them,
//! and this module renders them.

mod chunk;
mod page;
mod report;

pub use chunk::LabChunk;
