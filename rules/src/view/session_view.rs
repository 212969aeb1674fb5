use crate::session::Session;

/// A read-only view of a session: its snapshots, move list, turn descriptions and move input.
#[derive(Clone, Copy)]
pub struct SessionView<'a> {
    pub(super) session: &'a Session,
}

impl Session {
    #[doc(hidden)]
    pub fn view(&self) -> SessionView<'_> {
        SessionView { session: self }
    }
}
