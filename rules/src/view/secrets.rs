//! What may be published of a game that has hidden information.

use crate::presentation::Viewer;
use crate::record::Record;
use crate::session::Session;

#[doc(hidden)]
impl Session {
    /// Whether some seat has hidden information.
    pub fn has_secrets(&self) -> bool {
        let snapshot = self.view().snapshot(self.view().step_count());
        (0..self.moves().len()).any(|index| self.view().is_hidden(index, Viewer::Public))
            || self.outcome().is_none()
                && snapshot.build_scene(Viewer::Public) != snapshot.build_scene(Viewer::All)
    }

    /// The record that anyone may see. While there are secrets, it cannot be replayed.
    pub fn public_record(&self) -> Record {
        let mut record = self.record();
        for index in 0..self.moves().len() {
            if self.view().is_hidden(index, Viewer::Public) {
                record.set_main_line_token(index, "secret");
            }
        }
        if self.start_position_text.is_some() && self.has_secrets() {
            record.set_tag("Position", "secret");
        }
        record
    }
}
