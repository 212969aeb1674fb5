//! The position editor for any game, built from the pieces and fields that the game declares.

mod page;
mod presets;
mod tools;
mod workspace;

pub use page::EditorPage;
pub use presets::open_editor;
pub use workspace::StartEditor;
