//! Imports records from pasted text, or from a selected or dropped file.

mod batch;
mod importer;
mod list;
mod page;

pub use page::ImportPage;
