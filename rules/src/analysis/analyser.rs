//! The entry point for engine queries.

use crate::session::Session;

/// Answers engine queries about a session: evaluations, best lines, forced wins and key moves.
#[derive(Clone, Copy)]
pub struct Analyser<'a> {
    pub(super) session: &'a Session,
}

impl Session {
    #[doc(hidden)]
    pub fn analyser(&self) -> Analyser<'_> {
        Analyser { session: self }
    }
}
